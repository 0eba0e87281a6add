"""What the course of Presidenten promises beyond the rules that hold for every lesson."""

import re

import pytest

from kaarttafel.core import folders
from kaarttafel.president import Rules
from kaarttafel.table.lessons import all_lessons
from kaarttafel.table.lessons.attempt import attempt_at
from kaarttafel.words import LANGUAGES
from tests.table.lessons.learning import each, reachable

PUZZLES = [lesson for lesson in all_lessons().values() if lesson.game == "president" and lesson.puzzle]
HOUSE_RULES = [name for name, option in Rules.options().items() if option.group != "table"]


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
