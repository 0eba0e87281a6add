"""The directives of the book: tables, reports, links to dashboards, guesses, progress and the class link."""

import json
from html import escape
from typing import Any, ClassVar
from urllib.parse import parse_qsl, urlencode

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util.docutils import SphinxDirective

from kaarttafel import documents
from kaarttafel.core import wire
from kaarttafel.core.folders import sources
from kaarttafel.reports import named
from kaarttafel.rooms.classroom.questions import LessonPlan
from kaarttafel.site import frame, reports
from kaarttafel.site.book import inserts
from kaarttafel.site.book.addresses import page_of, root_from
from kaarttafel.table import room_door
from kaarttafel.table.addresses import with_fragment
from kaarttafel.table.presenter import present
from kaarttafel.words import BadInput, say


def raw(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


def folded(kind: str, summary: str, *inside: nodes.Node) -> list[nodes.Node]:
    return [raw(f'<details class="{kind}"><summary>{summary}</summary>'), *inside, raw("</details>")]


def dashboard_address(argument: str, lang: str) -> str:
    """`debate?b=bomb` as `debate?lang=nl&b=bomb`."""
    name, _, query = argument.partition("?")
    return f"{name}?{urlencode([('lang', lang), *parse_qsl(query, keep_blank_values=True)])}"


def room_address(directive: SphinxDirective, **fragment: str) -> str:
    root = root_from(directive.env.app, directive.env.docname)
    return with_fragment(f"{root}{directive.config.language}/{room_door.PAGE}.html", **fragment)


def check_page(directive: SphinxDirective, page: str) -> None:
    if not (sources() / "book" / directive.config.language / f"{page}.md").is_file():
        raise directive.error(f"There is no page {json.dumps(page)}")


class LiveTable(SphinxDirective):
    """A table whose first view is made now, so that the page shows its cards at once."""

    required_arguments = 1

    def table(self, screen: str, setup: Any, marks: str, **page: object) -> nodes.raw:
        lang = self.config.language
        request = {"screen": screen, "lang": lang, "setup": setup}
        first = present(request)
        if "error" in first:
            raise self.error(first["error"])
        data = frame.script_json({"request": request, "first": first, **page})
        return raw(
            f'<div class="kaarttafel" {marks}><script type="application/json">{data}</script>'
            f"<noscript>{say('site.no_script', lang)}</noscript></div>"
        )


class Lesson(LiveTable):
    """`{lesson} ID`"""

    def run(self) -> list[nodes.Node]:
        (name,) = self.arguments
        mark = escape(name)
        table = self.table("lesson", {"id": name}, f'data-lesson="{mark}"', keep=f"kaarttafel.lesson.{name}")
        table["lesson"] = name
        onward = f'<p class="onward" hidden></p></div><span id="after-hand-{mark}"></span>'
        return [raw(f'<div class="lesson" id="hand-{mark}">'), table, raw(onward)]


class Live(LiveTable):
    """`{live} SCREEN`, with its setup as JSON in the body. With `:keep:` the state survives a reload."""

    has_content = True
    option_spec: ClassVar = {"keep": directives.unchanged}

    def run(self) -> list[nodes.Node]:
        (screen,) = self.arguments
        try:
            setup = documents.read_json("\n".join(self.content).strip() or "{}")
        except BadInput as error:
            raise self.error(str(error)) from None
        # The key leaves the language out, so a game goes on after the language switch.
        place = f"{page_of(self.env.docname)}.{self.env.new_serialno('live')}"
        keep = f"kaarttafel.{self.options['keep'] or place}" if "keep" in self.options else None
        return [self.table(screen, setup, f'data-screen="{escape(screen)}"', keep=keep)]


class Dashboard(SphinxDirective):
    """`{dashboard} NAME?query`, with the words of the link in the body."""

    required_arguments = 1
    final_argument_whitespace = True
    has_content = True

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        name = self.arguments[0].partition("?")[0]
        if not (sources() / "notebooks" / f"{name}.ipynb").is_file():
            raise self.error(f"There is no dashboard {json.dumps(name)} in notebooks/")
        address = dashboard_address(self.arguments[0], self.config.language)
        words, messages = self.state.inline_text(" ".join(self.content), self.lineno)
        root = root_from(self.env.app, self.env.docname)
        link = nodes.reference("", "", *words, refuri=f"{root}dashboards/{address}", classes=["dashboard-link"])
        return [nodes.paragraph("", "", link), *messages]


class Report(SphinxDirective):
    """`{report} NAME?query`: a report inside a page, starting from that query.

    `:controls:` names the controls to show, if not all. With `:keep:` it follows the page's link, and its settings
    survive in the browser. After one of `reports.WATCHED`, the cell with the tag `still` stands in for it on paper,
    and where no engine answers. The body invites the reader to play, and shows only with the report.
    """

    required_arguments = 1
    has_content = True
    final_argument_whitespace = True
    option_spec: ClassVar = {"controls": lambda names: (names or "").split(), "keep": directives.unchanged}

    def run(self) -> list[nodes.Node]:
        name, _, query = self.arguments[0].partition("?")
        request = {
            "report": name,
            "lang": self.config.language,
            "query": query,
            "controls": self.options.get("controls"),
        }
        place = f"{page_of(self.env.docname)}.{self.env.new_serialno('live')}"
        keep = f"kaarttafel.{self.options['keep'] or place}" if "keep" in self.options else None
        try:
            for refusal in named(name)().follow_link(dict(parse_qsl(query))):
                raise refusal
            root = root_from(self.env.app, self.env.docname)
            report = raw(reports.html(request, root=root, keep=keep, has_link=bool(keep)))
        except BadInput as error:
            raise self.error(str(error)) from None
        invitation = nodes.container("", *self.parse_content_to_nodes(), classes=["kt-invitation", "no-print"])
        return [invitation, report] if self.content else [report]


class Progress(SphinxDirective):
    """`{progress}`: the map of the course with what the reader has solved, and a button that starts over."""

    def run(self) -> list[nodes.Node]:
        return [raw(frame.render("progress.html", self.config.language))]


class Guess(SphinxDirective):
    """`{guess} ANSWER`, with the question in the body, right before the folded answer.

    The reader picks one of the `:choices:`, which stand between bars, or without them sets a percentage. A browser
    keeps a guess under its `:key:`, and else under its number among the page's guesses without one.
    """

    required_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec: ClassVar = {"choices": lambda listed: [choice.strip() for choice in listed.split("|")], "key": str}

    def run(self) -> list[nodes.Node]:
        lang, (answer,), choices = self.config.language, self.arguments, self.options.get("choices")
        if not choices and not answer.endswith("%"):
            raise self.error(f"Without choices, the answer must be a percentage, not {json.dumps(answer)}")
        title = nodes.paragraph(text=say("site.guess_first", lang), classes=["admonition-title", "no-search"])
        key = self.options.get("key")
        name = key or self.env.new_serialno("guess")
        ask = room_address(self, ask=f"{page_of(self.env.docname)}#{name}")
        form = raw(frame.render("guess.html", lang, answer=answer, choices=choices, key=key, ask=ask))
        box = nodes.container("", title, *self.parse_content_to_nodes(), form, classes=["admonition", "guess"])
        box["guess"] = name, answer, tuple(choices or ())
        return [box]


class Basis(SphinxDirective):
    """`{basis}`: the bots, sample size and seed behind a figure, folded away."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        return folded("basis", say("site.basis", self.config.language), *self.parse_content_to_nodes())


class ClassLink(SphinxDirective):
    """`{class-link}`: a form that makes a link to the front page, or to the page named, for a whole class."""

    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        page = self.arguments[0] if self.arguments else "index"
        check_page(self, page)
        return [raw(frame.render("class-link.html", self.config.language, page=page))]


class LiveClass(SphinxDirective):
    """`{live-class}`: a button that opens a live class. The body is its `LessonPlan` as JSON, if it has one."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        lang = self.config.language
        try:
            given = documents.read_json("\n".join(self.content).strip() or "{}")
            plan = wire.read(given, LessonPlan)
        except BadInput as error:
            raise self.error(str(error)) from None
        for page in filter(None, (plan.worksheet, *plan.guesses)):
            check_page(self, page)
        address = escape(room_address(self, teach=documents.pack_link(given)))
        return [raw(f'<p class="no-print"><a class="button" href="{address}">{say("classroom.open", lang)}</a></p>')]


class Insert(SphinxDirective):
    """Any module of `inserts`."""

    optional_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        try:
            text = inserts.markdown(self.name, " ".join(self.arguments), self.config.language)
        except BadInput as error:
            raise self.error(str(error)) from None
        return self.parse_text_to_nodes(text, allow_section_headings=True)
