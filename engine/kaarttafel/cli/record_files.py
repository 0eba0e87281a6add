"""A file with one record or a list of them, as `replay` and `advise` take it."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from kaarttafel import documents
from kaarttafel.words import BadInput

T = TypeVar("T")
MAX_RECORDS = 10_000

RecordFile = Annotated[Path, typer.Argument(help="A record or a list of records; - reads standard input.")]


def for_each_record(
    file: Path, answer: Callable[[Any], T], preset: str | None, code: str | None
) -> tuple[list[T], bool]:
    """The answers, and whether the file holds a list. A refusal names the record that it is about."""
    content = _with_base_rules(documents.read_json(documents.read_bytes(file)), preset, code)
    if not isinstance(content, list):
        return [answer(content)], False
    answers = []
    for number, record in enumerate(documents.list_field({"records": content}, "records", dict, MAX_RECORDS), 1):
        try:
            answers.append(answer(record))
        except BadInput as error:
            raise BadInput("documents.in_record", number=number, cause=error.sentence) from None
    return answers, True


def _with_base_rules(content: Any, preset: str | None, code: str | None) -> Any:
    """Replace each record's preset or rule code. Its own `rules` still go on top."""
    if isinstance(content, list):
        return [_with_base_rules(record, preset, code) for record in content]
    if not isinstance(content, dict) or (preset is None and code is None):
        return content
    rounds = {"rounds": _with_base_rules(content["rounds"], preset, code)} if "rounds" in content else {}
    return content | rounds | {"preset": preset, "rule_code": code}
