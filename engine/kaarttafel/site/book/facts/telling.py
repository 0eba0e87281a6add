"""What the facts of every page share: the check on its words, and tables."""

from collections.abc import Iterable, Sequence

from kaarttafel.words import known, say


class Unsupported(AssertionError):
    """The figures no longer support what a page says. Rewrite the page, in both languages, and then its check."""


def require(holds: object, words: str) -> None:
    """Unlike `assert`, this also holds under `python -O`."""
    if not holds:
        raise Unsupported(f"The figures no longer support the words “{words}”.")


def table(heads: Sequence[str], rows: Iterable[Sequence[object]], lang: str) -> str:
    """A head is a key under `chapters.heads`, or else its own words."""
    names = [say(f"chapters.heads.{head}", lang) if known(f"chapters.heads.{head}") else head for head in heads]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (names, ["---"] * len(heads), *rows))
