"""Figures that are too slow for a first start, kept in one data file per topic of `kaarttafel.analysis.topics`.

A data file holds each question beside its answer, and a stamp of the code. `kaarttafel figures` writes it.
"""

import ast
import hashlib
import importlib
import json
import pkgutil
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from kaarttafel.analysis import jobs, topics
from kaarttafel.documents import FORMAT
from kaarttafel.folders import PACKAGE
from kaarttafel.words import BadInput, Series, quoted

Question = tuple[str, dict[str, Any]]
FOLDER = Path(topics.__file__).parent
# Enough for any figure, and few enough that another processor's rounding seldom changes the file.
DIGITS = 11


def topic_names() -> list[str]:
    return [found.name for found in pkgutil.iter_modules(topics.__path__)]


def topic(name: str) -> Any:
    if name not in topic_names():
        raise BadInput("figures.unknown_topic", typed=quoted(name), topics=Series(topic_names(), "or"))
    return importlib.import_module(f"{topics.__name__}.{name}")


def code_stamp(paths: Iterable[Path]) -> str:
    """A hash of what these files do: comments, docstrings, layout and the version of Python leave it unchanged."""
    trees = [_essence(ast.parse(path.read_bytes())) for path in paths]
    return hashlib.sha256(ascii(trees).encode()).hexdigest()[:16]


def _essence(node: object) -> object:
    if isinstance(node, list):
        return [
            _essence(item) for item in node if not (isinstance(item, ast.Expr) and isinstance(item.value, ast.Constant))
        ]
    if isinstance(node, ast.AST):
        # Newer Pythons add fields, which older code leaves empty.
        parts = {name: _essence(value) for name, value in ast.iter_fields(node)}
        return type(node).__name__, {name: part for name, part in parts.items() if part is not None and part != []}
    return node


def source_files(name: str) -> list[Path]:
    files = []
    for pattern in topic(name).SOURCES:
        if not (found := sorted(PACKAGE.glob(pattern), key=Path.as_posix)):
            raise LookupError(f"The topic {name} names {pattern}, which matches no file")
        files += found
    return files


@cache
def topic_stamp(name: str) -> str:
    return code_stamp(source_files(name))


def key(job: str, arguments: Mapping[str, Any]) -> str:
    return json.dumps([job, arguments], sort_keys=True, separators=(",", ":"))


@cache
def _answers(name: str) -> dict[str, Any]:
    """The answers by question; none if the file is missing, damaged, or made by other code."""
    try:
        data = json.loads((FOLDER / f"{name}.json").read_bytes())
        if (data["format"], data["code"]) != (FORMAT, topic_stamp(name)):
            return {}
        return {key(figure["job"], figure["arguments"]): figure["answer"] for figure in data["figures"]}
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def find(name: str, job: str, arguments: Mapping[str, Any]) -> Any:
    """The stored answer, which the caller must not change; None if there is none that today's code made."""
    return _answers(name).get(key(job, arguments))


def require(name: str, job: str, arguments: Mapping[str, Any]) -> Any:
    """The stored answer, for a page that must not wait for it."""
    if (answer := find(name, job, arguments)) is None:
        raise BadInput("figures.stale", topic=name)
    return answer


def is_fresh(name: str) -> bool:
    """Whether the data file answers just the topic's questions, and today's code made it."""
    return set(_answers(name)) == {key(*question) for question in topic(name).questions()}


def compute(question: Question) -> Any:
    """An answer worked out anew, as it would be stored."""
    text = json.dumps(jobs.run(*question), allow_nan=False)
    return json.loads(text, parse_float=lambda digits: float(f"{float(digits):.{DIGITS}g}"))


def recompute(name: str, progress: Callable[[float], None] = lambda share: None) -> Path:
    """Answer every question of a topic, and only then replace its data file."""
    questions = {key(*question): question for question in topic(name).questions()}
    lines = []
    for done, (job, arguments) in enumerate(questions.values(), 1):
        figure = {"job": job, "arguments": arguments, "answer": compute((job, arguments))}
        lines.append(json.dumps(figure, separators=(",", ":")))
        progress(done / len(questions))
    figures = ",\n".join(lines)
    path, draft = FOLDER / f"{name}.json", FOLDER / f"{name}.draft"
    text = f'{{"format": {FORMAT}, "code": "{topic_stamp(name)}", "figures": [\n{figures}\n]}}\n'
    draft.write_text(text, encoding="utf-8", newline="\n")
    draft.replace(path)
    _answers.cache_clear()
    return path
