"""Figures that are too slow for a first start, kept in one data file per topic of `topics/`.

A data file holds each question beside its answer, and a stamp of the code. `kaarttafel figures` writes it.
"""

import importlib
import json
import pkgutil
import sys
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

from kaarttafel.analysis.stamps import code_stamp
from kaarttafel.analysis.stored import result_cache, topics
from kaarttafel.core import wire
from kaarttafel.core.folders import PACKAGE
from kaarttafel.core.jobs import A, Job, Q, Workers
from kaarttafel.core.steps import Steps
from kaarttafel.documents import FORMAT
from kaarttafel.words import BadInput, Series, quoted

FOLDER = Path(topics.__file__).parent


def topic_names() -> list[str]:
    return [found.name for found in pkgutil.iter_modules(topics.__path__)]


def topic(name: str) -> Any:
    if name not in topic_names():
        raise BadInput("figures.unknown_topic", typed=quoted(name), topics=Series(topic_names(), "or"))
    return importlib.import_module(f"{topics.__name__}.{name}")


def data_file(name: str) -> Path:
    return getattr(topic(name), "DATA", FOLDER / f"{name}.json")


def source_files(name: str) -> list[Path]:
    files = []
    for pattern in topic(name).SOURCES:
        if not (found := sorted(PACKAGE.glob(pattern), key=Path.as_posix)):
            raise LookupError(f"The topic {name} names {pattern}, which matches no file")
        files += found
    return files


@cache
def topic_stamp(name: str) -> str:
    if sys.platform == "emscripten":
        # The export has bytecode instead of sources, and is made only with fresh figures.
        return str(json.loads(data_file(name).read_bytes())["code"])
    return code_stamp(source_files(name))


@cache
def stored_answers(name: str, job: Job[Q, A]) -> dict[Q, A]:
    """By question; none if the file is missing, damaged, or made by other code."""
    try:
        data = json.loads(data_file(name).read_bytes())
        if (data["format"], data["code"]) != (FORMAT, topic_stamp(name)):
            return {}
        figures = [figure for figure in data["figures"] if figure["job"] == job.name]
        return {wire.read(one["arguments"], job.question): wire.read(one["answer"], job.answer) for one in figures}
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def find(name: str, job: Job[Q, A], question: Q) -> A | None:
    """The stored answer, which the caller must not change; None if there is none that today's code made."""
    return stored_answers(name, job).get(question)


def answer(name: str, job: Job[Q, A], question: Q, compute: Steps[A]) -> Steps[A]:
    """The stored answer, else the one in the user's cache, else the one that `compute` gives, which is then cached."""
    if (found := at_hand(name, job, question)) is None:
        found = yield from compute
        result_cache.keep(_key(name, job, question), wire.write(found))
    return found


def answers(name: str, job: Job[Q, A], questions: Sequence[Q], workers: Workers) -> Steps[list[A]]:
    """As `answer`, for questions that are each one long job. Those that are missing are worked out side by side."""
    found = {question: kept for question in questions if (kept := at_hand(name, job, question)) is not None}
    done = {question: 0.0 for question in questions if question not in found}
    waiting = iter(list(done))
    with closing(workers.answers(job, list(done), done)) as coming:
        for new in coming:
            if new is not None:
                question = next(waiting)
                found[question], done[question] = new, 1
                result_cache.keep(_key(name, job, question), wire.write(new))
            yield fmean(done.values())
    return [found[question] for question in questions]


def at_hand(name: str, job: Job[Q, A], question: Q) -> A | None:
    """The stored or cached answer, if there is one."""
    if (found := find(name, job, question)) is not None:
        return found
    kept = result_cache.recall(_key(name, job, question))
    return None if kept is None else wire.read(kept, job.answer)


def _key(name: str, job: Job[Q, A], question: Q) -> str:
    return json.dumps([topic_stamp(name), job.name, wire.write(question)], sort_keys=True)


def is_fresh(name: str) -> bool:
    """Whether the data file answers just the topic's questions, and today's code made it."""
    return all(set(stored_answers(name, job)) == set(questions) for job, questions in topic(name).questions().items())
