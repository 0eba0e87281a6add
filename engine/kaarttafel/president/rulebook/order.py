"""The strength of a play, and the ranks that may follow it. All comparing of cards happens here.

A strength is a position in the normal order. A mask of strengths has one bit for each position.
"""

from kaarttafel.president.rulebook import bits
from kaarttafel.president.rulebook.bits import ALL_CARDS, HIGHEST, JOKER_RANK, of_rank
from kaarttafel.president.rulebook.core import ABOVE_JOKER_STRENGTH, HIGHEST_STRENGTH, JOKER_STRENGTH
from kaarttafel.president.rulebook.state import CoreRules, Play

BEST_TWO_STRENGTH = HIGHEST_STRENGTH + 2
ALL_STRENGTHS = (2 << ABOVE_JOKER_STRENGTH) - 1
# Every rank but the highest has one strength, whatever the rules.
PLAIN_STRENGTHS = bits.EACH_RANK & ~of_rank(HIGHEST)


def top_rank(rules: CoreRules, is_reversed: int) -> int:
    return rules.lowest_rank if is_reversed else HIGHEST


def strength(rules: CoreRules, play: Play) -> int:
    if play.rank != HIGHEST:
        return 4 * play.rank
    return rules.highest_strength + (2 if play.cards & rules.best_two else 1 if play.cards & rules.second_two else 0)


def twos_beat_jokers(rules: CoreRules, is_reversed: int) -> bool:
    return rules.highest_strength == ABOVE_JOKER_STRENGTH and is_reversed == 0


def in_order(is_reversed: int, normal_strength: int) -> int:
    """A strength in the order that holds. A reversed order leaves the jokers on top."""
    return BEST_TWO_STRENGTH - normal_strength if is_reversed and normal_strength != JOKER_STRENGTH else normal_strength


def strengths_above(is_reversed: int, normal_strength: int) -> int:
    if not is_reversed:
        return ALL_STRENGTHS & (-2 << normal_strength)
    return 0 if normal_strength == JOKER_STRENGTH else ((1 << normal_strength) - 1) | 1 << JOKER_STRENGTH


def is_set_of(cards: int, play: Play) -> bool:
    """Whether a play is a set of a rank in a mask, such as the rank that has some power."""
    return cards & of_rank(play.rank) != 0 and not play.straight


def following_strengths(rules: CoreRules, is_reversed: int, pile: Play) -> int:
    """The strengths that may follow a pile in its own shape. `is_reversed` is the order after the pile is laid."""
    level = strength(rules, pile)
    following = strengths_above(is_reversed, level)
    if is_set_of(rules.lower_cards, pile):
        following ^= ALL_STRENGTHS ^ 1 << level
    return following | (1 << level if rules.equal and not pile.straight else 0)


def easing_cards(rules: CoreRules) -> int:
    """The ranks that weaker cards may follow."""
    return rules.lower_cards | rules.flip_cards


def ranks_of(rules: CoreRules, strengths: int) -> int:
    """All cards of each rank that can have one of these strengths, and `bits.JOKERS` if jokers do."""
    return 15 * (strengths & PLAIN_STRENGTHS) | (of_rank(HIGHEST) if strengths & rules.highest_strengths else 0)


def following_ranks(rules: CoreRules, is_reversed: int, pile: Play) -> int:
    """The ranks of the sets that may follow a set, or from which a straight may follow a straight."""
    return ranks_of(rules, following_strengths(rules, is_reversed, pile))


def ranks_above(rules: CoreRules, is_reversed: int, play: Play) -> int:
    """The ranks that are higher than a play. Under `lower_rank` these are not the ones that may follow it."""
    return ranks_of(rules, strengths_above(is_reversed, strength(rules, play)))


def weakest_rank(rules: CoreRules, is_reversed: int, ranks: int) -> int:
    """The weakest of the ranks that have a bit in a mask."""
    cards = ranks & ALL_CARDS
    if cards == 0 or (twos_beat_jokers(rules, is_reversed) and ranks != cards and cards & ~of_rank(HIGHEST) == 0):
        return JOKER_RANK
    return (bits.highest_bit(cards) if is_reversed else bits.lowest_bit(cards)) >> 2
