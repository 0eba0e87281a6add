"""A deck laid out in four rows, on screen or on paper."""

from collections.abc import Collection
from html import escape

from kaarttafel.cards.notation import PIPS, rank_symbol

RANKS = "A23456789TJQK"
WIDTH, HEIGHT = 28, 40


def deck_picture(left: Collection[str], marked: Collection[str], label: str, lang: str) -> str:
    """An SVG in which a card that is not `left` is a gap. A `marked` card is filled, so it shows in black and white."""
    places = [(rank + suit, column, row) for row, suit in enumerate("SHCD") for column, rank in enumerate(RANKS)]
    cards = "".join(
        f'<g transform="translate({column * WIDTH} {row * HEIGHT})">{_card(card, left, marked, lang)}</g>'
        for card, column, row in places
    )
    return (
        f'<div class="deck"><svg role="img" aria-label="{escape(label)}" '
        f'viewBox="0 0 {len(RANKS) * WIDTH} {4 * HEIGHT}" '
        f'style="max-width: 34rem" font-size="13" font-weight="600" text-anchor="middle">{cards}</svg></div>'
    )


def _card(card: str, left: Collection[str], marked: Collection[str], lang: str) -> str:
    shape = (
        f'<rect x="1.5" y="1.5" width="{WIDTH - 3}" height="{HEIGHT - 3}" rx="3" stroke="#8a8f8c" stroke-width="0.7"'
    )
    if card not in left:
        return f'{shape} fill="none" stroke-dasharray="2 2"/>'
    paper, ink = ("#14599c", "#fff") if card in marked else ("#fff", "#b3261e" if card[1] in "DH" else "#1e2823")
    # Without the variation selector, a phone may draw a suit as an emoji in its own colour.
    lines = ((17, rank_symbol(card[0]).text(lang)), (32, f"{PIPS[card[1]]}\ufe0e"))
    return f'{shape} fill="{paper}"/>' + "".join(
        f'<text x="{WIDTH // 2}" y="{y}" fill="{ink}">{text}</text>' for y, text in lines
    )
