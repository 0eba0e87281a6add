"""What can happen under a set of rules, such as whether the order can turn.

The answers come from trying plays on the rulebook, never from the name of an option, so they hold for a new rule too.
Code outside the rulebook asks here. This module is not compiled.
"""

from collections.abc import Iterator
from functools import lru_cache

from kaarttafel.president.rulebook import dealing, listing, plays, tricks
from kaarttafel.president.rulebook.bits import ALL_CARDS, HEARTS, JOKER, JOKER_RANK, of_rank, of_ranks, of_suit
from kaarttafel.president.rulebook.state import MAX_CARDS, PASS, CoreRules, Play, TableState

# The suits of a sample set, by its size. Hearts come first, because no rule singles out a lone heart.
_SUITS = (0, 0b0100, 0b0110, 0b1110, 0b1111)
_ONE_TOO_MANY = 5


def set_of(rank: int, size: int = 1) -> Play:
    """A set without wild cards."""
    if rank == JOKER_RANK:
        return plays.make_play(0, 0, size, rank, 0)
    return plays.make_play(_SUITS[min(size, 4)] << 4 * rank, _SUITS[max(size - 4, 0)] << 4 * rank, 0, rank, 0)


def combinations(rules: CoreRules, rank: int) -> list[Play]:
    """A play of each allowed shape with this rank: sets of each size, sets with a wild card, and straights from it."""
    samples = [set_of(rank, size) for size in range(1, _ONE_TOO_MANY + 1)]
    if rank != JOKER_RANK:
        wild = plays.wild_cards(rules, rank) & of_suit(HEARTS)
        samples += [plays.make_play(set_of(rank).cards | wild, 0, jokers, rank, 0) for jokers in (0, 1)]
        runs = (of_ranks(rank, size) & of_suit(HEARTS) for size in range(2, JOKER_RANK - rank + 1))
        samples += [plays.make_play(run, 0, 0, rank, 1) for run in runs]
    return [play for play in dict.fromkeys(samples) if plays.allows(plays.judge_combination(rules, play))]


@lru_cache(maxsize=256)
def leads(rules: CoreRules) -> tuple[Play, ...]:
    """The `combinations` of every rank, as far as the pack has the cards for them."""
    found = (play for rank in range(rules.lowest_rank, JOKER_RANK + 1) for play in combinations(rules, rank))
    return tuple(play for play in found if play.jokers <= rules.jokers and (rules.decks > 1 or not play.twins))


def table_after(rules: CoreRules, *moves: Play, is_reversed: int = 0) -> TableState:
    """A trick that seat 0 leads, after these moves. The hands hold no cards, but never run out."""
    table = TableState()
    tricks.begin_play(rules, table, 0)
    table.reversed = is_reversed
    table.size[:] = [MAX_CARDS] * len(table.size)
    for move in moves:
        tricks.make_move(rules, table, move, True)
    return table


def piles(rules: CoreRules, is_reversed: int = 0) -> Iterator[TableState]:
    """For each rank, the table after one card of it is led, unless that ends the trick."""
    singles = (set_of(rank) for rank in range(rules.lowest_rank, JOKER_RANK))
    tables = (table_after(rules, play, is_reversed=is_reversed) for play in singles)
    return (table for table in tables if table.pile_size)


@lru_cache(maxsize=256)
def revolutions(rules: CoreRules) -> tuple[Play, ...]:
    """The `leads` that reverse the order beyond their own trick."""
    return tuple(play for play in leads(rules) if plays.is_revolution(rules, play))


def can_revolt(rules: CoreRules) -> bool:
    """Whether a trick can begin in the reversed order."""
    return bool(revolutions(rules))


@lru_cache(maxsize=256)
def can_flip(rules: CoreRules) -> bool:
    """Whether the order can be reversed for the rest of one trick."""
    return any(table.flipped for table in piles(rules))


def orders(rules: CoreRules) -> tuple[int, ...]:
    """The values that `TableState.reversed` can have."""
    return (0, 1) if can_revolt(rules) or can_flip(rules) else (0,)


def always_ends_trick(rules: CoreRules, play: Play) -> bool:
    """Whether this play ends the trick at once, in whichever order can hold."""
    return all(tricks.ending_effects(rules, table_after(rules, is_reversed=turned), play) for turned in orders(rules))


def always_clears(rules: CoreRules, rank: int) -> bool:
    """Whether any set of this rank goes on a pile that it does not follow, in whichever order can hold."""
    return all(of_rank(rank) & ~plays.clearing_cards(rules, turned, PASS) == 0 for turned in orders(rules))


def has_play_for_any_pile(rules: CoreRules) -> bool:
    """Whether some play goes on a pile whatever its shape and rank."""
    return plays.clearing_cards(rules, 0, PASS) != 0 or any(plays.is_bomb(rules, play) for play in leads(rules))


def has_wild_cards(rules: CoreRules) -> bool:
    return plays.count_wilds(rules, dealing.pack_cards(rules), 0, rules.jokers) > 0


@lru_cache(maxsize=256)
def can_lock_suits(rules: CoreRules) -> bool:
    singles = (set_of(table.pile_rank) for table in piles(rules))
    return any(table_after(rules, play, play).locked_suits for play in singles)


@lru_cache(maxsize=256)
def can_jump_in(rules: CoreRules) -> bool:
    return any(plays.jump_size(rules, table.row) for table in piles(rules))


@lru_cache(maxsize=256)
def has_one_turn_each(rules: CoreRules) -> bool:
    """Whether a player who has played gets no more turns in that trick."""
    return any(table.locked_out >> table.owner & 1 for table in piles(rules))


def can_play_after_passing(rules: CoreRules) -> bool:
    """Whether a player who has passed can get another turn in that trick."""
    for table in piles(rules):
        seat = table.turn
        tricks.make_move(rules, table, PASS, True)
        if table.pile_size and not table.locked_out >> seat & 1:
            return True
    return False


@lru_cache(maxsize=256)
def can_forbid_passing(rules: CoreRules) -> bool:
    """Whether it depends on the hand if a player may pass on a pile."""
    for table in piles(rules):
        table.held[table.turn] = dealing.pack_cards(rules)
        if not listing.may_pass(rules, table):
            return True
    return False


def has_calls(rules: CoreRules) -> bool:
    """Whether a play that leaves one card has to be called."""
    return plays.must_call(rules, TableState(size=[2]), 0, set_of(rules.lowest_rank))


def required_opening(rules: CoreRules) -> int:
    """The card that the first play of a match must hold if anyone has it, as a mask; or 0."""
    table = TableState(turn=0, held=[ALL_CARDS])
    dealing.demand_opening(rules, table, rules.opening_card)
    return table.opening


def highest_gift(rules: CoreRules) -> int:
    """The card of the pack that is the first to be given away in the exchange."""
    table = TableState(held=[dealing.pack_cards(rules)], jokers=[rules.jokers])
    return min(dealing.highest_card(rules, table, 0), JOKER)
