"""Between the text of a move, such as `6H 7H X=5H!`, and the rulebook's integers."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from kaarttafel.cards import DECK, JOKER, read_cards
from kaarttafel.cards.reading import MAX_TEXT
from kaarttafel.core.options import plain
from kaarttafel.president.rulebook import bits, listing, order, plays, tricks
from kaarttafel.president.rulebook.state import PASS, CoreRules, Play, TableState, Verdict
from kaarttafel.words import BadInput, quoted

_CARDS = (*DECK, JOKER)
_NUMBERS = {card: number for number, card in enumerate(_CARDS)}

_PASS_WORDS = ("pass", "pas", "passen", "ik_pas", "i_pass")
_SEAT = re.compile(r"\s*([0-9]{1,9})\s*:")
_STANDS_FOR = re.compile(r"(?:x|joker)\s*=", re.IGNORECASE)


class Move(NamedTuple):
    """A move as it was typed: its cards, what jokers were said to stand for, whether the last card was called, and
    the seat that it names, if any.
    """

    cards: tuple[str, ...]
    stand_ins: tuple[str, ...] = ()
    called: bool = False
    seat: int | None = None


def number_of(rules: CoreRules, card: str) -> int:
    """A card's number in the rulebook, which goes by the order of the pack."""
    number = _NUMBERS[card]
    return number if card == JOKER else (number + 4 * rules.rank_of_three) % bits.JOKER


def card_of(rules: CoreRules, number: int) -> str:
    return JOKER if number == bits.JOKER else DECK[number - 4 * rules.rank_of_three]


def rank_letter(rules: CoreRules, rank: int) -> str:
    return card_of(rules, 4 * rank)[0]


def single(rules: CoreRules, card: str) -> Play:
    return plays.single(number_of(rules, card))


def sort_cards(cards: Iterable[str], rules: CoreRules | None = None) -> tuple[str, ...]:
    """Low to high, in the normal order of these rules, or else of the base game."""
    in_base_order = sorted(cards, key=_NUMBERS.__getitem__)
    return tuple(
        sorted(in_base_order, key=lambda c: order.strength(rules, single(rules, c))) if rules else in_base_order
    )


def cards_of(rules: CoreRules, cards: int, twins: int = 0, jokers: int = 0) -> tuple[str, ...]:
    found: list[str] = []
    while cards:
        number = bits.lowest_bit(cards)
        found += [card_of(rules, number)] * (1 + (twins >> number & 1))
        cards &= cards - 1
    return (*found, *[JOKER] * jokers)


def hand_of(rules: CoreRules, table: TableState, seat: int) -> tuple[str, ...]:
    return cards_of(rules, table.held[seat], table.twins[seat], table.jokers[seat])


@lru_cache(maxsize=4096)
def read_move(text: str) -> Move:
    if len(text) > MAX_TEXT:
        raise BadInput("cards.too_long", limit=MAX_TEXT)
    named_seat = _SEAT.match(text)
    seat = int(named_seat[1]) if named_seat else None
    body = text[named_seat.end() if named_seat else 0 :].strip().rstrip("! ")
    if plain(body) in _PASS_WORDS:
        return Move((), seat=seat)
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
    return Move(sort_cards(cards), sort_cards(stand_ins), text.strip().endswith("!"), seat)


def _unread(rules: CoreRules, cards: Iterable[str]) -> Play:
    """These cards as a `Play`, before they are read as a set or a straight."""
    mask = twins = jokers = 0
    for card in cards:
        play = single(rules, card)
        mask, twins, jokers = mask | play.cards, twins | mask & play.cards, jokers + play.jokers
    return plays.make_play(mask, twins, jokers, bits.JOKER_RANK, 1)


def _ways_to_read(rules: CoreRules, table: TableState, play: Play) -> list[Play]:
    """The candidate readings of some cards, preferred one first: a set, then straights from the strongest."""
    low = bits.lowest_bit(play.cards or bits.JOKERS) >> 2
    starts = range(max(0, low - play.jokers), low + 1)
    straights = [Play(*play[:4], start, 1) for start in (starts if table.reversed else reversed(starts))]
    return [Play(*play[:4], bits.lowest_bit(play.cards & ~rules.wild_two_cards or 1 << 4 * low) >> 2, 0), *straights]


def readings(rules: CoreRules, table: TableState, play: Play) -> list[Play]:
    """Every combination that a play's cards make, the usual one first."""
    return [way for way in _ways_to_read(rules, table, play) if plays.allows(plays.judge_combination(rules, way))]


def _run(rules: CoreRules, play: Play) -> tuple[str, ...]:
    """The cards that a straight is, or stands for."""
    run = bits.of_ranks(play.rank, play.size) & bits.of_suit(bits.lowest_bit(play.cards) & 3)
    return cards_of(rules, run)


def _fits(rules: CoreRules, play: Play, stand_ins: tuple[str, ...]) -> bool:
    # In a set only the rank counts: a joker fills any suit, and as a 2 it is a plain one whatever it is called.
    if not (play.straight and stand_ins):
        return all(card[0] == rank_letter(rules, play.rank) for card in stand_ins)
    return len(set(stand_ins)) == len(stand_ins) and set(stand_ins) <= {meant for _, meant in laid_out(rules, play)}


def to_play(rules: CoreRules, table: TableState, move: Move) -> Play:
    """The play that a move means here. If it means none, the nearest, so that the rulebook can say what is wrong."""
    if not move.cards:
        return PASS
    play = _unread(rules, move.cards)
    if play.size < len(move.cards):
        # A mask cannot hold a third copy of a card. An impossible number of jokers gets the same verdict, NOT_HELD.
        return play._replace(jokers=len(_CARDS))
    nearest = play
    for way in _ways_to_read(rules, table, play):
        verdict = plays.judge_combination(rules, way)
        if verdict != Verdict.NO_COMBINATION and _fits(rules, way, move.stand_ins):
            if plays.allows(verdict):
                return way
            nearest = way if nearest is play else nearest
    return nearest


def laid_out(rules: CoreRules, play: Play) -> list[tuple[str, str]]:
    """The cards of a play as they lie on the table, each with the card or rank that it stands for, if any."""
    cards = cards_of(rules, play.cards, play.twins, play.jokers)
    if play.straight:
        return [(card, "") if card in cards else (JOKER, card) for card in _run(rules, play)]
    rank = rank_letter(rules, play.rank)
    return sorted(((card, "" if card[0] == rank else rank) for card in cards), key=lambda laid: laid[1])


def write_play(rules: CoreRules, table: TableState, play: Play) -> str:
    """The shortest text that reads back as this play: jokers are spelled out only where that changes the reading."""
    if play.size == 0:
        return "pass"
    if play.straight and play.jokers and readings(rules, table, play)[0] != play:
        return " ".join(f"{card}={meant}" if meant else card for card, meant in laid_out(rules, play))
    return " ".join(card for card, _ in laid_out(rules, play))


def legal_moves(rules: CoreRules, table: TableState) -> list[str]:
    return [write_play(rules, table, play) for play in listing.legal_plays(rules, table)]


def jumps_of(rules: CoreRules, table: TableState, seat: int) -> list[str]:
    """What a seat may play out of turn, such as `2: 7H 7S`."""
    if seat == table.turn or not tricks.can_jump(rules, table, seat):
        return []
    table = table.copy()
    tricks.interrupt(table, seat)
    return [f"{seat}: {move}" for move in legal_moves(rules, table) if move != "pass"]
