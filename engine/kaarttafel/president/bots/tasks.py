"""All that a table asks of compiled code. It is one entry point, because each further one adds compile time."""

from dataclasses import dataclass

from kaarttafel.cards.chance import begin_stream, below
from kaarttafel.inlining import not_inlined
from kaarttafel.president.bots import careful, exact_ending, lineup, searcher
from kaarttafel.president.bots.lineup import Search, Sense
from kaarttafel.president.bots.sampling import advance, copy_round, imagine_hands
from kaarttafel.president.rulebook import dealing, tricks
from kaarttafel.president.rulebook.bits import JOKER, lowest_bit, lowest_few
from kaarttafel.president.rulebook.state import CoreRules, Play, TableState

CHOOSE_PLAY, CHOOSE_RETURN, PLAY_OUT, SEARCH_ENDING = range(4)
# A move is the words of its `Play`, and one of these.
NO_MOVE, CALLED, NOT_CALLED, RETURNED = range(4)
WORDS = len(Play._fields) + 1
# With open cards every playout would be the same, so one move in this many is the second best.
SECOND_BEST_ONE_IN = 8


@dataclass(kw_only=True, slots=True)
class Task:
    kind: int = CHOOSE_PLAY
    # To choose: the bot, and for a return the pair and the cards that are left to give.
    bot: int = 0
    pair: int = 0
    left: int = 0
    # To weigh the moves of `mover` for a seat: on the deals from `first` on, or in a search of so many positions.
    seat: int = 0
    mover: int = 0
    is_open: int = 0
    first: int = 0
    deals: int = 0
    positions: int = 0


@not_inlined
def perform(
    task: Task, rules: CoreRules, table: TableState, sense: Sense, search: Search, moves: list[int], answers: list[int]
) -> None:
    """Fill `answers` with a play's words, a card, each move's place on every deal, or each move's sure place."""
    if task.kind == CHOOSE_PLAY:
        play = lineup.choose_play(task.bot, rules, table, sense, search)
        answers[0], answers[1], answers[2], answers[3], answers[4], answers[5] = play
    elif task.kind == CHOOSE_RETURN:
        answers[0] = lineup.choose_return(task.bot, rules, table, task.pair, task.left, sense, search)
    elif task.kind == PLAY_OUT:
        play_all_out(task, rules, table, search, moves, answers)
    else:
        exact_ending.begin(search.ending, task.positions)
        for number in range(len(moves) // WORDS):
            copy_round(rules, table, search.trial)
            make(rules, search, task.mover, moves, number * WORDS)
            answers[number] = exact_ending.sure_place(rules, search.trial, search.ending, task.seat)


@not_inlined
def play_all_out(
    task: Task, rules: CoreRules, table: TableState, search: Search, moves: list[int], answers: list[int]
) -> None:
    searcher.begin_imagining(rules, table, search, task.seat)
    trial = search.trial
    trial.seed = table.seed
    for deal in range(task.deals):
        if not task.is_open:
            begin_stream(search.world, task.first + deal)
            imagine_hands(rules, search.memory, search.hidden, search.world)
        for number in range(len(moves) // WORDS):
            copy_round(rules, search.world, trial)
            begin_stream(trial, task.first + deal)
            make(rules, search, task.mover, moves, number * WORDS)
            while trial.place[task.seat] == 0:
                play = careful.careful_play(rules, trial)
                if task.is_open and below(trial, SECOND_BEST_ONE_IN) == 0:
                    play = second_best(rules, trial, play)
                advance(rules, trial, play, True, True)
            answers[number * task.deals + deal] = trial.place[task.seat]


@not_inlined
def second_best(rules: CoreRules, table: TableState, best: Play) -> Play:
    first = careful.next_choice(rules, table, careful.USUAL, careful.ANY_MERIT)
    second = careful.next_choice(rules, table, careful.USUAL, first.merit)
    return best if second.merit == careful.NO_MERIT or best.size == table.size[table.turn] else second.play


@not_inlined
def make(rules: CoreRules, search: Search, seat: int, moves: list[int], at: int) -> None:
    """Make a move on the trial table."""
    play = Play(moves[at], moves[at + 1], moves[at + 2], moves[at + 3], moves[at + 4], moves[at + 5])
    how, trial = moves[at + 6], search.trial
    if how == RETURNED:
        end_exchange(rules, search, seat, play)
    elif how == NO_MOVE:
        tricks.offer_jump(rules, trial)
    else:
        advance(rules, trial, play, how == CALLED, True)


@not_inlined
def end_exchange(rules: CoreRules, search: Search, seat: int, given: Play) -> None:
    """`seat` returns these cards, and whoever else has yet to return does so as `careful` would."""
    trial, returning = search.trial, search.scores
    for pair in range(min(dealing.PAIRS, rules.players // 2)):
        upper, lower = dealing.upper_seat(trial, pair), dealing.lower_seat(rules, trial, pair)
        owed = dealing.exchange_size(rules, pair) - search.memory.given[upper]
        for number in range(owed):
            returning[number] = card_in(given, number) if upper == seat else careful.careful_return(rules, trial, upper)
            dealing.remove_card(trial, upper, returning[number])
        for _ in range(owed if rules.blind_exchange else 0):
            dealing.hand_over_highest(rules, trial, pair)
        for number in range(owed):
            dealing.add_card(trial, lower, returning[number])


@not_inlined
def card_in(play: Play, number: int) -> int:
    """Counting its cards, then their twins, then its jokers."""
    cards, skipped = play.cards, number
    if number >= cards.bit_count():
        cards, skipped = play.twins, number - cards.bit_count()
    rest = cards ^ lowest_few(cards, skipped)
    return lowest_bit(rest) if rest else JOKER
