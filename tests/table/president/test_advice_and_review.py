"""“What is best?” and the review, at a table without compiled code."""

import dataclasses

import pytest

from kaarttafel.president.advice import Review, Turn
from kaarttafel.table.president import advice, review
from tests.president.mixes import played
from tests.table.president.test_match import Screen

# Seat 0 passes on the 4 with a winning hand, and ends last.
THROWN_AWAY = played("5C 2S|4C 6D|7D 8D", "4C,7D,pass,pass,8D,pass,pass,5C,6D", turn=1)


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setattr(advice, "ROUGH", dataclasses.replace(advice.ROUGH, cards=1500))


def opened(game, lang="en"):
    return Screen({"open": True}, lang=lang).open(game.record())


def labels(screen):
    return [button["label"] for block in screen.of_type("buttons") for button in block["buttons"]]


def reviewed(screen):
    screen.send("coach", round=0)
    while screen.view["auto"]:
        screen.send(screen.view["auto"]["action"]["type"])
    return screen


def test_what_is_best_marks_the_cards_and_says_that_it_is_rough():
    screen = opened(played("4C 2S|5D 6D 7D|8H 9H TH")).send("resume").send("advise")
    assert screen.view["status"]["text"].startswith("Best: 2♠")
    assert [card["card"] for card in screen.of_type("hand")[0]["shown"] if card["marked"]] == ["2S"]
    assert [row[0] for row in screen.of_type("grid")[0]["rows"]] == ["2♠ ✓", "4♣"]
    assert any("rough" in block["text"] for block in screen.of_type("text"))
    assert "What is best?" in labels(screen.send("play", cards=["2S"]))
    assert "error" in screen.answer("advise")


@pytest.mark.parametrize("lang", ["en", "nl"])
def test_a_review_shows_the_miss_and_its_parts_add_up(lang):
    screen = reviewed(opened(THROWN_AWAY, lang))
    (chart,), (split,) = screen.of_type("chart"), screen.of_type("grid")
    assert len(chart["points"]) == chart["steps"] and chart["points"][-1]["value"] == 3
    assert "1" in [point["mark"] for point in chart["points"]]
    *parts, result = (float(row[1].replace(",", ".").replace("−", "-")) for row in split["rows"])
    assert sum(parts) == pytest.approx(result) == 3
    assert any("2♠" in block["lead"] for block in screen.of_type("text"))


def test_trying_again_goes_back_to_the_move_and_undo_to_the_review():
    screen = reviewed(opened(THROWN_AWAY)).send("try_again", move=2)
    assert screen.match.round.moves == ("4C", "7D")
    assert screen.send("undo").of_type("chart")


def test_a_round_that_is_still_being_played_has_no_review():
    screen = opened(played("5C 2S|4C 6D|7D 8D", "5C"))
    assert not {"How did I play?", "Review this round"} & set(labels(screen))
    assert "once it is over" in screen.answer("coach", round=0)["error"]


@pytest.mark.parametrize(
    ("change", "told", "row"),
    [
        (0.0, "You played as well as a strong bot. A deeper look still found 3 better moves.", "0.0"),
        (0.1, "You played about 0.3 of a place worse than a strong bot. These 3 moves", "+0.3"),
        (2.0, "Added up over all your moves, you gave away about 6.0 places more than a strong bot.", "+6.0"),
        (-0.1, "You played about 0.3 of a place better than a strong bot. A deeper look", "−0.3"),
    ],
)
def test_a_reviews_headline_says_of_the_play_what_its_table_says(change, told, row):
    turns = tuple(Turn(number, "pass", 2, change, better="5C", cost=0.2) for number in range(3))
    found = Review(seat=0, place=3, par=2, deal=0, exchange=0, moves=3, turns=turns)
    assert told in review.status(found, "en")
    assert review.split(found, THROWN_AWAY, "en")[0].rows[2][1] == row
