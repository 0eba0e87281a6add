"""What one play is worth to `careful`, in the points of `weights`. A pass is worth 0."""

from kaarttafel.president.bots import card_counting, hand_plan, weights
from kaarttafel.president.bots.card_counting import SURE, part
from kaarttafel.president.bots.hand_plan import HandPlan, count_straights, weigh_change
from kaarttafel.president.rulebook import bits, order, plays, tricks
from kaarttafel.president.rulebook.bits import ALL_CARDS, at_least
from kaarttafel.president.rulebook.state import CoreRules, Play, TableState

GO_OUT = 100_000
FOUL = -20_000
# A rival with this few cards may be out in a turn or two.
SHORT_HAND = 3
# The plays of a hand beyond this many no longer change what following is worth.
MANY_PLAYS = 8


def chance_to_hold(rules: CoreRules, table: TableState, plan: HandPlan, play: Play) -> int:
    """The chance that this play, made now, wins the trick."""
    if tricks.ending_effects(rules, table, play):
        return SURE
    rivals = plan.answering
    if plays.skips(rules, table, play):
        rivals = card_counting.rivals_among(table, plan.unseen, tricks.seats_to_answer(table, True), plan.passed)
    is_reversed, suits = plays.order_after(rules, table, play), tricks.suits_to_answer(rules, table, play)
    threat = card_counting.following_threat(rules, is_reversed, plan.unseen, rivals, play, suits)
    threat += card_counting.overriding_threat(rules, is_reversed, plan.unseen, rivals, play)
    threat += card_counting.jump_threat(rules, plan.unseen, play.rank, plays.row_after(rules, table, play))
    return card_counting.hold_chance(threat, rivals)


def burden_removed(rules: CoreRules, table: TableState, plan: HandPlan, play: Play) -> tuple[int, int, int]:
    """How much of the hand's burden a play takes away, and how many losers and planned plays it leaves."""
    cards, twins = tricks.left_after(table, table.turn, play)
    straights = hand_plan.three_up(
        hand_plan.straight_starts(plan.straights & (~play.cards if play.straight else cards))
    )
    sets = bits.rank_tally(cards & ~plan.trumps, twins & ~plan.trumps, 0) - bits.count_per_rank(straights)
    # Only the ranks that change need weighing, and a revolution changes them all.
    turns = int(plays.is_revolution(rules, play))
    changed = ALL_CARDS if turns else bits.whole_ranks(sets ^ plan.sets)
    relief, losers_gone = weigh_change(rules, table, plan, plan.sets & changed, sets & changed, turns)
    straights_gone = count_straights(plan.straights) - count_straights(straights)
    relief += weights.STRAIGHT * straights_gone + weights.REVOLT * turns
    relief -= weights.JOKER * play.jokers + weights.WILD_JOKER * plays.wild_joker_count(rules, play.jokers)
    relief -= weights.TRUMP * (play.cards & plan.trumps).bit_count()
    plays_left = at_least(sets, 1).bit_count() + count_straights(straights)
    return relief, plan.losers - losers_gone - straights_gone, plays_left


def leaves_only_foul_cards(rules: CoreRules, table: TableState, play: Play) -> bool:
    foul = plays.foul_cards(rules, tricks.lasting_order(table) ^ plays.is_revolution(rules, play))
    return foul != 0 and tricks.left_after(table, table.turn, play)[0] & ~foul == 0


def foul_worth(rules: CoreRules, table: TableState, play: Play, plays_left: int) -> int:
    """Rewards shedding the cards on which one may not go out, while other cards remain to finish on."""
    if leaves_only_foul_cards(rules, table, play):
        return FOUL
    return weights.SHED_FOUL_CARD if plays_left <= SHORT_HAND and plays.is_foul_finish(rules, table, play) else 0


def lead_worth(rules: CoreRules, table: TableState, plan: HandPlan, play: Play, hold: int) -> int:
    worth = part(weights.LEAD_HOLDS, hold) + weights.LEAD_PER_CARD * play.size
    if not play.straight:
        stands = card_counting.height(rules, plan.is_reversed, plan.unseen, play)
        worth -= part(weights.LEAD_HEIGHT, stands)
        if plan.rivals.fewest == 1 == play.size:
            worth -= part(weights.LET_OUT_LOW, SURE - stands)
        same_size = at_least(plan.sets, play.size) & ~at_least(plan.sets, play.size + 1)
        if (
            same_size
            & ~order.easing_cards(rules)
            & order.ranks_above(rules, plan.is_reversed, play)
            & ~bits.of_rank(play.rank)
        ):
            worth += weights.WIN_BACK
    return worth - part(weights.LET_OUT, SURE - hold) if plan.rivals.fewest == play.size else worth


def follow_worth(rules: CoreRules, table: TableState, plan: HandPlan, play: Play, hold: int, plays_left: int) -> int:
    worth = weights.FOLLOW + part(weights.TAKE_LEAD, hold)
    worth += (weights.FOLLOW_PER_PLAY + part(weights.TAKE_LEAD_PER_PLAY, hold)) * min(plays_left, MANY_PLAYS) // 4
    if plan.rivals.fewest <= SHORT_HAND:
        worth += weights.FOLLOW_IN_A_HURRY
    if tricks.pass_locks_out(rules):
        worth += weights.FOLLOW_OR_LOCKED_OUT
    if table.size[table.turn] - play.size <= SHORT_HAND:
        worth += weights.FOLLOW_SHORT_HAND
    if table.playing.bit_count() == 2:
        worth += weights.FOLLOW_HEADS_UP
    if 0 < table.size[table.owner] <= SHORT_HAND:
        worth += weights.BLOCK
    if plays.skips(rules, table, play):
        worth += weights.SKIP
    return worth


def easing_worth(rules: CoreRules, table: TableState, plan: HandPlan, play: Play) -> int:
    """The cost of a play that lets weaker cards follow: it helps the others, and seldom wins the lead."""
    following = order.following_ranks(rules, plays.order_after(rules, table, play), play)
    weaker = following & ~order.ranks_above(rules, plan.is_reversed, play) & ~bits.of_rank(play.rank)
    theirs = part(card_counting.count_unseen(plan.unseen, weaker), plan.unseen.per_card)
    return -part(weights.EASES, theirs) - weights.EASES_PER_WEAK_SET * min(
        (at_least(plan.sets, play.size) & weaker).bit_count(), 4
    )


def play_worth(rules: CoreRules, table: TableState, plan: HandPlan, play: Play, hold: int) -> int:
    if play.size == table.size[table.turn]:
        return 2 * FOUL if plays.is_foul_finish(rules, table, play) else GO_OUT
    worth, losers, plays_left = burden_removed(rules, table, plan, play)
    # With the lead and one loser at most, the winners go first and the loser last.
    if losers <= 2:
        worth += part(weights.RUN_OUT if losers <= 1 else weights.NEARLY_RUN_OUT, hold)
    if plays.foul_cards(rules, table.reversed):
        worth += foul_worth(rules, table, play, plays_left)
    if order.is_set_of(order.easing_cards(rules), play) and hold != SURE and table.playing.bit_count() > 2:
        worth += easing_worth(rules, table, plan, play)
    if table.pile_size:
        return worth + follow_worth(rules, table, plan, play, hold, plays_left)
    return worth + lead_worth(rules, table, plan, play, hold)
