"""Controls, results and downloads as the JSON that the renderer takes, in every host. `static/report.d.ts` types it."""

import re
from collections.abc import Iterable
from dataclasses import replace

from kaarttafel.core import wire
from kaarttafel.core.wire import Json
from kaarttafel.reports.charts import Chart
from kaarttafel.reports.report import Report
from kaarttafel.reports.results import Part, Result, Shortcuts
from kaarttafel.table.blocks import Fold, Panel
from kaarttafel.words import say

LONGEST_FILE_NAME = 180


def blocks(parts: Iterable[Part | None]) -> list[Json]:
    return [_block(part) for part in parts if part]


def _block(part: Part) -> Json:
    match part:
        case Chart():
            return {"type": "plot", **vars(part)}
        case Shortcuts():
            row = [one._replace(press={}) if callable(one.press) else one for one in part.shortcuts]
            return {"type": "shortcuts", "shortcuts": [one._asdict() for one in row]}
        case Fold() | Panel():
            return {**wire.write(replace(part, blocks=[])), "blocks": blocks(part.blocks)}
    return dict(wire.write(part))


def result(report: Report, found: Result) -> Json:
    example = found.example and found.example._replace(setup=wire.write(dict(found.example.setup)))
    return {
        "verdict": found.verdict,
        "tone": found.tone,
        "blocks": blocks(found.parts),
        "summary": report.summary(),
        "has_figures": bool(found.figures.rows),
        "raw_label": found.raw_data.label if found.raw_data else "",
        "example": example and example._asdict(),
    }


def download(report: Report, found: Result, *, raw: bool = False) -> Json:
    """A CSV file with the settings in its rows and in its name. With `raw`, this computes the result's raw data."""
    words = ["kaarttafel", report.NAME]
    if raw and found.raw_data:
        words, found = [*words, found.raw_data.name], Result("", figures=found.raw_data.figures())
    settings, unused = report.parameters({}).items(), report.unused()
    words += [f"{key}={text}" for key, text in settings if text and key.partition(".")[0] not in unused]
    name = re.sub(r"[^\w=.-]+", "-", "_".join(words).replace("?", "x"))[:LONGEST_FILE_NAME]
    text = found.csv(report.lang, say("dashboard.settings", report.lang), report.summary())
    return {"name": f"{name}.csv", "text": text}
