"""A chapter's “Guess first” as data, so that a class can be asked it. The build lists them beside the pages."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from kaarttafel.core import wire

FILE = "guesses.json"


@dataclass(frozen=True)
class Guess:
    """`key` is the page and the guess's name on it, as `analysis/odds#memory`, and is the same in both languages.

    Without `choices`, the `answer` is a percentage. `why` is the start of the chapter's own answer.
    """

    key: str
    chapter: str
    heading: str
    question: str
    answer: str
    choices: tuple[str, ...] = ()
    why: str = ""

    @property
    def page(self) -> str:
        return self.key.partition("#")[0]

    @property
    def share(self) -> float | None:
        """The answer's figure, also if words such as "less than" stand before it."""
        found = None if self.choices else re.search(r"([\d.]+)%$", self.answer.replace(",", "."))
        return float(found[1]) / 100 if found else None

    @property
    def right(self) -> list[str]:
        """The numbers of the choices that are the answer, which may add a remark after a comma."""
        return [str(at) for at, choice in enumerate(self.choices) if f"{self.answer},".startswith(f"{choice},")]


def read_guesses(edition: Path) -> tuple[Guess, ...]:
    """Those of the edition that was built into this folder; none if it was not."""
    try:
        return _parsed((edition / FILE).read_bytes())
    except FileNotFoundError:
        return ()


@lru_cache(maxsize=4)
def _parsed(written: bytes) -> tuple[Guess, ...]:
    return wire.read(json.loads(written), tuple[Guess, ...])
