"""Numbers as each language writes them. Babel is not used here because this code also runs in a browser."""

import re

_DUTCH_MARKS = str.maketrans(",.", ".,")


def number(value: float, lang: str, digits: int = 0, *, signed: bool = False) -> str:
    """`1,234.5` in English and `1.234,5` in Dutch, with a real minus sign and never a negative zero."""
    text = f"{value:{'+' if signed else ''}z,.{digits}f}".replace("-", "−")
    return text.translate(_DUTCH_MARKS) if lang == "nl" else text


def percent(share: float, lang: str, digits: int = 1, *, signed: bool = False) -> str:
    """A share of 0.125 as `12.5%`."""
    return number(100 * share, lang, digits, signed=signed) + "%"


def read_whole(typed: object) -> int | None:
    """A whole number as either language writes it (`2000`, `2.000`, `2,000`, `2,0`), or None."""
    text = str(typed).strip().replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}([.,_ ])\d{3}(?:\1\d{3}){0,4}", text):
        return int(re.sub(r"[.,_ ]", "", text))
    digits = re.fullmatch(r"([+-]?\d{1,18})(?:[.,]0)?", text)
    return int(digits[1]) if digits else None
