"""A static HTML picture of cards, shown when a game is the result of a notebook cell."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from kaarttafel.cards.notation import JOKER, card_name, card_symbol

# The styles are inline, since a notebook that is not trusted loses its style sheets.
_CLOTH = "display:inline-block;padding:10px 14px;border-radius:14px;background-color:#12583c;color:#fff"
_CARD = "display:inline-block;min-width:18px;margin:2px;padding:9px 4px;border-radius:4px;font-weight:700"


class Row(NamedTuple):
    label: str
    cards: Sequence[str]
    notes: Sequence[str] = ()


def picture(caption: str, rows: Iterable[Row]) -> str:
    """HTML without scripts. A card `?` lies face down."""
    return f'<div style="{_CLOTH}"><b>{escape(caption)}</b>{"".join(map(_row, rows))}</div>'


def _row(row: Row) -> str:
    words = escape(" · ".join(filter(None, [row.label, *row.notes])))
    return f'<div style="margin-top:6px">{words}</div><div>{"".join(map(_card, row.cards))}</div>'


def _card(card: str) -> str:
    if card == "?":
        return f'<span style="{_CARD};background-color:#a51f31;text-align:center">?</span>'
    ink, face = "#c4172c" if card[1:] in ("D", "H") else "#1d2422", "★" if card == JOKER else card_symbol(card)
    style = f"{_CARD};background-color:#fffdf7;color:{ink};text-align:center"
    return f'<span style="{style}" title="{card_name(card)}">{face}</span>'
