"""Messages that are built without a language, and translated when they are shown."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from kaarttafel.words.audience import is_classroom

LANGUAGES = ("en", "nl")
CATALOG = Path(__file__).parent / "catalog"
LONGEST_QUOTE = 40


@cache
def _chapter(name: str) -> dict[str, Any]:
    return tomllib.loads((CATALOG / f"{name}.toml").read_text(encoding="utf-8"))


def _entry(key: str) -> dict[str, Any]:
    chapter, *path = key.split(".")
    entry = _chapter(chapter)
    for step in path:
        entry = entry[step]
    return entry


def known(key: str) -> bool:
    """Whether the catalog has a sentence under this key."""
    try:
        return "en" in _entry(key)
    except KeyError:
        return False


def say(key: str, lang: str, /, **values: object) -> str:
    """The sentence in one language. Values that are sentences themselves follow that language."""
    template = _entry(f"mild.{key}" if is_classroom(lang) and known(f"mild.{key}") else key)[lang]
    spoken = {name: _spoken(value, lang) for name, value in values.items()}
    if isinstance(template, dict):
        template = template["one" if spoken[template.get("by", "count")].lstrip("+−") == "1" else "other"]
    # `{Name}` is the value `name` at the start of a sentence.
    opening = {name.capitalize(): text[:1].upper() + text[1:] for name, text in spoken.items()}
    return str(template).format(**opening, **spoken)


def _spoken(value: object, lang: str) -> str:
    return value.text(lang) if isinstance(value, Sentence) else str(value)


class Sentence:
    """A key of the catalog with its values."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def text(self, lang: str = "en") -> str:
        return say(self.key, lang, **self.values)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<{self.key}: {self}>"


_JOINTS = {"common.space": " ", "common.plus": " + ", "common.semicolon": "; "}


class Series(Sentence):
    """Parts joined as `a, b and c`, or with `last="or"` as `a, b or c`. `space`, `plus` and `semicolon` join evenly."""

    def __init__(self, parts: Iterable[object], last: str = "and") -> None:
        super().__init__(f"common.{last}")
        self.parts = list(parts)

    def text(self, lang: str = "en") -> str:
        parts = [_spoken(part, lang) for part in self.parts]
        if self.key in _JOINTS or len(parts) < 2:
            return _JOINTS.get(self.key, "").join(parts)
        return f"{', '.join(parts[:-1])} {say(self.key, lang)} {parts[-1]}"


def quoted(typed: object) -> str:
    """User input in quotation marks, shortened and cleaned for a one-line message."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(typed)[: LONGEST_QUOTE + 1])
    return f"“{text[:LONGEST_QUOTE]}{'…' if len(text) > LONGEST_QUOTE else ''}”"


class BadInput(ValueError):
    """Input that cannot be used. `text(lang)` names the cause in one line."""

    def __init__(self, sentence: str | Sentence, /, **values: object) -> None:
        self.sentence = sentence if isinstance(sentence, Sentence) else Sentence(sentence, **values)
        super().__init__(self.sentence)

    def text(self, lang: str = "en") -> str:
        return self.sentence.text(lang)
