"""A report on a page of the book. The page keeps the settings and sends them with each request, as a table does."""

from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Literal

from kaarttafel import reports
from kaarttafel.core import wire
from kaarttafel.core.jobs import Busy
from kaarttafel.core.wire import Json
from kaarttafel.reports import json_forms
from kaarttafel.reports.report import NotStored, Report
from kaarttafel.reports.results import Result
from kaarttafel.table.blocks import Fold
from kaarttafel.table.host import Host
from kaarttafel.words import LANGUAGES, Audience, BadInput, say


@dataclass(frozen=True)
class KeptGroup:
    code: str
    name: str = ""


@dataclass(frozen=True)
class Request:
    """`open` and `reset` start from `query` and `fragment`, and the other actions from `settings` and `drafts`.

    `controls` names those that the page shows, if not all. `values` belong to `edit`. A `download` is at least as
    sharp as the result with this `progress`.
    """

    report: str
    action: Literal["open", "reset", "edit", "run", "download", "download_raw"] = "open"
    class_code: str | None = None
    controls: list[str] | None = None
    group: KeptGroup | None = None
    query: str = ""
    fragment: str = ""
    settings: Json = field(default_factory=dict)
    drafts: dict[str, str] = field(default_factory=dict)
    values: dict[str, str] = field(default_factory=dict)
    progress: float = 1


def present(sent: object, host: Host | None = None) -> Generator[Json, None, None]:
    """The lines of the answer: a `form`, a `file`, or for `run` each `result`. The last has `done`, or an `error`."""
    lang = sent["lang"] if isinstance(sent, dict) and sent.get("lang") in LANGUAGES else "en"
    try:
        request, host = wire.read(sent, Request, "request"), host or Host()
        lang = Audience(lang, request.class_code or None)
        report = _report(request, lang, host)
        if request.action == "run":
            yield from _results(report)
        elif request.action.startswith("download"):
            yield from _download(report, request)
        else:
            yield {"form": _form(report, request, host)}
        yield {"done": True}
    except BadInput as refusal:
        yield refusal_line(refusal, lang)


def refusal_line(refusal: BadInput, lang: str) -> Json:
    """After `busy`, the page asks again by itself."""
    return {"error": refusal.text(lang), **({"busy": True} if isinstance(refusal, Busy) else {})}


def first_view(sent: Json, host: Host | None = None) -> Json:
    """What a page shows on arrival: its form and its latest result. Without workers, that rests on stored figures."""
    request, host = wire.read(sent, Request), host or Host()
    report = _report(request, Audience(sent["lang"], request.class_code or None), host)
    view = {"form": _form(report, request, host), "progress": 0, "done": True}
    found = Result(say("debate.waiting", report.lang), tone="plain", progress=0)
    try:
        for latest in report.answers():
            found = latest
    except NotStored:
        view["done"] = False
    except BadInput as refusal:
        found = Result(refusal.text(report.lang), tone="bad")
    return view | _line(report, found)


def _report(request: Request, lang: Audience, host: Host) -> Report:
    kind = reports.named(request.report)
    report = kind(lang, host.workers, **kind.OPENING)
    if request.action in ("open", "reset"):
        report.open_link(request.query, request.fragment)
        report.is_bare &= request.action == "open"
    else:
        # They were in step when they were written, so `after_change` must not run.
        vars(report).update({name: kind.setting(name).read(it, report) for name, it in request.settings.items()})
        report.drafts = request.drafts
        report.edit(request.values)
    if request.group:
        report.meet_group(request.group.code, request.group.name)
    return report


def _form(report: Report, request: Request, host: Host) -> Json:
    shown = report.CONTROLS if request.controls is None else request.controls
    folded = [block for name in report.FOLDED if request.controls is None for block in report.control(name)]
    is_open = any(name in report.FOLDED for name in report.awaited())
    fold = Fold("more", report.fold_title(report.FOLDED), folded, open=is_open) if folded else None
    return {
        "settings": {name: report.setting(name).written(value) for name, value in report.settings().items()},
        "drafts": report.drafts,
        "controls": json_forms.blocks([*(block for name in shown for block in report.control(name)), fold]),
        "notice": json_forms.blocks([report.notice]),
        "query": report.query(),
        "address": f"{host.public_url}{report.lang}/dashboards/{report.NAME}.html",
    }


def _line(report: Report, found: Result) -> Json:
    query = report.query(found.fragment)
    pause = {"pause": found.pause} if found.pause else {}
    return {"result": json_forms.result(report, found), "progress": found.progress, "query": query, **pause}


def _results(report: Report) -> Generator[Json, None, None]:
    """A result that looks like the one before it is sent as its progress alone."""
    before = None
    for found in report.answers():
        line = _line(report, found)
        yield {"progress": found.progress} if line["result"] == before else line
        before = line["result"]


def _download(report: Report, request: Request) -> Generator[Json, None, None]:
    for found in report.answers():
        if found.figures.rows and found.progress >= request.progress:
            yield {"file": json_forms.download(report, found, raw=request.action == "download_raw")}
            return
        yield {"progress": found.progress}
    raise BadInput("dashboard.no_result")
