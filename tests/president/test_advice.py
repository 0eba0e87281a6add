import pytest

from kaarttafel.president import bot_move
from kaarttafel.president.advice.hints import advise, explain
from kaarttafel.words import LANGUAGES
from tests.president.bots.positions import mixed_positions, with_rest_played
from tests.president.mixes import played

OTHERS = "|6C 6D 7D 9D TD JD|6H 7H 9H TH JH QH"
PROMISE_THE_LEAD = ("unbeatable", "ends_trick", "runs_out", "runs_out_later")


@pytest.mark.parametrize(
    ("hands", "moves", "rules", "move", "words"),
    [
        ("3C 5D 5H 9S KC QS" + OTHERS, "", {}, "3C", "your weakest card"),
        ("4C 2S" + OTHERS, "", {}, "2S", "go out with 4♣"),
        ("4C 2S" + OTHERS, "", {"call_last_card": True}, "2S!", "call your last card"),
        ("3S 4S 5S 9C KC QD" + OTHERS, "", {"straights": True}, "3S 4S 5S", "A straight rids you of 3 cards"),
        ("AD 7H|9C 3C|3H 5H", "AD", {}, "pass", "nothing that fits"),
        ("5D 7H|2C|3H 5H", "5D", {"no_finish_on_two": True}, "pass", "Going out on 2♣ would cost you your place"),
        ("3C 3D 3H 4S 5H KC|6C 7C 8C|9C AC 2C", "", {"ranking": (0, 1, 2)}, "4S 5H", "You keep your 3s"),
    ],
)
def test_a_hint_names_the_move_and_its_reason(hands, moves, rules, move, words):
    advised, reason = advise(played(hands, moves, **rules))
    assert advised == move
    assert words in reason.text("en")


def test_a_hint_is_always_legal():
    for game in mixed_positions(40, 9)[::5]:
        assert game.refusal(advise(game)[0]) is None


def test_a_hint_sees_a_won_duel():
    _, reason = advise(with_rest_played(played("5C 9C AC|3D 4D KD")))
    assert reason.key == "president_advice.wins_duel"


def test_any_move_has_a_reason_in_both_languages_and_what_it_promises_comes_true():
    given = set()
    for number, game in enumerate(mixed_positions(40, 9)):
        move = bot_move(game, "careful" if number % 3 else "random")
        reason = explain(game, move)
        assert len({reason.text(lang) for lang in LANGUAGES}) == 2
        key = getattr(reason, "parts", [reason])[0].key.removeprefix("president_advice.")
        given.add(key)
        after = game.play(move)
        if key == "pass.only":
            assert game.options() == ["pass"]
        if key in PROMISE_THE_LEAD:
            while after.view(None).trick:
                assert after.options() == ["pass"]
                after = after.play("pass")
            assert after.turn == game.turn
    assert len(given) > 20
