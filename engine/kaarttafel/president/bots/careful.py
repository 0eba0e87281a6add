"""The bot `careful`: generates a few sensible plays, scores them, and makes the best.

It never lists all plays. For each rank it tries the sizes that make sense, with the cards that it can best spare.
"""

from typing import NamedTuple

from kaarttafel.inlining import not_inlined
from kaarttafel.president.bots import weights
from kaarttafel.president.bots.card_counting import SURE
from kaarttafel.president.bots.hand_plan import HandPlan, make_plan, plan_straights, straight_starts
from kaarttafel.president.bots.play_value import chance_to_hold, play_worth
from kaarttafel.president.rulebook import bits, dealing, listing, order, plays, tricks
from kaarttafel.president.rulebook.bits import ALL_CARDS, JOKER, JOKER_RANK, at_least, count_cards, lowest_bit, of_rank
from kaarttafel.president.rulebook.core import HIGHEST_STRENGTH
from kaarttafel.president.rulebook.state import PASS, CoreRules, Play, TableState

# The breadth of a search: the usual plays; also those that split a set or spend wild cards; or, of those, only the
# plays that cannot be beaten or that go out.
USUAL, WIDE, UNBEATABLE = 0, 1, 2

# A hand is calm, and needs no endgame tactics yet, with this many losers while every rival holds this many cards.
CALM_LOSERS = 3
CALM_HAND = 3

# A choice's merit is its worth, with a tie-break in the low bits that no two choices share.
TIE_BITS = 14
ANY_MERIT = 1 << 40
NO_MERIT = -ANY_MERIT


class Choice(NamedTuple):
    play: Play
    merit: int


class ChoiceSearch(NamedTuple):
    """The parameters of a search for the best choice whose merit is below `ceiling`."""

    plan: HandPlan
    breadth: int
    ceiling: int


def careful_play(rules: CoreRules, table: TableState) -> Play:
    return next_choice(rules, table, USUAL, ANY_MERIT).play


@not_inlined
def next_choice(rules: CoreRules, table: TableState, breadth: int, ceiling: int) -> Choice:
    """The best choice with a merit below `ceiling`. Pass its merit to get the next, until `NO_MERIT`."""
    best = Choice(PASS, NO_MERIT)
    ranks = plays.playable_ranks(rules, table)
    starts = straights_to_try(rules, table, breadth)
    if ranks or starts:
        best = best_play(rules, table, breadth, ceiling, ranks, starts)
    if breadth == UNBEATABLE:
        return best
    if best.merit <= 0 < ceiling and listing.may_pass(rules, table):
        return Choice(PASS, 0)
    if best.merit == NO_MERIT and ceiling == ANY_MERIT:
        # It must play, and none of its candidates is legal.
        return Choice(listing.next_play(rules, table, PASS), NO_MERIT + 1)
    return best


def best_play(rules: CoreRules, table: TableState, breadth: int, ceiling: int, ranks: int, starts: int) -> Choice:
    best = Choice(PASS, NO_MERIT)
    search = ChoiceSearch(make_plan(rules, table), breadth, ceiling)
    if breadth == USUAL and ranks and not table.opening:
        ranks = obvious_ranks(rules, table, search.plan, ranks)
        starts &= obvious_starts(table, search.plan)
    while ranks:
        rank = lowest_bit(ranks) >> 2
        best = try_sets(rules, table, search, best, rank)
        ranks &= ~of_rank(rank)
    while starts:
        best = try_straights(rules, table, search, best, lowest_bit(starts))
        starts &= starts - 1
    return best


def better_choice(
    rules: CoreRules, table: TableState, search: ChoiceSearch, best: Choice, play: Play, variant: int
) -> Choice:
    """The better of the best choice so far and this play, if the rulebook allows it."""
    if not plays.is_legal(rules, table, play):
        return best
    hold = chance_to_hold(rules, table, search.plan, play)
    if search.breadth == UNBEATABLE and hold != SURE and play.size < table.size[table.turn]:
        return best
    worth = play_worth(rules, table, search.plan, play, hold)
    weakness = JOKER_RANK + 1 - (order.in_order(table.reversed, 4 * play.rank) >> 2)
    merit = (worth << TIE_BITS) + (weakness << 9 | play.size << 4 | play.straight << 3 | variant)
    return Choice(play, merit) if best.merit < merit < search.ceiling else best


def is_calm(plan: HandPlan) -> bool:
    return plan.losers >= CALM_LOSERS and plan.rivals.fewest >= CALM_HAND


def obvious_starts(table: TableState, plan: HandPlan) -> int:
    """The straights worth leading from a calm hand: those that need no joker and split no set."""
    return straight_starts(plan.straights) if table.pile_size == 0 and is_calm(plan) else ALL_CARDS


