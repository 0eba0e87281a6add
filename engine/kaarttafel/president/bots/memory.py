"""What happened in a round that the table no longer shows. All seats share it, and each reads only its own part."""

from dataclasses import dataclass

from kaarttafel.inlining import not_inlined
from kaarttafel.president.bots.inference import PER_SEAT
from kaarttafel.president.rulebook import dealing
from kaarttafel.president.rulebook.bits import JOKER, JOKER_RANK, lowest_bit
from kaarttafel.president.rulebook.state import MAX_PLAYERS, NOBODY, TAKEN_BACK, CoreRules, Play, TableState, integers

CARD_KINDS = JOKER + 1
RANK_KINDS = JOKER_RANK + 1
NO_CEILING = 64


@dataclass(kw_only=True, slots=True)
class Memory:
    uprising: int = 0
    # Known to all, by seat: the partner in the exchange, how many cards were given, how many of each rank were played,
    # and how many of each card were shown in a play that was taken back and are still held.
    partner: list[int] = integers(MAX_PLAYERS)
    given: list[int] = integers(MAX_PLAYERS)
    played: list[int] = integers(MAX_PLAYERS * RANK_KINDS)
    shown: list[int] = integers(MAX_PLAYERS * CARD_KINDS)
    penalties: list[int] = integers(MAX_PLAYERS * PER_SEAT)
    # Known to a seat's partner only: how many of each card it received and surely still holds, and the strength that
    # none of its other cards exceeds.
    received: list[int] = integers(MAX_PLAYERS * CARD_KINDS)
    ceiling: list[int] = integers(MAX_PLAYERS)


@not_inlined
def forget(rules: CoreRules, table: TableState, memory: Memory) -> None:
    """Reset the memory for the round that has just been dealt."""
    memory.uprising = table.round != 0 and dealing.is_uprising(rules, table) and dealing.exchanges(rules) != 0
    for seat in range(rules.players):
        memory.partner[seat], memory.given[seat], memory.ceiling[seat] = NOBODY, 0, NO_CEILING
    for at in range(rules.players * RANK_KINDS):
        memory.played[at] = 0
    for at in range(rules.players * PER_SEAT):
        memory.penalties[at] = 0
    for at in range(rules.players * CARD_KINDS):
        memory.shown[at] = memory.received[at] = 0


def remember_gift(rules: CoreRules, memory: Memory, giver: int, taker: int, card: int) -> None:
    # The first giver of a pair gives their highest cards, which puts a ceiling on the rest of their hand.
    if memory.given[taker] == 0:
        memory.ceiling[giver] = min(memory.ceiling[giver], dealing.gift_strength(rules, card))
    memory.partner[giver], memory.partner[taker] = taker, giver
    memory.given[giver] += 1
    lose(memory, giver, card, 1)
    memory.received[taker * CARD_KINDS + card] += 1


@not_inlined
def remember_move(memory: Memory, seat: int, play: Play, effects: int) -> None:
    cards = play.cards | (play.jokers > 0) << JOKER
    while cards:
        card = lowest_bit(cards)
        copies = play.jokers if card == JOKER else 1 + (play.twins >> card & 1)
        if effects & TAKEN_BACK:
            memory.shown[seat * CARD_KINDS + card] = max(memory.shown[seat * CARD_KINDS + card], copies)
        else:
            lose(memory, seat, card, copies)
            memory.played[seat * RANK_KINDS + (card >> 2)] += copies
        cards &= cards - 1


def lose(memory: Memory, seat: int, card: int, copies: int) -> None:
    at = seat * CARD_KINDS + card
    memory.shown[at] = max(0, memory.shown[at] - copies)
    memory.received[at] = max(0, memory.received[at] - copies)


def known_copies(memory: Memory, observer: int, seat: int, card: int) -> int:
    """How many of a card the observer knows a seat to hold."""
    at = seat * CARD_KINDS + card
    return max(memory.shown[at], memory.received[at] if memory.partner[observer] == seat else 0)


@not_inlined
def played_from(memory: Memory, seat: int, low: int, high: int) -> int:
    """How many cards a seat has played of the ranks from `low` to `high`."""
    count = 0
    for rank in range(low, high + 1):
        count += memory.played[seat * RANK_KINDS + rank]
    return count
