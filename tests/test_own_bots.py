import json

import pytest

from kaarttafel import BotError, president, thirty_one
from kaarttafel.core.own_bots import ask_bot

ROUND = president.Round.from_hands(president.Rules(), ["9C 9D 3C", "4H KS KH", "5D"]).play("9C 9D")


@pytest.mark.parametrize("given", ["KS KH", ["KS", "KH"], ("KS", "KH")])
def test_a_bot_gives_its_move_as_text_or_as_cards(given):
    assert ask_bot(lambda view: given if view.hand == ("4H", "KH", "KS") else None, ROUND) == "KS KH"


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (lambda: "4H", "you need two cards"),
        (lambda: "banana", "banana"),
        (lambda: None, "no move"),
        ([].pop, "IndexError"),
    ],
)
def test_a_failing_bot_is_named_with_its_seat_and_a_record_of_the_position(answer, told):
    def bold(view):
        return answer()

    with pytest.raises(BotError, match=f"bold in seat 1 .*{told}") as raised:
        ask_bot(bold, ROUND)
    text = str(raised.value)
    assert president.read_round(json.loads(text[text.index('{"format"') :])) == ROUND
    assert president.read_round(raised.value.record) == ROUND
    assert "bold op stoel 1" in raised.value.text("nl")


def test_a_strategy_of_31_is_asked_in_the_same_way():
    game = thirty_one.Game.start(thirty_one.Rules(), seed=1)
    assert game.refusal(ask_bot(thirty_one.bots.Steady(), game)) is None
    with pytest.raises(BotError) as raised:
        ask_bot(lambda view: "bet 9999", game)
    assert raised.value.record == game.record()
    assert raised.value.__cause__.reason == game.refusal("bet 9999").reason
