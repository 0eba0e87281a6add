"""Every lesson, played through the presenter by the buttons that its views offer."""

import re

import pytest

from kaarttafel import president, thirty_one
from kaarttafel.core import folders
from kaarttafel.site.book.inserts import house_rules
from kaarttafel.table.lessons import all_lessons
from kaarttafel.table.president.screens.five_minutes import BASICS
from kaarttafel.words import LANGUAGES
from tests.table.lessons.learning import Learner, each, reachable

LESSONS = list(all_lessons().values())


@each(LESSONS)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_solution_solves_the_lesson_and_no_sooner(lesson, lang):
    learner = Learner(lesson, lang)
    for move in lesson.solution:
        assert not learner.view["solved"]
        learner.make(move)
    assert learner.view["solved"]
    assert learner.status["tone"] == "good"
    assert "{" not in learner.status["text"]


@each([lesson for lesson in LESSONS if not lesson.demonstration])
def test_some_other_line_fails_is_explained_and_can_be_undone(lesson):
    slip = next(attempt for attempt in reachable(lesson) if attempt.lost)
    learner = Learner(lesson)
    for move in slip.own:
        learner.make(move)
    assert (learner.status["tone"], learner.view["solved"]) == ("bad", False)
    assert slip.board.fill_in(slip.mistake().en, "en") in learner.status["text"]
    learner.send({"type": "undo"})
    assert learner.attempt.own == slip.own[:-1]


def test_undo_takes_back_a_restart():
    learner = Learner(all_lessons()["whole-round"])
    learner.make("3C 3D 3S")
    played = learner.view
    learner.send({"type": "restart"})
    assert not learner.attempt.own
    learner.send({"type": "undo"})
    assert learner.view == played


@each(LESSONS)
def test_hints_come_in_steps_and_end_with_the_move(lesson):
    learner = Learner(lesson)
    told = [learner.hint() for _ in range(len(learner.attempt.hints()) + 1)]
    assert len(set(told)) == len(told) > 1
    board = learner.attempt.board
    assert board.move_words(board.spelled(lesson.solution[0]), "en") in told[-1]


@each([lesson for lesson in LESSONS if lesson.switch])
def test_the_same_hand_goes_differently_without_the_rule(lesson):
    def story(is_on):
        learner = Learner(lesson)
        learner.send({"type": "switch", "fields": {"rule": is_on}})
        seen = []
        for move in (*lesson.solution, None):
            board = learner.attempt.board
            scene = board.scene("en", active=True, hinted="")
            seen.append((scene.felt, scene.hand, scene.log, scene.extras, board.options()))
            if move is None or board.over or board.spelled(move) not in board.options():
                break
            learner.make(move)
        assert learner.view["solved"] == is_on
        return seen

    with_rule, without = story(True), story(False)
    assert with_rule != without[: len(with_rule)]


@pytest.mark.parametrize(("game", "rules"), [("president", president.Rules), ("thirty-one", thirty_one.Rules)])
def test_every_option_has_a_lesson(game, rules):
    lessons = [lesson for lesson in LESSONS if lesson.game == game]
    switched = {name for lesson in lessons for name in lesson.switch}
    used = {name for lesson in lessons for name in lesson.position.get("rules", {})}
    for name, option in rules.options().items():
        assert name in (switched if game == "president" and option.group != "table" else used | switched), name


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_lesson_is_on_a_page(lang):
    pages = (folders.sources() / "book" / lang).rglob("*.md")
    texts = [house_rules.markdown("", lang), *(page.read_text(encoding="utf-8") for page in pages)]
    assert {*BASICS, *re.findall(r"\{lesson\} +(\S+)", "\n".join(texts))} == set(all_lessons())


def test_the_course_has_fifty_lessons_and_puzzles_of_every_level():
    puzzles = [lesson.puzzle for lesson in LESSONS if lesson.puzzle]
    assert len(LESSONS) >= 50
    assert len(puzzles) >= 15
    assert set(puzzles) == {1, 2, 3}
