"""Sampling the hidden hands: a deal of the unseen cards that is consistent with what one seat has seen."""

from dataclasses import dataclass

from kaarttafel.cards.chance import next_word, shuffle
from kaarttafel.inlining import not_inlined
from kaarttafel.president.bots.card_counting import unseen_by
from kaarttafel.president.bots.inference import PER_SEAT, penalty
from kaarttafel.president.bots.memory import CARD_KINDS, NO_CEILING, Memory, known_copies, played_from
from kaarttafel.president.rulebook import dealing, tricks
from kaarttafel.president.rulebook.bits import HIGHEST, JOKER, JOKER_RANK, JOKERS, count_of, of_rank, rank_tally
from kaarttafel.president.rulebook.state import MAX_CARDS, MAX_PLAYERS, NOBODY, CoreRules, Play, TableState, integers

# Enough tries for each loose card to find a hand that it fits.
SWAPS_PER_CARD = 6


@dataclass(kw_only=True, slots=True)
class Hidden:
    """The cards that `observer` cannot see: `known` ones with their holders, and `loose` ones that may be anywhere."""

    observer: int = 0
    known: int = 0
    known_cards: list[int] = integers(MAX_CARDS)
    holders: list[int] = integers(MAX_CARDS)
    loose: int = 0
    deck: list[int] = integers(MAX_CARDS)
    # By seat, how many loose cards it holds.
    room: list[int] = integers(MAX_PLAYERS)
    # Whether any hand has a penalty; and for the current deal, who got each card of `deck`, and each seat's tally.
    has_penalties: int = 0
    dealt_to: list[int] = integers(MAX_CARDS)
    tally: list[int] = integers(MAX_PLAYERS)


@not_inlined
def copy_round(rules: CoreRules, source: TableState, target: TableState) -> None:
    """Copy all that a move reads or writes, hands included."""
    for seat in range(rules.players):
        target.held[seat], target.twins[seat] = source.held[seat], source.twins[seat]
        target.jokers[seat], target.size[seat] = source.jokers[seat], source.size[seat]
        target.place[seat], target.ranking[seat] = source.place[seat], source.ranking[seat]
    target.round, target.president, target.playing = source.round, source.president, source.playing
    target.turn, target.moves, target.reversed = source.turn, source.moves, source.reversed
    target.best_free_place, target.worst_free_place = source.best_free_place, source.worst_free_place
    target.played, target.played_twins, target.played_jokers = source.played, source.played_twins, source.played_jokers
    target.owner, target.waiting, target.locked_out = source.owner, source.waiting, source.locked_out
    target.pile_size, target.pile_rank, target.pile_straight = source.pile_size, source.pile_rank, source.pile_straight
    target.pile_strength, target.pile_suits = source.pile_strength, source.pile_suits
    target.locked_suits, target.skipped = source.locked_suits, source.skipped
    target.following_strengths, target.following_ranks = source.following_strengths, source.following_ranks
    target.clearing_cards, target.opening, target.flipped = source.clearing_cards, source.opening, source.flipped
    target.row, target.interrupted, target.declined = source.row, source.interrupted, source.declined


@not_inlined
def advance(rules: CoreRules, table: TableState, play: Play, called: bool, offers_jump: bool) -> None:
    """Make a move in a sampled round. `offers_jump` needs every hand on this table to be sampled or known."""
    tricks.make_move(rules, table, play, called)
    if offers_jump and table.playing:
        tricks.offer_jump(rules, table)


