"""Every sentence of the product, in English and Dutch.

A key such as `cards.unknown` names the table `[unknown]` in `catalog/cards.toml`, which holds `en` and `nl`.
A text is a `str.format` template, or a table `{one = ..., other = ...}` chosen by the value named `count`,
or by the one that its key `by` names. For an `Audience` in a classroom, `catalog/mild.toml` goes first.
"""

from kaarttafel.words.audience import Audience, is_classroom
from kaarttafel.words.numbers import Amount, brief, brief_digits, brief_percent, number, percent, read_whole
from kaarttafel.words.sentences import LANGUAGES, BadInput, Sentence, Series, known, quoted, say

__all__ = [
    "LANGUAGES",
    "Amount",
    "Audience",
    "BadInput",
    "Sentence",
    "Series",
    "brief",
    "brief_digits",
    "brief_percent",
    "is_classroom",
    "known",
    "number",
    "percent",
    "quoted",
    "read_whole",
    "say",
]
