"""Using a report as a host does: reading its blocks as the browser gets them, and sending back edits."""

import json

from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.reports import json_forms, named
from kaarttafel.widgets.results import Result
from kaarttafel.words import Audience


def opened(name, link="", /, *, lang="en", class_code=None, **settings):
    report = named(name)(Audience(lang, class_code), LocalWorkers(at_once=2), **settings)
    report.open_link(link)
    return report


def final(report):
    """The last result, with its frame."""
    *_, last = report.answers()
    return Result.of(last)


def within(blocks):
    """Every block, button and shortcut."""
    for block in blocks:
        yield block
        yield from within([*block.get("blocks", ()), *block.get("buttons", ()), *block.get("shortcuts", ())])


def controls(report):
    parts = [report.notice, *(block for name in (*report.CONTROLS, *report.FOLDED) for block in report.control(name))]
    return json_forms.blocks(parts)


def shown(report):
    return json_forms.blocks(final(report).parts)


def words(blocks):
    """All that a reader can read, with the folds open."""
    keys = ("label", "text", "lead", "about", "items", "title", "basis", "note", "tiles", "rows", "caption")
    told = [
        [block.get(key) for key in keys] + [words for _, words in block.get("choices", ())] for block in within(blocks)
    ]
    return json.dumps(told, ensure_ascii=False)


def labelled(blocks, label):
    """The first field or button whose label has these words."""
    inputs = (block for block in within(blocks) if "label" in block and block.get("type") in (None, "field"))
    return next(block for block in inputs if label in block["label"])


def edit_by(block, value=None):
    """What the browser sends for a press on this button, or for this value in this field."""
    return {block["name"]: value} if "name" in block else block.get("press") or block["args"]["values"]


def use(report, blocks, label, value=None):
    report.edit(edit_by(labelled(blocks, label), value))