@not_inlined
def list_hidden(rules: CoreRules, table: TableState, memory: Memory, hidden: Hidden, observer: int) -> None:
    unseen = unseen_by(rules, table, observer)
    hidden.observer, hidden.known, hidden.loose, hidden.has_penalties = observer, 0, 0, 0
    for seat in range(rules.players):
        hidden.room[seat] = 0 if seat == observer else table.size[seat]
        for at in range(seat * PER_SEAT, (seat + 1) * PER_SEAT if hidden.room[seat] else 0):
            hidden.has_penalties |= memory.penalties[at]
    for card in range(CARD_KINDS):
        copies = unseen.jokers if card == JOKER else (unseen.cards >> card & 1) + (unseen.twins >> card & 1)
        for seat in range(rules.players):
            for _ in range(0 if seat == observer else known_copies(memory, observer, seat, card)):
                hidden.known_cards[hidden.known], hidden.holders[hidden.known] = card, seat
                hidden.known += 1
                hidden.room[seat] -= 1
                copies -= 1
        for _ in range(copies):
            hidden.deck[hidden.loose] = card
            hidden.loose += 1


@not_inlined
def imagine_hands(rules: CoreRules, memory: Memory, hidden: Hidden, world: TableState) -> None:
    """Deal every hand of `world` but the observer's. Loose cards that are left over count as not dealt."""
    for seat in range(rules.players):
        if seat != hidden.observer:
            dealing.empty_hand(world, seat)
    shuffle(world, hidden.deck, hidden.loose)
    left = deal_constrained_cards(rules, memory, hidden, world)
    if left < hidden.loose:
        shuffle(world, hidden.deck, left)
    # What an uprising has shown stays where it is.
    movable = hidden.loose if ceiling_of_partner(memory, hidden) < NO_CEILING else left
    for seat in range(rules.players):
        while world.size[seat] < hidden.room[seat]:
            left -= 1
            hidden.dealt_to[left] = seat
            dealing.add_card(world, seat, hidden.deck[left])
    for position in range(left):
        hidden.dealt_to[position] = NOBODY
    if hidden.has_penalties:
        apply_penalties(rules, memory, hidden, world, movable)
    for pair in range(min(dealing.PAIRS, rules.players // 2)):
        imagine_exchange(rules, memory, world, hidden.observer, pair)
    for number in range(hidden.known):
        dealing.add_card(world, hidden.holders[number], hidden.known_cards[number])


def ceiling_of_partner(memory: Memory, hidden: Hidden) -> int:
    partner = memory.partner[hidden.observer]
    return NO_CEILING if partner == NOBODY else memory.ceiling[partner]


@not_inlined
def apply_penalties(rules: CoreRules, memory: Memory, hidden: Hidden, world: TableState, movable: int) -> None:
    """Weight the deal by `inference`, with Metropolis sampling: swap loose cards, and accept by the odds."""
    for seat in range(rules.players):
        hidden.tally[seat] = rank_tally(world.held[seat], world.twins[seat], world.jokers[seat])
    for number in range(hidden.known):
        hidden.tally[hidden.holders[number]] += 1 << (hidden.known_cards[number] & ~3)
    partner, ceiling = memory.partner[hidden.observer], ceiling_of_partner(memory, hidden)
    for _ in range(SWAPS_PER_CARD * movable):
        word = next_word(world)
        here, there = (word >> 20) * movable >> 12, (word >> 8 & 4095) * movable >> 12
        one, other, card, swap = hidden.dealt_to[here], hidden.dealt_to[there], hidden.deck[here], hidden.deck[there]
        if one == other:
            continue
        added = added_penalty(memory, hidden, one, card, swap) + added_penalty(memory, hidden, other, swap, card)
        if added > 0 and word & 255 >= 256 >> added:
            continue
        if partner in (one, other) and dealing.gift_strength(rules, swap if one == partner else card) > ceiling:
            continue
        hidden.deck[here], hidden.deck[there] = swap, card
        replace_card(hidden, world, one, card, swap)
        replace_card(hidden, world, other, swap, card)


def added_penalty(memory: Memory, hidden: Hidden, seat: int, lost: int, got: int) -> int:
    if seat == NOBODY or lost >> 2 == got >> 2:
        return 0
    fewer, more = count_of(hidden.tally[seat], lost >> 2), count_of(hidden.tally[seat], got >> 2)
    before = penalty(memory.penalties, seat, lost >> 2, fewer) + penalty(memory.penalties, seat, got >> 2, more)
    return (
        penalty(memory.penalties, seat, lost >> 2, fewer - 1)
        + penalty(memory.penalties, seat, got >> 2, more + 1)
        - before
    )


def replace_card(hidden: Hidden, world: TableState, seat: int, lost: int, got: int) -> None:
    if seat != NOBODY:
        dealing.remove_card(world, seat, lost)
        dealing.add_card(world, seat, got)
        hidden.tally[seat] += (1 << (got & ~3)) - (1 << (lost & ~3))


def deal_constrained_cards(rules: CoreRules, memory: Memory, hidden: Hidden, world: TableState) -> int:
    """First deal to the seat whose hand is constrained by the exchange or an uprising. Returns the cards left."""
    partner = memory.partner[hidden.observer]
    if ceiling_of_partner(memory, hidden) < NO_CEILING:
        return deal_some(rules, hidden, world, partner, hidden.room[partner], ~0, memory.ceiling[partner])
    beggar = dealing.lower_seat(rules, world, 0)
    if not memory.uprising or beggar == hidden.observer:
        return hidden.loose
    jokers = still_hidden(memory, hidden, beggar, JOKER_RANK, dealing.UPRISING_JOKERS)
    highest = still_hidden(memory, hidden, beggar, HIGHEST, dealing.UPRISING_HIGHEST)
    if jokers <= highest:
        return deal_some(rules, hidden, world, beggar, jokers, JOKERS, NO_CEILING)
    return deal_some(rules, hidden, world, beggar, highest, of_rank(HIGHEST), NO_CEILING)


@not_inlined
def still_hidden(memory: Memory, hidden: Hidden, seat: int, rank: int, dealt: int) -> int:
    """How many loose cards of a rank a seat holds if it was dealt so many; `MAX_CARDS` if that cannot be."""
    missing = dealt - played_from(memory, seat, rank, rank)
    for number in range(hidden.known):
        missing -= hidden.holders[number] == seat and hidden.known_cards[number] >> 2 == rank
    loose = 0
    for number in range(hidden.loose):
        loose += hidden.deck[number] >> 2 == rank
    return max(missing, 0) if missing <= min(loose, hidden.room[seat]) else MAX_CARDS


@not_inlined
def deal_some(rules: CoreRules, hidden: Hidden, world: TableState, seat: int, count: int, among: int, top: int) -> int:
    """Give a seat the first `count` loose cards `among` these that are no stronger than `top`. Gives the cards left."""
    left = hidden.loose
    for position in range(hidden.loose - 1, -1, -1):
        card = hidden.deck[position]
        fits = among >> card & 1 != 0 and dealing.gift_strength(rules, card) <= top
        if fits and world.size[seat] < min(count, hidden.room[seat]):
            left -= 1
            hidden.deck[position], hidden.deck[left] = hidden.deck[left], card
            hidden.dealt_to[left] = seat
            dealing.add_card(world, seat, card)
    return left


@not_inlined
def imagine_exchange(rules: CoreRules, memory: Memory, world: TableState, observer: int, pair: int) -> None:
    """Apply the exchange of two other players, unless high cards played since then account for the gift."""
    upper, lower = dealing.upper_seat(world, pair), dealing.lower_seat(rules, world, pair)
    if observer in (upper, lower) or world.size[upper] == 0 or world.size[lower] == 0:
        return
    for swapped in range(memory.given[lower]):
        high, low = dealing.highest_card(rules, world, lower), dealing.lowest_card(rules, world, upper)
        if high <= low or swapped + played_from(memory, upper, high >> 2, JOKER_RANK) >= memory.given[lower]:
            return
        dealing.hand_over(world, lower, upper, high)
        dealing.hand_over(world, upper, lower, low)
