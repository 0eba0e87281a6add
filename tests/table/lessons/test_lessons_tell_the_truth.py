"""A written hint, mistake or praise shows only where it holds. Elsewhere the solver speaks, and is right."""

import re
from functools import cache

import pytest

from kaarttafel.table import present
from kaarttafel.table.lessons import all_lessons, find_lesson
from kaarttafel.table.lessons.attempt import attempt_at
from kaarttafel.words import LANGUAGES, say
from tests.table.lessons.learning import Learner, each, reachable

WITH_A_GOAL = [lesson for lesson in all_lessons().values() if not lesson.demonstration]
RANKS = {"ace": "A", "king": "K", "queen": "Q", "jack": "J", "joker": "X", "10": "T"} | {n: n for n in "23456789"}


@cache
def winnable(attempt):
    """By trying everything, without the limit and the short cuts of the lesson's own solver."""
    if attempt.outcome is not None:
        return attempt.outcome
    return any(winnable(attempt.play(move).answered()) for move in attempt.board.options())


def status(attempt, action="show", hints=0):
    state = {"format": 1, "moves": list(attempt.moves), "hints": hints, "switched": attempt.switched}
    request = {"screen": "lesson", "setup": {"id": attempt.lesson.id}, "state": state, "action": {"type": action}}
    return present(request)["view"]["status"]["text"]


def written_for(attempt, own):
    """Whether the author had the position after these moves in mind."""
    lines = (attempt.lesson.solution, *attempt.lesson.also)
    return any(
        [set(move.split()) for move in line[: len(own)]] == [set(move.split()) for move in own] for line in lines
    )


@each(WITH_A_GOAL)
def test_in_every_reachable_position_only_its_own_texts_show_and_the_solver_is_right(lesson):
    texts, shown = {*lesson.hints, *lesson.mistakes, lesson.success}, set()
    for attempt in reachable(lesson):
        assert attempt.lost == (not winnable(attempt)), attempt.own
        turn, own = len(attempt.own) + 1, attempt.own
        if attempt.waits_for_learner:
            *steps, last = (status(attempt, "hint", asked) for asked in range(len(attempt.hints()) + 1))
            assert attempt.board.move_words(attempt.winning_move(), "en") in last
            assert winnable(attempt.play(attempt.winning_move()).answered()), own
            said, allowed = " ".join(steps), [hint for hint in lesson.hints if turn in hint.at]
        elif attempt.lost:
            said, allowed, own = status(attempt), [one for one in lesson.mistakes if turn - 1 in one.at], own[:-1]
            assert say("lesson.go_back", "en") in said
            assert attempt.mistake() or not written_for(attempt, own), f"nothing explains {attempt.own}"
        else:
            said, allowed = status(attempt), [lesson.success]
        for text in allowed if written_for(attempt, own) else ():
            if (words := attempt.board.fill_in(text.en, "en")) in said:
                shown.add(text)
                said = said.replace(words, "")
        assert [text.en for text in texts if attempt.board.fill_in(text.en, "en") in said] == [], attempt.own
    assert shown == texts


@each(WITH_A_GOAL)
def test_a_hint_that_speaks_of_your_card_is_given_while_you_hold_it(lesson):
    for attempt in reachable(lesson):
        hand = attempt.board.scene("en", active=True, hinted="").hand.shown
        for hint in attempt.hints() if attempt.waits_for_learner else ():
            for name in re.findall(rf"[Yy]our ({'|'.join(RANKS)})s?\b", hint.en):
                assert RANKS[name] in {card.card[0] for card in hand}, (attempt.own, hint.en)


def after(name, moves, lang):
    learner = Learner(find_lesson(name), lang)
    for move in moves:
        learner.hint() if move == "hint" else learner.make(move)
    return learner


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("name", "moves", "best"),
    [
        ("first-hand", ["9H", "hint"], "AS"),
        ("two-players", ["8C"], "AD"),
        ("31-ace-drops", ["hint", "draw", "draw"], "stand"),
        ("31-twos-four", ["draw"], "stand"),
        ("31-bet-high", ["bet 10", "draw", "draw", "draw"], "stand|draw"),
    ],
)
def test_further_on_a_hint_names_the_move_that_wins_now(name, moves, best, lang):
    learner = after(name, moves, lang)
    words = [learner.attempt.board.move_words(move, lang) for move in best.split("|")]
    assert learner.hint() in [say("lesson.best_move", lang, move=move) for move in words]


