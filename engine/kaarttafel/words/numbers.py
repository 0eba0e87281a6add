"""Numbers as each language writes them. Babel is not used here because this code also runs in a browser."""

import re

from kaarttafel.words.sentences import Sentence

_DUTCH_MARKS = str.maketrans(",.", ".,")
# Python rounds 62.5 to the even 62, and 100 * 0.145 falls just short of 14.5. This factor makes both round up.
_HALF_UP = 1 + 1e-13


def number(value: float, lang: str, digits: int = 0, *, signed: bool = False) -> str:
    """`1,234.5` in English and `1.234,5` in Dutch, with a real minus sign and never a negative zero.

    A half is rounded away from zero, as at school.
    """
    text = f"{value * _HALF_UP:{'+' if signed else ''}z,.{digits}f}".replace("-", "−")
    return text.translate(_DUTCH_MARKS) if lang == "nl" else text


class Amount(Sentence):
    """A number that is written in the language of the sentence around it."""

    def __init__(self, value: float, digits: int = 0, *, signed: bool = False) -> None:
        super().__init__("", value=value)
        self._value, self._digits, self._signed = value, digits, signed

    def text(self, lang: str = "en") -> str:
        return number(self._value, lang, self._digits, signed=self._signed)


def percent(share: float, lang: str, digits: int = 1, *, signed: bool = False) -> str:
    """A share of 0.125 as `12.5%`."""
    return number(100 * share, lang, digits, signed=signed) + "%"


def brief_digits(value: float) -> int:
    """The number of decimals for `brief`: one below 10, where rounding to a whole number loses too much, else none."""
    return int(0 < abs(value) < 9.95)


def brief(value: float, lang: str, *, signed: bool = False) -> str:
    """A short form for labels and prose: `24`, but `1.5`."""
    return number(value, lang, brief_digits(value), signed=signed)


def brief_percent(share: float, lang: str) -> str:
    """`63%`, but `1.8%`, and `99.7%` for what is nearly certain."""
    return percent(share, lang, int(0.995 <= share < 1) or brief_digits(100 * share))


def read_whole(typed: object) -> int | None:
    """A whole number as either language writes it (`2000`, `2.000`, `2,000`, `2,0`), or None."""
    text = str(typed).strip().replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}([.,_ ])\d{3}(?:\1\d{3}){0,4}", text):
        return int(re.sub(r"[.,_ ]", "", text))
    digits = re.fullmatch(r"([+-]?\d{1,18})(?:[.,]0)?", text)
    return int(digits[1]) if digits else None
