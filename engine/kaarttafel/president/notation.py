"""Between the text of a move, such as `6H 7H X=5H!`, and the rulebook's integers."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from kaarttafel.cards import DECK, JOKER, RANKS, SUITS, read_cards
from kaarttafel.cards.reading import MAX_TEXT
from kaarttafel.options import plain
from kaarttafel.president.rulebook import bits, plays
from kaarttafel.president.rulebook.state import PASS, CoreRules, Play, Table
from kaarttafel.words import BadInput, quoted

CARDS = (*DECK, JOKER)
NUMBERS = {card: number for number, card in enumerate(CARDS)}
RANK_LETTERS = RANKS + JOKER

_PASS_WORDS = ("pass", "pas", "passen", "ik_pas", "i_pass")
_STANDS_FOR = re.compile(r"(?:x|joker)\s*=", re.IGNORECASE)


class Move(NamedTuple):
    """A move as it was typed: its cards, what jokers were said to stand for, and whether the last card was called."""

    cards: tuple[str, ...]
    stand_ins: tuple[str, ...] = ()
    called: bool = False


def sort_cards(cards: Iterable[str], red_twos: bool = False) -> tuple[str, ...]:
    """Low to high, in the normal order."""
    steps = {"2H": bits.JOKER, "2D": bits.JOKER + 1, JOKER: bits.JOKER + 2} if red_twos else {}
    return tuple(sorted(cards, key=lambda card: steps.get(card, NUMBERS[card])))


def cards_of(cards: int, twins: int, jokers: int) -> tuple[str, ...]:
    found: list[str] = []
    while cards:
        number = bits.lowest_bit(cards)
        found += [CARDS[number]] * (1 + (twins >> number & 1))
        cards &= cards - 1
    return (*found, *[JOKER] * jokers)


def hand_of(table: Table, seat: int) -> tuple[str, ...]:
    return cards_of(table.held[seat], table.twins[seat], table.jokers[seat])


@lru_cache(maxsize=4096)
def read_move(text: str) -> Move:
    if len(text) > MAX_TEXT:
        raise BadInput("cards.too_long", limit=MAX_TEXT)
    body = text.strip().rstrip("! ")
    if plain(body) in _PASS_WORDS:
        return Move(())
    first, *rest = _STANDS_FOR.split(body)
    cards, stand_ins = read_cards(first), []
    for part in rest:
        named = read_cards(part)
        if not named or named[0] == JOKER:
            raise BadInput("president.joker_for_nothing", typed=quoted(text))
        stand_ins.append(named[0])
        cards += [JOKER, *named[1:]]
    if not cards:
        raise BadInput("president.empty_move")
    return Move(sort_cards(cards), sort_cards(stand_ins), text.strip().endswith("!"))


def _unread(cards: Iterable[str]) -> Play:
    """These cards as a play that is no combination yet."""
    mask = twins = jokers = 0
    for card in cards:
        if card == JOKER:
            jokers += 1
        else:
            twins |= mask & (1 << NUMBERS[card])
            mask |= 1 << NUMBERS[card]
    return plays.make_play(mask, twins, jokers, bits.JOKER_RANK, 1)


def readings(rules: CoreRules, table: Table, play: Play) -> list[Play]:
    """Every combination that a play's cards make, the usual one first: a set, then straights from the strongest."""
    low = bits.lowest_bit(play.cards) >> 2 if play.cards else bits.JOKER_RANK
    starts = range(max(0, low - play.jokers), low + 1)
    straights = [Play(*play[:4], start, 1) for start in (starts if table.reversed else reversed(starts))]
    return [reading for reading in (Play(*play[:4], low, 0), *straights) if plays.is_combination(rules, reading)]


def jokers_stand_for(play: Play) -> tuple[str, ...]:
    """The cards that the jokers of a straight stand for."""
    if not play.straight:
        return ()
    run = bits.of_ranks(play.rank, play.size) & bits.of_suit(bits.lowest_bit(play.cards) & 3)
    return cards_of(run & ~play.cards, 0, 0)


def _fits(play: Play, stand_ins: tuple[str, ...]) -> bool:
    if play.straight:
        return len(set(stand_ins)) == len(stand_ins) and set(stand_ins) <= set(jokers_stand_for(play))
    # In a set only the rank counts: a joker fills any suit, and as a 2 it is a black one whatever it is called.
    return all(card[0] == RANK_LETTERS[play.rank] for card in stand_ins)


def to_play(rules: CoreRules, table: Table, move: Move) -> Play:
    """The play that a move means here. If it means none, a play that the rulebook will refuse."""
    if not move.cards:
        return PASS
    play = _unread(move.cards)
    if play.size < len(move.cards):
        # A third copy of a card: nobody holds that, just as nobody holds this many jokers.
        return play._replace(jokers=len(CARDS))
    return next((reading for reading in readings(rules, table, play) if _fits(reading, move.stand_ins)), play)


def laid_out(play: Play) -> list[tuple[str, str]]:
    """The cards of a play as they lie on the table, each with the card or rank that it stands for, if any."""
    cards = cards_of(play.cards, play.twins, play.jokers)
    if play.straight:
        suit = SUITS[bits.lowest_bit(play.cards) & 3]
        run = [rank + suit for rank in RANKS[play.rank : play.rank + play.size]]
        return [(card, "") if card in cards else (JOKER, card) for card in run]
    rank = RANK_LETTERS[play.rank]
    return [(card, "" if card[0] == rank else rank) for card in cards]


def write_play(rules: CoreRules, table: Table, play: Play) -> str:
    """The shortest text that reads back as this play: jokers are spelled out only where that changes the reading."""
    if play.size == 0:
        return "pass"
    if play.straight and play.jokers and readings(rules, table, play)[0] != play:
        return " ".join(f"{card}={meant}" if meant else card for card, meant in laid_out(play))
    return " ".join(card for card, _ in laid_out(play))


def single(card: str) -> Play:
    return _unread([card])._replace(rank=NUMBERS[card] >> 2, straight=0)
