"""What the course of Presidenten promises beyond the rules that hold for every lesson."""

from kaarttafel.table.lessons import all_lessons
from kaarttafel.table.lessons.attempt import attempt_at
from tests.table.lessons.learning import each, reachable

PUZZLES = [lesson for lesson in all_lessons().values() if lesson.game == "president" and lesson.puzzle]


def ranks(line):
    return tuple("".join(card[0] for card in move.split()) for move in line)


def goes_out_first(game):
    """Whether seat 0 can, even if all the others work together against it."""
    if 1 in game.places:
        return game.places[0] == 1
    moves = {ranks([move]): move for move in game.options()}.values()
    return (any if game.turn == 0 else all)(goes_out_first(game.play(move)) for move in moves)


@each(PUZZLES)
def test_a_puzzle_has_one_solution_and_it_holds_against_any_defence(lesson):
    assert {ranks(ending.own) for ending in reachable(lesson) if ending.outcome} == {ranks(lesson.solution)}
    assert goes_out_first(attempt_at(lesson, []).board.game.play(lesson.solution[0]))
