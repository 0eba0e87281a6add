"""CSV that opens properly in a Dutch and in an English spreadsheet."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from numbers import Integral, Real

from kaarttafel.words.sentences import Sentence, say

__all__ = ["csv_text", "unguarded"]

# Without this mark Excel does not read the file as UTF-8.
BYTE_ORDER_MARK = "\ufeff"
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_GUARD = re.compile(r"(?:^|(?<=[,;]))'(?=[\s\"]*[=+\-@＝＋－＠])")
_TAKEN_FOR_A_DATE = re.compile(r"\d{1,2}-\d{1,2}|\d{1,4} ?/ ?\d{1,4}")


def csv_text(head: Sequence[object], rows: Iterable[Sequence[object]], lang: str) -> str:
    """A whole file. Give numbers as numbers, and save the text as UTF-8 with `newline=""`."""
    file = io.StringIO()
    writer = csv.writer(file, delimiter=";" if lang == "nl" else ",")
    writer.writerows([_cell(value, lang) for value in row] for row in (head, *rows))
    return BYTE_ORDER_MARK + file.getvalue()


def _cell(value: object, lang: str) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return say("common.yes" if value else "common.no", lang)
    if isinstance(value, Integral):
        return str(value)
    if isinstance(value, Real):
        figure = f"{float(value):z.15g}" if math.isfinite(value) else ""
        return figure.replace(".", ",") if lang == "nl" else figure
    text = value.text(lang) if isinstance(value, Sentence) else str(value)
    if _TAKEN_FOR_A_DATE.fullmatch(text):
        # An en dash and a fraction slash look the same, and stay text.
        return text.replace("-", "–").replace("/", "\u2044")
    # Guard against formulas after a separator too: a spreadsheet in the other language would start a cell there.
    text = re.sub(r"(?<=[,;\n])(?=[\s\"]*[=+\-@])", "'", text)
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    """A cell of `csv_text` without the apostrophes that kept it from being run as a formula."""
    return _GUARD.sub("", cell)
