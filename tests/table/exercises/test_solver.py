"""The solver against a minimax that knows only the games' public moves."""

import json
import random
import tomllib

import pytest

from kaarttafel import BadInput, thirty_one
from kaarttafel.cards import DECK
from kaarttafel.cli import run
from kaarttafel.president import Round, Rules, bot_move
from kaarttafel.table.exercises import Exercise, ExerciseSet
from kaarttafel.table.lessons.attempt import attempt_at
from kaarttafel.table.lessons.lesson import read_lesson
from tests.table.exercises.using import ASKED, ENDING

HOUSE_RULES = ("two_clears", "eight_cuts", "pass_once", "suit_lock", "no_finish_on_two", "must_play", "straights")
AMPLE = 60


def wins(game, seat, verdict, others):
    if (decided := verdict(game)) is not None:
        return decided
    if game.turn == seat:
        return any(wins(game.play(move), seat, verdict, others) for move in game.options())
    return all(wins(game.play(move), seat, verdict, others) for move in others(game))


def winning(game, verdict, others=lambda game: game.options()):
    return {move for move in game.options() if wins(game.play(move), game.turn, verdict, others)}


def random_ending(dice):
    players = dice.choice([2, 2, 3, 4])
    cards = dice.sample(DECK[-32:], {2: 8, 3: 9, 4: 8}[players] + 1)
    rules = Rules.read(dict.fromkeys(dice.sample(HOUSE_RULES, dice.randrange(3)), True))
    game = Round.from_hands(rules, [cards[seat::players] for seat in range(players)], turn=dice.randrange(players))
    return game.play(dice.choice(game.options())) if dice.random() < 0.5 else game


def in_place(seat, place):
    return lambda game: game.places[seat] and game.places[seat] <= place


@pytest.mark.parametrize("endings", [40, pytest.param(400, marks=pytest.mark.slow)])
def test_the_winning_moves_of_open_endings_are_those_of_plain_minimax(endings):
    dice, mixed = random.Random(endings), 0
    for _ in range(endings):
        game = random_ending(dice)
        place = dice.randrange(1, game.rules.players)
        # `within` changes no verdict here, but takes the general search instead of the one for places.
        for win in ({"place": place}, {"place": place, "within": 50}):
            found = Exercise.of(game, win=win, against="best").solve(AMPLE)
            assert set(found.winning_moves) == winning(game, in_place(game.turn, place)), game.record()
            assert not found.not_proved
        mixed += bool(found.winning_moves and found.losing_moves)
    assert mixed > endings / 8


def test_the_best_defence_jumps_in():
    def can_be_first(game, waited=()):
        if 1 in game.places:
            return game.places[0] == 1
        jumper = next((seat for seat in game.jumpers() if seat not in waited), None)
        jumper = None if jumper == game.turn else jumper
        moves = game.options() if jumper is None else game.jump_ins(jumper)
        after = [(game.play(move), ()) for move in moves] + [(game, (*waited, jumper))] * (jumper is not None)
        return (any if (game.turn if jumper is None else jumper) == 0 else all)(can_be_first(*one) for one in after)

    # Nobody can beat the 7s, but the last seat completes them and is out first.
    game = Round.from_hands(Rules(jump_in=True), ["7C 7D AC", "3C 4C", "7H 7S"])
    found = [Exercise.of(game, win={"place": 1}, against=others).solve(AMPLE) for others in ("lowest", "best")]
    assert ["7C 7D" in solution.winning_moves for solution in found] == [True, False]
    dice = random.Random(4)
    for _ in range(20):
        cards = dice.sample([rank + suit for rank in "7K" for suit in "CDHS"] + ["9C", "AC"], 10)
        game = Round.from_hands(Rules(jump_in=True), [cards[:4], cards[4:8], cards[8:]])
        found = set(Exercise.of(game, win={"place": 1}, against="best").solve(AMPLE).winning_moves)
        assert found == {move for move in game.options() if can_be_first(game.play(move))}, game.record()


