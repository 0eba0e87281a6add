"""The Sphinx extension that `_config.yml` names."""

import json
import os
import re
import shutil
import traceback
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from kaarttafel import documents
from kaarttafel.reports import REPORTS, named
from kaarttafel.site import draft, edition, frame, reports
from kaarttafel.site.book import cells, contents, directives, facts, guesses, inserts, notebooks, search
from kaarttafel.site.book.addresses import is_plain, moved_pages, page_of, root_folder, root_from
from kaarttafel.site.book.doors import Door
from kaarttafel.table import assets
from kaarttafel.widgets.charts import PLOTLY_MIME
from kaarttafel.words import BadInput, say

_PERMALINK = re.compile(r'(class="headerlink" href="[^"]*" title=")[^"]*')


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_html_theme("kaarttafel", str(frame.THEME))
    app.add_directive("lesson", directives.Lesson)
    app.add_directive("live", directives.Live)
    app.add_directive("dashboard", directives.Dashboard)
    app.add_directive("door", Door)
    app.add_directive("report", directives.Report)
    app.add_directive("progress", directives.Progress)
    app.add_directive("basis", directives.Basis)
    app.add_directive("guess", directives.Guess)
    app.add_directive("class-link", directives.ClassLink)
    app.add_directive("live-class", directives.LiveClass)
    for name in inserts.names():
        app.add_directive(name, directives.Insert)
    # Jupyter Book always sets this, for an extension that this book leaves out.
    app.add_config_value("comments_config", {}, "")
    app.config.nb_mime_priority_overrides = [("html", PLOTLY_MIME, 1)]
    # The kernels of executed chapters inherit this. Plotly's other renderers embed the library, or ask a CDN for it.
    os.environ["PLOTLY_RENDERER"] = "plotly_mimetype"
    draft.setup(app)
    app.connect("builder-inited", _keep_executed_notebooks_aside, priority=900)
    app.connect("source-read", _fill_in_facts)
    app.connect("doctree-read", cells.fold_code)
    app.connect("doctree-read", contents.note_lessons)
    app.connect("doctree-read", search.anchor_terms)
    # Every page holds the contents, with the titles and lessons of all the others.
    app.connect("env-updated", lambda app, env: sorted(env.found_docs))
    app.connect("html-collect-pages", _dashboard_pages)
    app.connect("html-collect-pages", moved_pages)
    app.connect("html-page-context", _page_context)
    app.connect("build-finished", _write_beside_pages)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def _keep_executed_notebooks_aside(app: Sphinx) -> None:
    """MyST-NB would put them beside the edition: in the published site, and in one folder for both languages."""
    env: Any = app.env
    env.mystnb_config = env.mystnb_config.copy(output_folder=str(Path(app.doctreedir) / "executed"))


def _fill_in_facts(app: Sphinx, docname: str, source: list[str]) -> None:
    try:
        source[0] = facts.fill(source[0], app.config.language)
    except BadInput as error:
        logging.getLogger(__name__).warning(str(error), location=docname)
    except Exception:
        # Like a cell that raises: it stops the build, unless that goes on to the other chapters.
        if app.config.nb_execution_raise_on_error:
            raise
        logging.getLogger(__name__).warning(traceback.format_exc(), location=docname)
        log = Path(app.outdir, edition.FAILURES, docname + edition.FAILURE)
        log.parent.mkdir(parents=True, exist_ok=True)
        log.write_text(traceback.format_exc(), encoding="utf-8")
        draft.leave_out(app, docname, source)


def _dashboard_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    """A page for each report, outside the contents, and one that says how to start the server."""
    lang, folder = app.config.language, app.config.root_doc.removesuffix("index") + "dashboards"
    yield folder, {}, "dashboards.html"
    for name in REPORTS:
        docname = f"{folder}/{name}"
        body = reports.html({"report": name, "lang": lang}, root=root_from(app, docname), titled=True, has_link=True)
        yield (
            docname,
            {"title": say(f"{named(name).WORDS}.title", lang), "body": body, "is_report_page": True},
            "report-page.html",
        )


def _page_context(
    app: Sphinx, docname: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    lang, root = app.config.language, root_from(app, docname)
    settings = {"root": root, "limit": documents.MAX_REQUEST, "words": frame.script_words("browser", lang)}
    # Sphinx has these words in few languages.
    context["body"] = _PERMALINK.sub(rf"\1{say('site.permalink', lang)}", context.get("body", ""))
    context.update(
        frame.context(lang),
        root=root,
        page=page_of(docname),
        plain=is_plain(app),
        modules=[] if is_plain(app) else list(assets.modules()),
        front=contents.front(app.env),
        parts=contents.parts(app.env, app.config.root_doc),
        not_in_class=[context["pathto"](name) for name in contents.not_in_class(app.env)],
        sections=contents.sections(doctree) if doctree else [],
        notebook=f"{docname.rpartition('/')[2]}.ipynb" if doctree else None,
        settings=frame.script_json(settings),
    )


def _write_beside_pages(app: Sphinx, failure: Exception | None) -> None:
    if failure or app.builder.format != "html":
        return
    out = Path(app.outdir)
    for docname in (name for name in app.env.found_docs if not draft.left_out(app, name)):
        # What is at fault has already been reported, when the page was read.
        with suppress(BadInput):
            page = facts.fill(Path(app.env.doc2path(docname)).read_text(encoding="utf-8-sig"), app.config.language)
            chapter = json.dumps(notebooks.notebook(page, app.config.language), ensure_ascii=False, indent=1)
            (out / f"{docname}.ipynb").write_text(chapter, encoding="utf-8")
    search.write_passages(app)
    guesses.write_guesses(app)
    (out / "_static/table").mkdir(exist_ok=True)
    for name, source in assets.modules().items():
        (out / "_static/table" / name).write_text(source, encoding="utf-8")
    # One plain script, which a book that is opened from disk can load too.
    charts = assets.joined(Path(__file__).with_name("charts.js"))
    (out / "_static/charts.js").write_text(f'"use strict";\n{{\n{charts}}}\n', encoding="utf-8")
    (out / "_static/table.css").write_text(assets.style(), encoding="utf-8")
    for name, text in reports.static_files().items():
        (out / "_static" / name).write_text(text, encoding="utf-8")
    if is_plain(app):
        # Such a book is opened from disk, where a browser refuses to import a module from a file.
        host = f"var kaarttafelHost = {json.dumps({'tableSource': assets.joined(assets.STATIC / 'table.js')})};\n"
        (out / "_static/host.js").write_text(host, encoding="utf-8")
        shutil.copyfile(frame.plotly_script(), root_folder(app) / "plotly.min.js")
