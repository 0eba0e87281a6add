"""`random` and `lowest`. Like the rulebook, these run interpreted and compiled."""

from kaarttafel.cards.chance import below
from kaarttafel.inlining import not_inlined
from kaarttafel.president.rulebook import bits, dealing, listing, order, plays
from kaarttafel.president.rulebook.bits import JOKER_RANK, of_rank
from kaarttafel.president.rulebook.state import PASS, CoreRules, Play, TableState, Verdict


@not_inlined
def random_play(rules: CoreRules, table: TableState) -> Play:
    """Any legal move, the pass included, each as likely."""
    count, play = 0, listing.next_play(rules, table, PASS)
    while play.size:
        count, play = count + 1, listing.next_play(rules, table, play)
    dealing.begin_move_stream(table)
    number = below(table, count + listing.may_pass(rules, table))
    for _ in range(number + 1 if number < count else 0):
        play = listing.next_play(rules, table, play)
    return play


def lowest_play(rules: CoreRules, table: TableState) -> Play:
    """The fixed yardstick: all of its weakest rank, or the weakest set that follows, and nothing wild.

    It groups cards by their printed rank, also where 2s differ or count as aces, and then leads aces before 2s.
    """
    ranks = plays.playable_ranks(rules, table)
    while ranks:
        rank = order.weakest_rank(rules, table.reversed, ranks)
        play = weakest_set(rules, table, rank)
        if play.size:
            return play
        ranks &= ~of_rank(rank)
    return PASS if listing.may_pass(rules, table) else weakest_play(rules, table)


@not_inlined
def weakest_play(rules: CoreRules, table: TableState) -> Play:
    """The fallback when `lowest`'s usual choices are illegal: the weakest legal play, and of those the largest."""
    weakest = play = listing.next_forced_play(rules, table, PASS)
    while play.size:
        lower = standing(rules, table, weakest) - standing(rules, table, play)
        if lower > 0 or (lower == 0 and play.size > weakest.size):
            weakest = play
        play = listing.next_forced_play(rules, table, play)
    return weakest


def weakest_set(rules: CoreRules, table: TableState, rank: int) -> Play:
    """The weakest legal set of a rank, without wild cards: of the pile's size, or the largest in a lead. Or a pass."""
    held, doubled = table.held[table.turn] & of_rank(rank), table.twins[table.turn] & of_rank(rank)
    count = table.jokers[table.turn] if rank == JOKER_RANK else bits.count_cards(held, doubled)
    most = min(count, plays.largest_set(rules))
    size = table.pile_size or most
    if size > most:
        return PASS
    if rank != JOKER_RANK and (table.locked_suits or plays.distinct_cards(rules, table, rank)):
        return weakest_by_suits(rules, table, rank, size)
    cards = bits.lowest_suits(held, size)
    twins = bits.lowest_suits(doubled, size - cards.bit_count())
    play = Play(cards, twins, size if rank == JOKER_RANK else 0, size, rank, 0)
    return play if is_usual(rules, table, play) else PASS


def is_usual(rules: CoreRules, table: TableState, play: Play) -> bool:
    """Whether a play is legal for another reason than jumping in or being the 3 of clubs, which `lowest` ignores."""
    return plays.judge_on_pile(rules, table, play) < Verdict.CLUB_THREE


@not_inlined
def weakest_by_suits(rules: CoreRules, table: TableState, rank: int, size: int) -> Play:
    weakest, play = PASS, listing.first_set(rules, table, rank)
    while play.size:
        is_plain = play.size == size and plays.wild_count(play) == 0 and is_usual(rules, table, play)
        if is_plain and (weakest.size == 0 or standing(rules, table, play) <= standing(rules, table, weakest)):
            weakest = play
        play = listing.next_set(rules, table, play)
    return weakest


def standing(rules: CoreRules, table: TableState, play: Play) -> int:
    return order.in_order(table.reversed, order.strength(rules, play))
