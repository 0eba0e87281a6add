"""Writing a topic's data file anew, after its code or its questions have changed.

A topic may give a spot check for each question: a small part of the same work. A hash of that answer is stored beside
the figure, and a figure whose spot check still gives that hash is kept.
"""

import hashlib
import json
from collections.abc import Callable
from typing import Any, NamedTuple

from kaarttafel.analysis import stored
from kaarttafel.core import wire
from kaarttafel.core.jobs import Job, Workers
from kaarttafel.core.wire import Json
from kaarttafel.documents import FORMAT

# Enough for any figure, and few enough that another processor's rounding seldom changes the file.
DIGITS = 11


class Update(NamedTuple):
    """How many figures were kept, how many were computed again, and how many are new."""

    kept: int
    again: int
    new: int


def update(name: str, workers: Workers, progress: Callable[[float], None], *, full: bool = False) -> Update:
    """The data file is replaced only when every figure is known. With `full`, none is kept."""
    topic, earlier = stored.topic(name), _earlier(name)
    asked = [(job, question) for job, questions in topic.questions().items() for question in dict.fromkeys(questions)]
    figures: list[Json] = [{"job": job.name, "arguments": wire.write(question)} for job, question in asked]
    has_checks = hasattr(topic, "spot_check")
    if has_checks:
        checks = [(job, topic.spot_check(question)) for job, question in asked]
        for figure, answer in zip(figures, _answers(checks, workers, lambda done: progress(done / 2)), strict=True):
            figure["check"] = hashlib.sha256(json.dumps(answer).encode()).hexdigest()[:16]
            before = earlier.get(_key(figure), {})
            if not full and before.get("check") == figure["check"] and "answer" in before:
                figure["answer"] = before["answer"]
    missing = [at for at, figure in enumerate(figures) if "answer" not in figure]
    answers = _answers(
        [asked[at] for at in missing], workers, lambda done: progress((has_checks + done) / (has_checks + 1))
    )
    for at, answer in zip(missing, answers, strict=True):
        figures[at]["answer"] = answer
    _write(name, figures)
    again = sum(_key(figures[at]) in earlier for at in missing)
    return Update(len(figures) - len(missing), again, len(missing) - again)


def _answers(
    asked: list[tuple[Job[Any, Any], object]], workers: Workers, progress: Callable[[float], None]
) -> list[Any]:
    """As rounded JSON, in order. The questions of one job stand together."""
    found: list[Any] = []
    for job in dict.fromkeys(job for job, _ in asked):
        for answer in workers.answers(job, [question for its_job, question in asked if its_job == job]):
            if answer is not None:
                text = json.dumps(wire.write(answer), allow_nan=False)
                found.append(json.loads(text, parse_float=lambda digits: float(f"{float(digits):.{DIGITS}g}")))
                progress(len(found) / len(asked))
    return found


def _key(figure: Json) -> str:
    return json.dumps([figure["job"], figure["arguments"]], sort_keys=True)


def _earlier(name: str) -> dict[str, Json]:
    """The figures in the data file, whichever code made them; none if it is missing or damaged."""
    try:
        data = json.loads(stored.data_file(name).read_bytes())
        return {_key(figure): figure for figure in data["figures"]} if data["format"] == FORMAT else {}
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def _write(name: str, figures: list[Json]) -> None:
    """One figure to a line, so that a diff shows which ones changed."""
    lines = ",\n".join(json.dumps(figure, separators=(",", ":")) for figure in figures)
    path = stored.data_file(name)
    draft = path.with_suffix(".draft")
    text = f'{{"format": {FORMAT}, "code": "{stored.topic_stamp(name)}", "figures": [\n{lines}\n]}}\n'
    draft.write_text(text, encoding="utf-8", newline="\n")
    draft.replace(path)
    stored.stored_answers.cache_clear()