def test_standing_on_19_is_not_explained_as_standing_on_an_ace():
    told = after("31-bet-high", ["bet 10", "draw", "draw", "stand"], "en").status
    assert told["tone"] == "bad"
    assert "only 11" not in told["text"]


def test_a_dealer_who_stands_on_9_has_not_learnt_about_14():
    assert after("31-dealer-fourteen", ["hide 1"], "en").status["tone"] == "bad"


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("move", ["hide 4", "hide 4 sorted"])
def test_hiding_the_9_misses_the_goal_and_is_told_as_hiding_the_9(move, lang):
    learner = after("31-sort-well", [move], lang)
    assert not learner.view["solved"]
    assert re.findall(r"\w[♣♦♥♠]", learner.status["text"].partition("(")[2].partition(")")[0]) == ["9♠"]


def test_a_win_by_another_way_is_not_praised_for_what_the_learner_did_not_do():
    learner = after("31-plain-fourteen", ["draw", "draw", "draw", "stand"], "en")
    assert learner.view["solved"]
    assert say("lesson.other_way", "en") in learner.status["text"]


@pytest.mark.parametrize(
    ("name", "move", "lang", "play"),
    [
        ("rule-suit-lock", "TH", "nl", "Vos speelt A♦"),
        ("rule-suit-lock", "TH", "en", "Fox plays A♦"),
        ("rule-pass-once", "JS", "en", "Fox plays 2♠"),
    ],
)
def test_without_the_rule_the_play_that_makes_the_difference_is_told(name, move, lang, play):
    assert without_the_rule(name, [move], lang).startswith(say("lesson.difference", lang, play=play))


def without_the_rule(name, moves, lang="en"):
    learner = Learner(find_lesson(name), lang)
    learner.send({"type": "switch", "fields": {"rule": False}})
    for move in moves:
        learner.make(move)
    return learner.status["text"]


@pytest.mark.parametrize(
    ("name", "moves", "told"),
    [
        ("rule-vice-exchange", ["5C"], "Otter passes. Your turn: beat it, or pass."),
        ("rule-third-exchange", ["4C"], "Heron passes. Your turn: beat it, or pass."),
        ("rule-call-last-card", ["pass"], "Owl plays 4♥. Owl is out, as president. Your turn: beat it, or pass."),
        ("rule-suit-lock", ["TH", "pass"], "Owl plays 3♦. Your turn: beat it, or pass."),
        ("31-twos-four", ["draw"], "You draw K♥ and have 14. Draw or stand?"),
        (
            "31-twos-beat",
            ["draw"],
            "You draw 2♠ and have 14. Draw or stand? With the rule, your cards would count as 2-2.",
        ),
        ("31-plain-fourteen", ["stand"], "With the rule, you would have lost this hand."),
        ("31-two-hands", ["deal"], "With the rule, the dealer would be somebody else."),
        ("31-memory", ["deal"], "With the rule, other cards would have come."),
    ],
)
def test_what_happens_with_the_rule_too_or_happened_earlier_is_not_told_as_the_difference(name, moves, told):
    said = without_the_rule(name, moves)
    assert told in said
    assert "made a difference" not in said
    assert said.count("You draw") == moves.count("draw")


def log_of(attempt):
    return attempt.board.scene("en", active=False, hinted="").log


@each([lesson for lesson in all_lessons().values() if lesson.switch])
def test_the_play_that_is_put_down_to_the_rule_was_just_made_and_is_not_made_with_the_rule(lesson):
    start = attempt_at(lesson, [], switched=True).answered()
    for move in start.board.options():
        attempt, ruled = start.play(move).answered(), attempt_at(lesson, []).answered()
        ruled = ruled.play(move).answered() if ruled.board.spelled(move) in ruled.board.options() else ruled
        said = status(attempt)
        named = [line for line in log_of(attempt) if said.startswith(say("lesson.difference", "en", play=line))]
        assert bool(named) == ("made a difference" in said)
        assert set(named) <= set(log_of(attempt)[len(log_of(start)) :]) - set(log_of(ruled)), said
