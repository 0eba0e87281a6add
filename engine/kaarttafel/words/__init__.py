"""Every sentence of the product, in English and Dutch.

A key such as `cards.unknown` names the table `[unknown]` in `catalog/cards.toml`, which holds `en` and `nl`.
A text is a `str.format` template, or a table `{one = ..., other = ...}` chosen by the value named `count`,
or by the one that its key `by` names.
"""

from kaarttafel.words.numbers import brief, brief_digits, brief_percent, number, percent, read_whole
from kaarttafel.words.sentences import LANGUAGES, BadInput, Sentence, Series, known, quoted, say

__all__ = [
    "LANGUAGES",
    "BadInput",
    "Sentence",
    "Series",
    "brief",
    "brief_digits",
    "brief_percent",
    "known",
    "number",
    "percent",
    "quoted",
    "read_whole",
    "say",
]
