"""Inference from passes and plays: a hand with which a sensible player would have acted otherwise is less likely.

A penalty applies to a seat holding exactly so many cards of a rank, and each point halves the odds of that. The
penalties are lower than `careful`'s own play would justify, to allow for people who hold cards back.
"""

from kaarttafel.inlining import not_inlined
from kaarttafel.president.rulebook import bits, order, plays
from kaarttafel.president.rulebook.bits import JOKER_RANK
from kaarttafel.president.rulebook.state import NOBODY, CoreRules, Play, TableState

# Larger sets than this get no penalty.
MOST = 3
PER_SEAT = (JOKER_RANK + 1) * (MOST + 1)
# The penalties for a set that fitted and was not played, one weaker than the lead, and the rest of a split set.
PASSED_OVER, NOT_LED, SPLIT = 4, 2, 3
# So many of the highest ranks are often held back: as singles, and as larger sets.
HELD_BACK_SINGLES, HELD_BACK_SETS = 1, 3


def slot(seat: int, rank: int, count: int) -> int:
    return seat * PER_SEAT + rank * (MOST + 1) + count


def penalty(penalties: list[int], seat: int, rank: int, count: int) -> int:
    return penalties[slot(seat, rank, count)] if count <= MOST else 0


@not_inlined
def note_move(rules: CoreRules, table: TableState, penalties: list[int], seat: int, play: Play) -> None:
    """Call this before the move is made. It reads only what all can see."""
    size, top = table.pile_size or play.size, order.top_rank(rules, table.reversed)
    if not (play.straight or table.locked_suits or (table.pile_size and table.pile_straight)) and size <= MOST:
        for rank in range(JOKER_RANK):
            is_cheap = abs(top - rank) >= (HELD_BACK_SINGLES if size == 1 else HELD_BACK_SETS) and not is_trump(
                rules, rank
            )
            fits = table.pile_size == 0 or table.following_ranks & bits.of_rank(rank) != 0
            is_weaker = play.size == 0 or play.rank == JOKER_RANK or abs(top - rank) > abs(top - play.rank)
            if is_cheap and fits and is_weaker and table.interrupted == NOBODY:
                at = slot(seat, rank, size)
                penalties[at] = max(penalties[at], PASSED_OVER if table.pile_size else NOT_LED)
    for rank in range(JOKER_RANK):
        if play.cards & bits.of_rank(rank):
            is_split = rank == play.rank != top and not play.straight and not is_trump(rules, rank)
            for count in range(1, MOST + 1):
                penalties[slot(seat, rank, count)] = SPLIT if is_split else 0


def is_trump(rules: CoreRules, rank: int) -> bool:
    """Players hold such cards back and play them one at a time, so a pass or a split says nothing about them."""
    return bits.of_rank(rank) & ~plays.trump_cards(rules) == 0
