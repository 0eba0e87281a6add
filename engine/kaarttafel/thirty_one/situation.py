"""Parsing the cards of a situation, and checking them against the deck."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from kaarttafel.cards import JOKER, card_name, read_cards
from kaarttafel.cards.reading import how_read
from kaarttafel.thirty_one.hands import HIDDEN, kind_of
from kaarttafel.words import BadInput, Sentence, Series

Cards = str | Iterable[str]


class Impossible(BadInput):
    """A situation that cannot arise. `remedy` is a setting that would make it possible, and `cure` says so in words."""

    def __init__(self, cause: Sentence, cure: Sentence | None = None, remedy: tuple[str, object] | None = None) -> None:
        super().__init__(Series([cause, cure], "space") if cure else cause)
        self.remedy = remedy


def needs_two_decks(cause: Sentence) -> Impossible:
    return Impossible(cause, Sentence("odds.cure.decks"), ("decks", 2))


def _texts(cards: Cards) -> list[str]:
    return [unicodedata.normalize("NFKC", str(text)) for text in ([cards] if isinstance(cards, str) else cards)]


def read(cards: Cards, *, hidden: bool = False) -> list[str]:
    """Cards with or without suits, in the order given. With `hidden`, one of them may be `?`."""
    found = []
    for text in _texts(cards):
        for at, part in enumerate(text.split(HIDDEN, 2)):
            found += [HIDDEN] * bool(at) + ([] if at == 2 else read_cards(part, suit_optional=True))
    if found.count(HIDDEN) > hidden:
        raise BadInput("odds.two_hidden" if hidden else "odds.not_hidden")
    if JOKER in found:
        raise BadInput("odds.joker")
    return found


def readings(*given: Cards) -> list[Sentence]:
    """A note for each ambiguous list, saying whether its `a` was read as an ace or as an article."""
    parts = [part for cards in given for text in _texts(cards) for part in text.split(HIDDEN)]
    return [said for part in parts if (said := how_read(part))]


def check_supply(cards: Sequence[str], decks: int) -> None:
    """Refuse more of a card than the decks hold. A bare `T` is any card worth 10."""
    if cause := _shortage(cards, decks):
        raise Impossible(cause) if _shortage(cards, 2) else needs_two_decks(cause)


def _shortage(cards: Sequence[str], decks: int) -> Sentence | None:
    holds = Sentence("odds.decks_hold", count=decks)
    ranks = Counter(card[0] for card in cards if card != "T")
    for rank, count in ranks.items():
        if count > 4 * decks:
            return Sentence(
                "odds.too_many", count=count, cards=Sentence(f"cards.many.{rank}"), holds=holds, most=4 * decks
            )
    tens = sum(kind_of(card) == "T" for card in cards)
    if tens > 16 * decks:
        return Sentence("odds.too_many", count=tens, cards=Sentence("odds.tens"), holds=holds, most=16 * decks)
    for card, count in Counter(card for card in cards if card[1:]).items():
        if count > decks:
            return Sentence("odds.same_card", card=card_name(card), count=count, holds=holds, most=decks)
    return None
