"""Forced wins: ways to take the best free place, whatever the others hold and do.

Against hidden hands, that is a sequence of unbeatable plays. Against one last rival, whose hand follows from counting
cards, it is found by `exact_ending`.
"""

from kaarttafel.inlining import not_inlined
from kaarttafel.president.bots import exact_ending
from kaarttafel.president.bots.card_counting import unseen_by
from kaarttafel.president.bots.careful import ANY_MERIT, NO_MERIT, UNBEATABLE, next_choice
from kaarttafel.president.bots.exact_ending import Ending
from kaarttafel.president.bots.play_list import Line, move_in, set_move
from kaarttafel.president.bots.sampling import advance, copy_round
from kaarttafel.president.rulebook.bits import lowest_bit
from kaarttafel.president.rulebook.state import PASS, CoreRules, TableState

# With more cards than this, the search would run out of budget.
MOST_CARDS_IN_DUEL = 22
# A duel gets more positions, as they are cheaper, and the rival's answers count too.
DUEL_EFFORT = 5


def is_open_duel(rules: CoreRules, table: TableState) -> bool:
    """Whether the one rival left holds exactly the unseen cards."""
    rivals = table.playing & ~(1 << table.turn)
    return rivals.bit_count() == 1 and table.size[lowest_bit(rivals)] == unseen_by(rules, table, table.turn).size


@not_inlined
def has_unbeatable_line(rules: CoreRules, table: TableState, trial: TableState, line: Line, positions: int) -> bool:
    seat, depth = table.turn, 0
    line.tried[0] = ANY_MERIT
    for _ in range(positions):
        copy_round(rules, table, trial)
        for step in range(depth):
            advance(rules, trial, move_in(line, step), True, False)
            while trial.place[seat] == 0 and trial.turn != seat:
                advance(rules, trial, PASS, True, False)
        if trial.place[seat] == table.best_free_place:
            return True
        line.tried[depth] = NO_MERIT if trial.place[seat] else try_next(rules, trial, line, depth)
        if line.tried[depth] != NO_MERIT:
            depth += 1
            line.tried[depth] = ANY_MERIT
        elif depth == 0:
            return False
        else:
            depth -= 1
    return False


def try_next(rules: CoreRules, trial: TableState, line: Line, depth: int) -> int:
    """Put the next unbeatable play in the line, best first. Gives its merit."""
    choice = next_choice(rules, trial, UNBEATABLE, line.tried[depth])
    set_move(line, depth, choice.play)
    return choice.merit


def wins_duel(rules: CoreRules, table: TableState, trial: TableState, ending: Ending, positions: int) -> bool:
    unseen = unseen_by(rules, table, table.turn)
    if not is_open_duel(rules, table) or table.size[table.turn] + unseen.size > MOST_CARDS_IN_DUEL:
        return False
    copy_round(rules, table, trial)
    rival = lowest_bit(table.playing & ~(1 << table.turn))
    trial.held[rival], trial.twins[rival], trial.jokers[rival] = unseen.cards, unseen.twins, unseen.jokers
    exact_ending.begin(ending, DUEL_EFFORT * positions)
    return exact_ending.can_make_sure(rules, trial, ending, table.turn, table.best_free_place) == exact_ending.YES


def find_win(rules: CoreRules, table: TableState, trial: TableState, ending: Ending, positions: int) -> bool:
    """Whether either search finds a forced win within its budget. Its first move is then move 0 of `ending.line`."""
    if has_unbeatable_line(rules, table, trial, ending.line, positions):
        return True
    return wins_duel(rules, table, trial, ending, positions)
