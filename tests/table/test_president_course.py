"""What the course of Presidenten promises beyond the rules that hold for every lesson."""

import re
from functools import cache

import pytest

from kaarttafel import folders
from kaarttafel.president import Rules
from kaarttafel.table.lessons import all_lessons
from kaarttafel.table.lessons.attempt import attempt_at
from kaarttafel.words import LANGUAGES

LESSONS = [lesson for lesson in all_lessons().values() if lesson.game == "president" and not lesson.demonstration]
PUZZLES = [lesson for lesson in LESSONS if lesson.puzzle]
HOUSE_RULES = [name for name, option in Rules.options().items() if option.group != "table"]


def each(lessons):
    return pytest.mark.parametrize("lesson", lessons, ids=lambda lesson: lesson.id)


def endings(attempt):
    """Every line that wins, and every line up to the move that loses it."""
    for move in attempt.board.options():
        tried = attempt.play(move).answered()
        assert tried.can_win() is not None, f"a tap cannot judge {tried.own}"
        if tried.outcome is True or tried.can_win() is False:
            yield tried
        else:
            yield from endings(tried)


@cache
def all_endings(lesson):
    return list(endings(attempt_at(lesson, []).answered()))


def ranks(line):
    return tuple("".join(card[0] for card in move.split()) for move in line)


def goes_out_first(game):
    """Whether seat 0 can, even if all the others work together against it."""
    if 1 in game.places:
        return game.places[0] == 1
    moves = {ranks([move]): move for move in game.options()}.values()
    return (any if game.turn == 0 else all)(goes_out_first(game.play(move)) for move in moves)


@each(LESSONS)
def test_every_losing_move_in_any_line_is_explained_and_no_explanation_is_idle(lesson):
    given = [ending.mistake() for ending in all_endings(lesson) if ending.outcome is not True]
    assert None not in given
    assert all(mistake in given for mistake in lesson.mistakes)


@each(PUZZLES)
def test_a_puzzle_has_one_solution_and_it_holds_against_any_defence(lesson):
    assert {ranks(ending.own) for ending in all_endings(lesson) if ending.outcome} == {ranks(lesson.solution)}
    assert goes_out_first(attempt_at(lesson, []).board.game.play(lesson.solution[0]))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("rule", HOUSE_RULES)
def test_a_house_rule_has_a_section_with_a_hand_to_switch_and_its_effect(rule, lang):
    pages = (folders.sources() / "book" / lang / "president").glob("*.md")
    sections = [part for page in pages for part in re.split(r"(?m)^(?=\(rule-)", page.read_text(encoding="utf-8"))]
    (section,) = [part for part in sections if part.startswith(f"(rule-{rule.replace('_', '-')})=")]
    hands = re.findall(r"\{lesson\} (\S+)", section)
    assert hands
    assert all(rule in all_lessons()[name].switch for name in hands)
    assert re.findall(r"\{rule-effect\} (\w+)", section) == [rule] * len(hands)