def test_against_a_bot_the_winning_moves_are_those_that_beat_that_bot():
    dice = random.Random(2)
    for _ in range(25):
        game, bot = random_ending(dice), dice.choice(["lowest", "careful"])
        found = Exercise.of(game, win={"place": 1}, against=bot).solve(AMPLE)
        assert set(found.winning_moves) == winning(
            game, in_place(game.turn, 1), lambda at, bot=bot: [bot_move(at, bot)]
        )


def test_the_winning_moves_of_31_are_those_of_plain_minimax():
    dice, seen = random.Random(3), set()
    for seed in range(30):
        game = thirty_one.Game.start(thirty_one.Rules(players=2, max_bet=1), seed=seed, dealer=seed % 2)
        for _ in range(dice.randrange(2, 7)):
            after = game.play(dice.choice(game.options()[:2]))
            game = game if after.turn is None else after

        def gains(at, game=game):
            return None if at.turn is not None else at.chips[game.turn] > game.chips[game.turn]

        found = Exercise.of(game, win={"gain": 1}, against="best").solve(AMPLE)
        assert set(found.winning_moves) == winning(game, gains)
        seen.add(found.solvable)
    assert seen == {True, False}


def test_a_whole_deal_is_not_proved_and_can_still_be_shared():
    exercise = Exercise.of(Round.deal(Rules(players=2), seed=1), win={"place": 1}, against="best")
    found = exercise.solve(0.1)
    assert (found.solvable, found.every_move_wins, found.winning_moves) == (None, False, ())
    assert ExerciseSet.from_link(ExerciseSet([exercise]).link()).hands == (exercise,)


@pytest.mark.parametrize(
    "record",
    [
        ENDING | ASKED | {"hands": ["5D KD", "4C 9C AS"], "turn": 1, "hint": 'A "quote" \\ and {braces}'},
        {"format": 1, "game": "31", "hands": ["8S KD 9H", "KH 9C 6D"], "deck": "5H", "win": {"gain": 1}, "hint": "{x}"},
    ],
)
def test_an_exercise_saved_as_toml_is_a_lesson_that_its_solution_wins(record):
    ((name, table),) = tomllib.loads(Exercise.read(record).toml("my hand")).items()
    attempt = attempt_at(read_lesson(name, table), []).answered()
    assert attempt.board.fill_in(attempt.hints()[0].nl, "nl") == record["hint"]
    for move in attempt.lesson.solution:
        attempt = attempt.play(move).answered()
    assert attempt.outcome is True


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"win": {"plaec": 1}}, "plaec"),
        ({"win": {"gain": 1}}, "gain"),
        ({"win": {"place": 3}}, "place"),
        ({"win": {"place": "1"}}, "place"),
        ({"win": {"any_of": ["KD"]}}, "KD"),
        ({"win": {"effect": "fireworks"}}, "fireworks"),
        ({"against": "me"}, "lowest"),
        ({"question": "?" * 301}, "300"),
        ({"hands": ["4C", "5D"], "moves": ["4C"]}, "Nobody"),
        ({"format": 2}, "2"),
    ],
)
def test_a_broken_exercise_is_refused_with_its_cause(change, cause):
    with pytest.raises(BadInput, match=cause):
        Exercise.read(ENDING | ASKED | change)


@pytest.mark.parametrize(
    ("change", "status", "expected"),
    [
        ({}, 0, {"solvable": True, "winning_moves": ["4C", "9C"], "every_move_wins": False}),
        ({"hands": ["4C 5C", "AD"]}, 0, {"solvable": False, "winning_moves": []}),
        ({"hands": ["AC 2C", "5D 6D"]}, 0, {"solvable": True, "every_move_wins": True}),
        ({"moves": ["KD"]}, 1, {"legal": False, "reason": "not_held"}),
    ],
)
def test_the_command_answers_as_json(tmp_path, capsys, change, status, expected):
    (tmp_path / "hand.json").write_text(json.dumps(ENDING | ASKED | change), encoding="utf-8")
    assert run(["exercise", str(tmp_path / "hand.json"), "--json"]) == status
    answer = json.loads(capsys.readouterr().out)
    assert answer.items() >= expected.items()
    assert status or ExerciseSet.from_link(answer["link"]).hands[0].record()["question"] == ASKED["question"]
