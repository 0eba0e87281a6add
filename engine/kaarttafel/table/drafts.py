"""A hand as it stands in the editor, and the way there from any other table."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, TypeVar

from kaarttafel.cards import JOKER, card_name, card_symbol, rank_symbol, read_cards
from kaarttafel.core.wire import AtMost, Json
from kaarttafel.table.actions import Action
from kaarttafel.table.blocks import Button, Buttons
from kaarttafel.words import BadInput, Sentence, Series, say

PAGE = "play/own-hand"
TABLE = "table"
MOST_SEATS = 16
# A random deal can contradict what was played. This many deals are tried.
DEALS = 60
Seat = Annotated[int, range(MOST_SEATS)]
Typed = Annotated[str, AtMost(600)]
T = TypeVar("T")


@dataclass(frozen=True)
class Draft:
    """Cards stay text, so that nothing is lost while the position is impossible. So do hands beyond the last player.

    `table` has the trick so far, or in 31 the next cards. `hidden` is the dealer's card that lies face down, from 1.
    `redealt` says that hidden cards were replaced on the way here, and `lesson` names the lesson that it came from.
    """

    game: Literal["president", "thirty-one"] = "president"
    rules: Json = field(default_factory=dict)
    hands: Annotated[tuple[Typed, ...], AtMost(MOST_SEATS)] = ()
    table: Typed = ""
    turn: Seat = 0
    reversed: bool = False
    opening: bool = False
    president: Seat | None = None
    dealer: Seat = 1
    hidden: Annotated[int, range(1, 32)] = 1
    question: str = ""
    hint: str = ""
    explanation: str = ""
    win: Json = field(default_factory=dict)
    against: str = ""
    open: bool = False
    redealt: bool = False
    lesson: str = ""

    def held(self, players: int) -> list[str]:
        return [*self.hands, *[""] * players][:players]


class ChangeHand(Action):
    """Handled by the presenter: go to the editor with the screen's `draft`. The table stays as it is."""

    number: int | None = None


class TakeHand(Action):
    draft: Draft


def change_button(lang: str, number: int | None = None) -> Buttons:
    return Buttons([Button(ChangeHand(number), say("table.change_hand", lang))], small=True)


class Fault(BadInput):
    """Why a draft is no position. `place` is the seat whose hand is at fault, or `TABLE` or another field, or None."""

    def __init__(self, place: int | str | None, sentence: str | Sentence, /, **values: object) -> None:
        super().__init__(sentence, **values)
        self.place = place


def read_at(place: int | str, read: Callable[[str], T], typed: str) -> T:
    try:
        return read(typed)
    except BadInput as error:
        raise Fault(place, error.sentence) from None


def read_typed(typed: str) -> list[str]:
    return read_cards(typed, suit_optional=True)


def with_suits(
    hands: Sequence[str], on_table: Iterable[str], pack: Counter[str], game: str
) -> tuple[list[list[str]], list[str]]:
    """The cards of each hand and of the table, checked against the pack. A bare rank gets a suit that is free."""
    places: dict[int | str, list[str]] = {seat: read_at(seat, read_typed, hand) for seat, hand in enumerate(hands)}
    places[TABLE] = list(on_table)
    left = pack.copy()
    cards = [(place, at, card) for place, held in places.items() for at, card in enumerate(held)]
    for place, at, card in sorted(cards, key=lambda found: len(found[2]) == 1):
        fitting = [one for one in pack if one.startswith(card)]
        if not fitting:
            raise Fault(place, "exercises.faults.not_in_pack", card=card_symbol(card))
        if not (free := [one for one in fitting if left[one]]):
            raise _too_often(place, card, places, sum(pack[one] for one in fitting), game)
        # Going round the suits keeps a hand from being all clubs, which a rule about suits would notice.
        places[place][at] = suited = free[(at + list(places).index(place)) % len(free)]
        left[suited] -= 1
    *held, table = places.values()
    return held, table


def _too_often(place: int | str, card: str, places: Mapping[int | str, list[str]], copies: int, game: str) -> Fault:
    holders = [
        Sentence(f"exercises.faults.in_{game}")
        if where == TABLE
        else Sentence("exercises.faults.with", number=int(where) + 1)
        for where, cards in places.items()
        if any(one.startswith(card) for one in cards)
    ]
    name = card_name(card) if card[1:] or card == JOKER else card_symbol(card)
    return Fault(place, "exercises.faults.too_often", card=name, places=Series(holders), count=copies)


def shuffled(cards: Counter[str], dice: random.Random) -> list[str]:
    stock = sorted(cards.elements())
    dice.shuffle(stock)
    return stock


def written(cards: Iterable[str], lang: str = "en") -> str:
    """As the card picker writes them."""
    return " ".join(card_symbol(card).text(lang) for card in cards)


def in_language(draft: Draft, lang: str) -> Draft:
    """A draft that was made from a game is written in English. Dutch has other letters for the court cards."""

    def translated(typed: str) -> str:
        typed = re.sub("[JQK](?=[♣♦♥♠])", lambda rank: rank_symbol(rank[0]).text(lang), typed)
        return re.sub(r"\bpass\b", say("president_table.a_pass", lang), typed)

    return replace(draft, hands=tuple(map(translated, draft.hands)), table=translated(draft.table))


def extended(typed: str, cards: Iterable[str], lang: str) -> str:
    return f"{typed.strip()} {written(cards, lang)}".strip()
