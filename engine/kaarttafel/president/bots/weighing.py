"""What one play is worth to `careful`, in the points of `weights`. A pass is worth 0."""

from kaarttafel.president.bots import weights
from kaarttafel.president.bots.counting import SURE, at_least, height, hold_chance, part, rank_tally, stronger_ranks
from kaarttafel.president.bots.planning import (
    Plan,
    count_straights,
    left_after,
    straight_starts,
    three_up,
    weigh_sets,
    whole_ranks,
)
from kaarttafel.president.rulebook import plays, tricks
from kaarttafel.president.rulebook.bits import ALL_CARDS, ALL_CLUBS, count_per_rank, of_rank
from kaarttafel.president.rulebook.state import EQUAL_SKIPS, CoreRules, Play, Table

GO_OUT = 100_000
FOUL = -20_000
# A rival with this few cards may be out in a turn or two.
SHORT_HAND = 3
# The plays of a hand beyond this many no longer change what following is worth.
MANY_PLAYS = 8


def is_revolution(rules: CoreRules, play: Play) -> bool:
    return rules.revolution != 0 and plays.is_four_or_more(play)


def suits_of_tally(tally: int, count: int) -> int:
    """The suits that a suit tally has more than `count` times, as four bits."""
    suits = 0
    for suit in range(4):
        suits |= (tally >> 8 * suit & 255 > count) << suit
    return suits


def suits_to_answer(rules: CoreRules, table: Table, play: Play) -> int:
    """The cards whose suit lets them answer this play. A larger set may bring in any suit."""
    if not rules.suit_lock or table.pile_size == 0 or rules.more_cards:
        return ALL_CARDS
    if table.locked_suits:
        return suits_of_tally(table.locked_suits, 0) * ALL_CLUBS
    suits = suits_of_tally(table.pile_suits, 0) * ALL_CLUBS
    return suits if play.cards & ~suits == 0 and tricks.starts_lock(table, play) else ALL_CARDS


def chance_to_hold(rules: CoreRules, table: Table, plan: Plan, play: Play) -> int:
    """The chance that this play, made now, wins the trick."""
    if tricks.ending_effects(rules, table, play):
        return SURE
    turns = int(is_revolution(rules, play))
    table.reversed ^= turns
    hold = hold_chance(rules, table, plan.unseen, plan.answering, play, suits_to_answer(rules, table, play))
    table.reversed ^= turns
    return hold


def lighten(rules: CoreRules, table: Table, plan: Plan, play: Play) -> tuple[int, int, int]:
    """How much of the hand's burden a play takes away, and how many losers and planned plays it leaves."""
    cards, twins = left_after(table, play)
    straights = three_up(straight_starts(plan.straights & (~play.cards if play.straight else cards)))
    sets = rank_tally(cards, twins) - count_per_rank(straights)
    # Only the ranks that change need weighing, and a revolution changes them all.
    turns = int(is_revolution(rules, play))
    changed = ALL_CARDS if turns else whole_ranks(sets ^ plan.sets)
    burden, losers = weigh_sets(rules, table, plan.unseen, plan.rivals, plan.sets & changed)
    table.reversed ^= turns
    burden_left, losers_left = weigh_sets(rules, table, plan.unseen, plan.rivals, sets & changed)
    table.reversed ^= turns
    straights_gone = count_straights(plan.straights) - count_straights(straights)
    relief = burden - burden_left + weights.STRAIGHT * straights_gone + weights.REVOLT * turns
    relief -= play.jokers * (weights.JOKER + (weights.WILD_JOKER if rules.wild_jokers else 0))
    plays_left = at_least(sets, 1).bit_count() + count_straights(straights)
    return relief, plan.losers - losers + losers_left - straights_gone, plays_left


def leaves_only_foul_cards(rules: CoreRules, table: Table, play: Play) -> bool:
    turns = int(is_revolution(rules, play))
    table.reversed ^= turns
    fair_cards = left_after(table, play)[0] & ~of_rank(plays.top_rank(table))
    table.reversed ^= turns
    return fair_cards == 0


def foul_worth(rules: CoreRules, table: Table, play: Play, plays_left: int) -> int:
    """Cards on which one may not go out have to go while there is still something else to finish on."""
    if leaves_only_foul_cards(rules, table, play):
        return FOUL
    return weights.SHED_FOUL_CARD if plays_left <= SHORT_HAND and plays.is_foul_finish(rules, table, play) else 0


def lead_worth(table: Table, plan: Plan, play: Play, hold: int) -> int:
    worth = part(weights.LEAD_HOLDS, hold) + weights.LEAD_PER_CARD * play.size
    if not play.straight:
        stands = height(table, plan.unseen, play.rank)
        worth -= part(weights.LEAD_HEIGHT, stands)
        if plan.rivals.fewest == 1 == play.size:
            worth -= part(weights.LET_OUT_LOW, SURE - stands)
        same_size = at_least(plan.sets, play.size) & ~at_least(plan.sets, play.size + 1)
        if same_size & stronger_ranks(table, play.rank):
            worth += weights.WIN_BACK
    return worth - part(weights.LET_OUT, SURE - hold) if plan.rivals.fewest == play.size else worth


def follow_worth(rules: CoreRules, table: Table, plan: Plan, play: Play, hold: int, plays_left: int) -> int:
    worth = weights.FOLLOW + part(weights.TAKE_LEAD, hold)
    worth += (weights.FOLLOW_PER_PLAY + part(weights.TAKE_LEAD_PER_PLAY, hold)) * min(plays_left, MANY_PLAYS) // 4
    if plan.rivals.fewest <= SHORT_HAND:
        worth += weights.FOLLOW_IN_A_HURRY
    if rules.pass_once:
        worth += weights.FOLLOW_OR_LOCKED_OUT
    if table.size[table.turn] - play.size <= SHORT_HAND:
        worth += weights.FOLLOW_SHORT_HAND
    if table.playing.bit_count() == 2:
        worth += weights.FOLLOW_HEADS_UP
    if 0 < table.size[table.owner] <= SHORT_HAND:
        worth += weights.BLOCK
    if rules.equal == EQUAL_SKIPS and plays.is_equal(rules, table, play):
        worth += weights.SKIP
    return worth


def play_worth(rules: CoreRules, table: Table, plan: Plan, play: Play, hold: int) -> int:
    if play.size == table.size[table.turn]:
        return 2 * FOUL if plays.is_foul_finish(rules, table, play) else GO_OUT
    worth, losers, plays_left = lighten(rules, table, plan, play)
    # With the lead and one loser at most, the winners go first and the loser last.
    if losers <= 2:
        worth += part(weights.RUN_OUT if losers <= 1 else weights.NEARLY_RUN_OUT, hold)
    if rules.no_finish_on_two:
        worth += foul_worth(rules, table, play, plays_left)
    if table.pile_size:
        return worth + follow_worth(rules, table, plan, play, hold, plays_left)
    return worth + lead_worth(table, plan, play, hold)