def obvious_ranks(rules: CoreRules, table: TableState, plan: HandPlan, ranks: int) -> int:
    """Prune the ranks: while nobody is close to going out, keep the weakest whole sets that fit, if any do."""
    if not is_calm(plan):
        return ranks
    if table.pile_size == 0:
        several = at_least(plan.sets, 2)
        fitting = weakest_bit(rules, plan, at_least(plan.sets, 1) & ~several) | weakest_bit(rules, plan, several)
        return fitting | at_least(plan.sets, 3) or ranks
    fitting = at_least(plan.sets, table.pile_size) & table.following_ranks
    larger = at_least(plan.sets, table.pile_size + 1)
    fitting = fitting & ~larger | larger & plays.larger_set_ranks(rules, table.following_ranks)
    if table.locked_suits or table.pile_straight or fitting == 0:
        return ranks
    weakest = weakest_bit(rules, plan, fitting)
    return weakest | weakest_bit(rules, plan, fitting ^ weakest) | ranks & of_rank(table.pile_rank)


def weakest_bit(rules: CoreRules, plan: HandPlan, ranks: int) -> int:
    return ranks & of_rank(order.weakest_rank(rules, plan.is_reversed, ranks))


def sizes_to_try(
    rules: CoreRules, table: TableState, breadth: int, rank: int, natural: int, loose: int, most: int
) -> int:
    """A bit for each set size worth trying. The hand has `natural` cards of the rank, `loose` outside straights."""
    if breadth != USUAL:
        return (2 << most) - 2
    sizes = 1 << table.pile_size
    if table.pile_size == 0 or plays.has_larger_sets(rules):
        sizes |= 1 << min(natural, most) | 1 << loose
    if (table.clearing_cards | plays.clearing_cards(rules, table.reversed, PASS)) & of_rank(rank):
        sizes |= 1 << 1
    if rank == table.pile_rank:
        sizes |= 1 << plays.jump_size(rules, table.row)
    four = Play(of_rank(rank), 0, 0, 4, rank, 0)
    if natural >= 3 and (plays.is_bomb(rules, four) or plays.is_revolution(rules, four)):
        sizes |= 1 << 4
    if most >= table.size[table.turn] - 1:
        sizes |= 1 << most | 1 << natural
    return sizes & ((2 << most) - 2)


def try_sets(rules: CoreRules, table: TableState, search: ChoiceSearch, best: Choice, rank: int) -> Choice:
    held, twins, jokers = table.held[table.turn], table.twins[table.turn], table.jokers[table.turn]
    natural = most = loose = jokers
    if rank != JOKER_RANK:
        natural = count_cards(held & of_rank(rank), twins & of_rank(rank))
        loose = bits.count_of(search.plan.sets, rank)
        most = natural + plays.count_wilds(rules, held & ~of_rank(rank), twins & ~of_rank(rank), jokers)
    sizes = sizes_to_try(rules, table, search.breadth, rank, natural, loose, min(most, plays.largest_set(rules)))
    distinct = held & plays.distinct_cards(rules, table, rank)
    while sizes:
        size = lowest_bit(sizes)
        plain = last = 0
        # First without the cards whose suit matters, then with each of them.
        for variant in range(1 + distinct.bit_count() if size < most else 1):
            first = bits.lowest_suits(distinct, variant) ^ bits.lowest_suits(distinct, variant - 1)
            play = pick_set(rules, table, rank, size, first, search.plan.straights | distinct)
            if play.size == size and (variant == 0 or play.cards not in (plain, last)):
                best = better_choice(rules, table, search, best, play, variant)
            plain, last = plain if variant else play.cards, play.cards
        sizes &= sizes - 1
    return best


def pick_set(rules: CoreRules, table: TableState, rank: int, size: int, first: int, valuable: int) -> Play:
    """A set from the hand: the locked suits, the cards of `first`, then other cards, the `valuable` ones last.

    Wild cards fill what is missing. The set is smaller than `size` if they run out.
    """
    held, doubled = table.held[table.turn], table.twins[table.turn]
    own = held & of_rank(rank)
    if not table.locked_suits and size == count_cards(own, own & doubled):
        return Play(own, own & doubled, 0, size, rank, 0)
    cards = twins = missing = 0
    if table.locked_suits and is_bound_by_lock(rules, table, rank, size, first):
        cards = own & bits.suits_in(table.locked_suits, 1)
        twins = own & doubled & bits.suits_in(table.locked_suits, 2)
        # The bytes of a suit tally add up to its remainder by 255.
        missing = max(0, table.locked_suits % 255 - count_cards(cards, twins))
    room = size - missing - count_cards(cards, twins)
    if room >= count_cards(own, own & doubled):
        cards, twins = own, own & doubled
    else:
        for wanted in (first, ~valuable | doubled, ALL_CARDS):
            more = bits.lowest_suits(own & wanted & ~cards, room)
            cards, room = cards | more, room - more.bit_count()
        twins |= bits.lowest_suits(cards & doubled & ~twins, room)
    short = size - count_cards(cards, twins)
    if short > 0 and plays.wild_cards(rules, rank):
        wild = bits.lowest_suits(held & plays.wild_cards(rules, rank), short)
        cards, twins = cards | wild, twins | bits.lowest_suits(wild & doubled, short - wild.bit_count())
        short = size - count_cards(cards, twins)
    return plays.make_play(cards, twins, min(max(short, 0), table.jokers[table.turn]), rank, 0)


