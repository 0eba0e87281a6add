"""The bot `searcher`: samples the hidden hands, plays out its best candidate moves, and picks the best result.

All candidates, called ideas here, are tried on the same deals. After each stage the worse half is dropped (successive
halving), so that most of the playouts go to the close calls.
"""

from dataclasses import dataclass, field

from kaarttafel.cards.chance import begin_stream
from kaarttafel.inlining import not_inlined
from kaarttafel.president.bots import careful, forced_wins, habits
from kaarttafel.president.bots.careful import ANY_MERIT, NO_MERIT, TIE_BITS, WIDE
from kaarttafel.president.bots.exact_ending import Ending
from kaarttafel.president.bots.memory import Memory
from kaarttafel.president.bots.play_list import Line, move_in, set_move
from kaarttafel.president.bots.sampling import Hidden, advance, copy_round, imagine_hands, list_hidden
from kaarttafel.president.rulebook import dealing, listing, plays
from kaarttafel.president.rulebook.bits import ALL_CARDS, JOKER, lowest_bit, of_rank
from kaarttafel.president.rulebook.state import PASS, CoreRules, Play, TableState, integers

PLAYOUTS = 3000
MOST_IDEAS = 10
MOST_GIFTS = 5
# The positions that a search for a forced win may visit, with no playouts and for each playout.
FEWEST_POSITIONS = 300
POSITIONS_PER_PLAYOUT = 2
# An idea starts with `careful`'s opinion as its score, and loses this many points for each place in each playout.
# That opinion is a prior: a few playouts cannot overturn it, but many can.
PLACE = 25
STRONGEST_OPINION = 250


@dataclass(kw_only=True, slots=True)
class Search:
    """The budget, the memory of the round, and scratch space."""

    playouts: int = PLAYOUTS
    memory: Memory = field(default_factory=Memory)
    hidden: Hidden = field(default_factory=Hidden)
    world: TableState = field(default_factory=TableState)
    trial: TableState = field(default_factory=TableState)
    ending: Ending = field(default_factory=Ending)
    ideas: Line = field(default_factory=Line)
    scores: list[int] = integers(MOST_IDEAS + 1)


def finds_win(rules: CoreRules, table: TableState, search: Search) -> bool:
    positions = FEWEST_POSITIONS + POSITIONS_PER_PLAYOUT * search.playouts
    return forced_wins.find_win(rules, table, search.trial, search.ending, positions)


def searcher_play(rules: CoreRules, table: TableState, search: Search, habit: int) -> Play:
    if finds_win(rules, table, search) and habits.keeps(habit, rules, table, move_in(search.ending.line, 0)):
        return move_in(search.ending.line, 0)
    gather_plays(rules, table, search, habit)
    if search.ideas.count == 0:
        gather_plays(rules, table, search, 0)
    dealing.begin_move_stream(table)
    # With every card known, all playouts of an idea would be the same.
    playouts = min(search.playouts, search.ideas.count) if forced_wins.is_open_duel(rules, table) else search.playouts
    return move_in(search.ideas, best_idea(rules, table, search, table.turn, playouts, False))


@not_inlined
def searcher_return(rules: CoreRules, table: TableState, search: Search, seat: int) -> int:
    """One card to return in the exchange."""
    search.ideas.count = 0
    among = ALL_CARDS
    while table.held[seat] & among and search.ideas.count < MOST_GIFTS:
        card = careful.cheapest_card(rules, table, seat, among)
        add_idea(search, plays.single(card), -STRONGEST_OPINION * search.ideas.count // MOST_GIFTS)
        among &= ~of_rank(card >> 2)
    if search.ideas.count == 0:
        return JOKER
    # The last streams of a round, which its moves never reach.
    begin_stream(table, (table.round + 1) * dealing.STREAMS_PER_ROUND - 1 - seat * 8 - search.memory.given[seat])
    return lowest_bit(move_in(search.ideas, best_idea(rules, table, search, seat, search.playouts, True)).cards)


def add_idea(search: Search, play: Play, opinion: int) -> None:
    search.scores[search.ideas.count] = opinion
    set_move(search.ideas, search.ideas.count, play)


@not_inlined
def gather_plays(rules: CoreRules, table: TableState, search: Search, habit: int) -> None:
    """Fill `ideas` with `careful`'s best plays and the pass, as far as they are legal and keep to the habit."""
    search.ideas.count = 0
    choice = careful.next_choice(rules, table, WIDE, ANY_MERIT)
    best = choice.merit >> TIE_BITS
    while choice.merit != NO_MERIT and search.ideas.count < MOST_IDEAS:
        if habits.keeps(habit, rules, table, choice.play):
            add_idea(search, choice.play, max((choice.merit >> TIE_BITS) - best, -STRONGEST_OPINION))
        choice = careful.next_choice(rules, table, WIDE, choice.merit)
    if listing.may_pass(rules, table) and choice.merit >= 0 and habits.keeps(habit, rules, table, PASS):
        add_idea(search, PASS, max(-best, -STRONGEST_OPINION))


def begin_imagining(rules: CoreRules, table: TableState, search: Search, seat: int) -> None:
    world = search.world
    copy_round(rules, table, world)
    world.seed, world.match = table.seed, table.match
    begin_stream(world, table.stream)
    list_hidden(rules, table, search.memory, search.hidden, seat)


@not_inlined
def best_idea(rules: CoreRules, table: TableState, search: Search, seat: int, playouts: int, is_gift: bool) -> int:
    world = search.world
    begin_imagining(rules, table, search, seat)
    alive = (1 << search.ideas.count) - 1
    for stages_left in range((search.ideas.count - 1).bit_length(), 0, -1):
        count = alive.bit_count()
        deals = max(playouts // (stages_left * count), 1) if playouts >= count else 0
        playouts -= deals * count
        for _ in range(deals):
            imagine_hands(rules, search.memory, search.hidden, world)
            for idea in range(search.ideas.count):
                if alive >> idea & 1:
                    search.scores[idea] -= PLACE * play_out(rules, search, seat, move_in(search.ideas, idea), is_gift)
        for _ in range(count // 2):
            alive ^= 1 << worst_idea(search, alive)
    return lowest_bit(alive)


@not_inlined
def worst_idea(search: Search, alive: int) -> int:
    worst = lowest_bit(alive)
    for idea in range(search.ideas.count):
        if alive >> idea & 1 and search.scores[idea] <= search.scores[worst]:
            worst = idea
    return worst


@not_inlined
def play_out(rules: CoreRules, search: Search, seat: int, idea: Play, is_gift: bool) -> int:
    """The seat's place if it acts on this idea in the imagined world, and everyone plays carefully from there."""
    trial = search.trial
    copy_round(rules, search.world, trial)
    if is_gift:
        dealing.hand_over(trial, seat, search.memory.partner[seat], lowest_bit(idea.cards))
        finish_exchange(rules, trial, search.memory, seat)
    else:
        advance(rules, trial, idea, True, True)
    while trial.place[seat] == 0:
        advance(rules, trial, careful.careful_play(rules, trial), True, True)
    return trial.place[seat]


@not_inlined
def finish_exchange(rules: CoreRules, trial: TableState, memory: Memory, seat: int) -> None:
    """Return what is still owed after the one card that `seat` has just returned."""
    for pair in range(min(dealing.PAIRS, rules.players // 2)):
        upper, lower = dealing.upper_seat(trial, pair), dealing.lower_seat(rules, trial, pair)
        for _ in range(memory.given[lower] - memory.given[upper] - (upper == seat)):
            dealing.hand_over(trial, upper, lower, careful.careful_return(rules, trial, upper))
