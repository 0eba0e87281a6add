import pytest

from kaarttafel.analysis import thirty_one
from kaarttafel.thirty_one import Rules, coach, read_record
from kaarttafel.thirty_one.best_play.solution import stored_solution
from kaarttafel.thirty_one.hands import KINDS
from tests.table.thirty_one.reader import Reader

UNSOLVED = {"twos": "four", "fourteen": "plain"}


def position(first, players=2, **more):
    rules = {"players": players} | more.pop("rules", {})
    return {"format": 1, "game": "thirty-one", "deck": f"{first}S", "rest": True, "dealer": 0, "rules": rules, **more}


def advice(first, dealer, **more):
    return coach.advise_bet(read_record(position(first, **more)).view(1), dealer)


def notes(reader):
    return [block["text"] for block in reader.blocks("text") if block["lead"]]


@pytest.mark.parametrize("first", KINDS)
def test_against_best_play_the_bet_is_high_just_where_the_card_surely_wins(first):
    found = advice(first, "best", rules={"min_bet": 2, "max_bet": 9})
    assert found.bet == (9 if stored_solution(Rules(), first).low > 0 else 2)


@pytest.mark.parametrize(("total", "rules"), [(22, {}), (26, {}), (29, {}), (26, {"decks": 2}), (26, {"twos": "four"})])
def test_against_a_dealer_who_stands_on_a_total_the_value_is_the_exact_one(total, rules):
    exact = thirty_one.edge(Rules(**rules), dealer_stands=total).by_first_card
    assert {first: advice(first, total, rules=rules).value for first in KINDS} == pytest.approx(exact, abs=1e-9)


@pytest.mark.parametrize("dealer", [None, 17])
def test_against_any_other_dealer_only_a_low_bet_on_a_winning_card_is_a_sure_mistake(dealer):
    ace, seven = advice("A", dealer), advice("7", dealer)
    assert ace.is_floor and ace.cost(1) == pytest.approx(4 * stored_solution(Rules(), "A").low)
    assert (seven.bet, seven.cost(5)) == (1, 0)


def test_the_advice_is_a_bet_that_the_chips_allow():
    assert advice("A", 26, chips=[3, 50]).bet == 3
    assert advice("A", 26, chips=[50, 2]).cost(2) == 0


def test_a_small_value_makes_no_mistake_once_other_players_hold_cards():
    assert advice("T", "best").cost(5) > 0
    assert advice("T", "best", players=4).cost(5) == 0
    assert advice("7", 26, players=4).cost(5) > 0


@pytest.mark.parametrize(
    ("first", "more", "said"),
    [
        ("4", {}, "Bet high: 5 chips. Played well, 4♠ wins 17.3 chips per 100 bet against a dealer who stands on 26"),
        ("3", {}, "It hardly matters, but bet high"),
        ("T", {"dealer_stands": "best"}, "Bet low: 1 chip. Even played well, 10♠ loses 2.2 chips"),
        ("7", {"dealer_stands": 17}, "A low bet is the safe one: 1 chip. Against the best dealer, 7♠ loses 9.3"),
        ("A", {"rules": {"min_bet": 5}}, "You have no choice: the bet is 5 chips. Played well, A♠ wins 24.0"),
        ("A", {"rules": UNSOLVED}, "A rule of thumb: bet high on an ace, and low on any other card. The coach has no"),
        ("A", {"rules": UNSOLVED, "dealer_stands": "best"}, "A rule of thumb"),
    ],
)
def test_hint_gives_the_bet_and_the_value_of_the_card(first, more, said):
    assert Reader().sit_down(**position(first, **more)).press("hint").startswith(said)


@pytest.mark.parametrize(
    ("first", "more", "bet", "said"),
    [
        ("7", {}, 5, ["A bet of 1 chip was better.", "your bet of 5 costs 0.23 chips"]),
        ("A", {"hand": 3}, 2, ["Unless you remember which cards are coming, a bet of 5 chips", "costs 0.72"]),
        ("A", {}, 5, []),
        ("3", {}, 1, []),
        ("A", {"rules": UNSOLVED}, 1, []),
    ],
)
def test_only_a_poor_bet_gets_a_note(first, more, bet, said):
    reader = Reader().sit_down(**position(first, **more))
    reader.press("bet", chips=bet)
    assert len(notes(reader)) == bool(said)
    assert all(words in notes(reader)[0] for words in said)