def is_bound_by_lock(rules: CoreRules, table: TableState, rank: int, size: int, first: int) -> bool:
    """Whether this set has to follow the locked suits. A play that goes on anything does not."""
    cards = first if size == 1 and first else bits.lowest_suits(table.held[table.turn] & of_rank(rank), size)
    twins = bits.lowest_suits(table.twins[table.turn] & cards, size - cards.bit_count())
    return not plays.goes_on_anything(rules, table, Play(cards, twins, 0, size, rank, 0))


def straights_to_try(rules: CoreRules, table: TableState, breadth: int) -> int:
    """The cards, held or not, from which a straight may run."""
    if not plays.has_straights(rules) or (table.pile_size and not table.pile_straight):
        return 0
    held = table.held[table.turn]
    starts = straight_starts(held)
    if listing.wild_jokers(rules, table):
        starts |= (held & held >> 4) | (held & held >> 8) | (held >> 4 & held >> 8)
        if table.pile_size or breadth != USUAL:
            starts |= held | held >> 4 | held >> 8 | held >> 12 | held >> 16
    return starts & table.following_ranks if table.pile_size else starts


def try_straights(rules: CoreRules, table: TableState, search: ChoiceSearch, best: Choice, start: int) -> Choice:
    low, suit = start >> 2, start & 3
    in_suit, in_hand = table.held[table.turn] & bits.of_suit(suit), table.size[table.turn]
    jokers, longest = listing.wild_jokers(rules, table), min(JOKER_RANK - low, table.pile_size or in_hand)
    for size in range(max(plays.SHORTEST_STRAIGHT, table.pile_size), longest + 1):
        cards = in_suit & bits.of_ranks(low, size)
        gaps = size - cards.bit_count()
        if gaps > jokers:
            break
        # A lead spends one joker at most, and only to make a straight, unless that empties the hand.
        needs_joker = size == plays.SHORTEST_STRAIGHT or cards >> start & cards >> start + 4 * (size - 1) & 1 != 0
        if gaps == 0 or table.pile_size or size >= in_hand - 1 or (gaps == 1 and needs_joker):
            best = better_choice(rules, table, search, best, Play(cards, 0, gaps, size, low, 1), suit)
    return best


def keep_worth(rules: CoreRules, tally: int, straights: int, card: int) -> int:
    """What it is worth to keep a card in the exchange."""
    partners = bits.count_of(tally, card >> 2) - 1
    strength = max(dealing.gift_strength(rules, card), HIGHEST_STRENGTH * (plays.trump_cards(rules) >> card & 1))
    worth = weights.KEEP_PER_RANK * strength // 4
    if partners:
        worth += weights.KEEP_PAIR if partners == 1 else weights.KEEP_LARGE_SET
    if straights >> card & 1:
        worth += weights.KEEP_STRAIGHT
    return worth + weights.KEEP_CUT if tricks.cutting_effects(rules, plays.single(card)) else worth


@not_inlined
def cheapest_card(rules: CoreRules, table: TableState, seat: int, among: int) -> int:
    """The card of `among` that the hand would miss least, or the joker if it holds none of them."""
    tally = bits.rank_tally(table.held[seat], table.twins[seat], 0)
    straights = plan_straights(rules, table.held[seat], tally) & ~table.twins[seat]
    cheapest, least = JOKER, ANY_MERIT
    cards = table.held[seat] & among
    while cards:
        worth = keep_worth(rules, tally, straights, lowest_bit(cards))
        if worth < least:
            cheapest, least = lowest_bit(cards), worth
        cards &= cards - 1
    return cheapest


def careful_return(rules: CoreRules, table: TableState, seat: int) -> int:
    """One card to return in the exchange: a low one that is part of no set or straight, if there is one."""
    return cheapest_card(rules, table, seat, ALL_CARDS)
