import pickle

import pytest

from kaarttafel.thirty_one import Game, IllegalMove, Phase, Rules, events, read_record
from kaarttafel.thirty_one.moves import read_move
from kaarttafel.words import BadInput


def game(deck, moves="", chips=(50, 50), rest=True, **rules):
    """Seat 0 deals from a stacked deck."""
    record = {"format": 1, "game": "thirty-one", "rules": rules, "chips": list(chips), "deck": deck, "rest": rest}
    return read_record(record | {"moves": [move for move in moves.split(",") if move]})


def ranks(cards):
    return " ".join(card[0] for card in cards)


def reason(position, move):
    with pytest.raises(IllegalMove) as refused:
        position.play(move)
    assert refused.value.text("en") != refused.value.text("nl")
    return refused.value.reason


DEALER_27 = "draw,draw,draw,hide 1"
THREE = (50, 50, 50)


def test_cards_and_bets_go_round_from_the_dealers_right():
    start = Game.start(Rules(players=4), seed=3, dealer=2)
    assert [event.seat for event in start.events if isinstance(event, events.Dealt)] == [3, 0, 1]
    assert [start.turn, start.play("bet 1").turn, start.play("bet 1").play("bet 1").turn] == [3, 0, 1]


def test_any_seat_can_be_the_first_dealer():
    assert {Game.start(seed=seed).dealer for seed in range(40)} == {0, 1, 2, 3}


def test_six_players_get_two_decks():
    sizes = [len(Game.start(Rules(players=players)).history[0].opening.deck) for players in (5, 6)]
    assert sizes == [52, 104]


def test_a_bust_dealer_pays_every_bet_and_loses_the_deal():
    end = game("5 6 T T 5 9", "bet 2,bet 3,draw,draw,draw,draw", THREE)
    assert (end.phase, end.chips, end.play("deal").dealer) == (Phase.SETTLED, (45, 52, 53), 1)


def test_a_dealer_with_31_takes_every_bet_and_stays():
    end = game("5 6 A A 9", "bet 2,bet 3,draw,draw,draw", THREE)
    assert (end.chips, end.play("deal").dealer) == ((55, 48, 47), 0)


def test_a_dealer_who_stops_on_14_shows_every_card_but_may_draw_on():
    fourteen = game("5 9 5", "bet 1,draw,draw")
    assert fourteen.options() == ["draw", "stand"]
    assert reason(fourteen, "hide 1") == "must_show"
    assert ranks(fourteen.play("stand").view(1).hands[0]) == "9 5"


def test_a_plain_14_is_hidden_like_any_other_hand():
    fourteen = game("5 9 5", "bet 1,draw,draw", fourteen="plain")
    assert reason(fourteen, "stand") == "must_hide"
    assert ranks(fourteen.play("hide 2").view(1).hands[0]) == "9 ?"


@pytest.mark.parametrize(
    ("cards", "gain"), [("T T 8", 4), ("T T 7", -4), ("T T 6", -4), ("T 4", 4)], ids=["higher", "equal", "lower", "14"]
)
def test_only_a_higher_hand_is_paid(cards, gain):
    first, *more = cards.split()
    end = game(f"{first} 9 9 9 {' '.join(more)}", f"bet 4,{DEALER_27},{'draw,' * len(more)}stand")
    assert end.chips == (50 - gain, 50 + gain)


@pytest.mark.parametrize(("twos", "gain"), [("fourteen", -1), ("beats_fourteen", 1), ("four", -1)])
def test_a_pair_of_twos_against_a_dealers_14(twos, gain):
    assert game("2 9 5 2", "bet 1,draw,draw,stand,draw,stand", twos=twos).chips[1] == 50 + gain


def test_31_is_paid_at_once_and_a_bust_is_lost_at_once():
    paid = game("A T 9 9 9 T T K Q J", f"bet 2,bet 3,{DEALER_27},draw,draw", THREE)
    assert (paid.chips, paid.turn) == ((48, 52, 50), 2)
    lost = game("T T 9 9 9 K Q J", f"bet 2,bet 3,{DEALER_27},draw,draw,draw", THREE)
    assert (lost.chips, lost.turn, ranks(lost.deck[-4:])) == ((52, 48, 50), 2, "T K Q J")


def test_cards_go_under_in_playing_order_with_a_bust_first_and_the_dealers_last():
    end = game("3 T 9 9 9 4 K Q J 8", f"bet 1,bet 1,{DEALER_27},draw,stand,draw,draw,draw", THREE, rest=False)
    assert ranks(end.deck) == "8 T K Q J 3 4 9 9 9"
    assert ranks(end.play("deal").deck) == "K Q J 3 4 9 9 9"


def test_a_player_who_wants_a_card_from_an_empty_deck_stands():
    end = game("5 9 9 9", f"bet 1,{DEALER_27},draw", rest=False)
    assert (end.events[0], end.chips) == (events.DeckEmpty(1), (51, 49))


def test_a_dealer_takes_at_least_one_card_and_none_from_an_empty_deck():
    assert reason(game("5 9", "bet 1", rest=False), "hide 1") == "must_draw"
    assert reason(game("5 9", "bet 1,draw", rest=False), "draw") == "deck_empty"


@pytest.mark.parametrize(("rule", "dealers"), [("on_bust", [0, 0, 0, 0]), ("bust_or_two_hands", [0, 1, 1, 0])])
def test_the_deal_passes_after_two_hands_only_by_that_rule(rule, dealers):
    position, seen = game("", deal_passes=rule), []
    for _ in dealers:
        for move in ("bet 1", "draw", "hide 1", "stand", "deal"):
            position = position.play(move)
        seen.append(position.dealer)
    assert seen == dealers


def test_bets_are_capped_in_playing_order_so_that_the_dealer_can_pay():
    second = game("", "bet 5", (7, 50, 50, 50), min_bet=3)
    assert second.options() == ["bet 2"]
    assert reason(second, "bet 3") == "dealer_cannot_pay"
    after = second.play("bet 2")
    assert (after.phase, after.events) == (Phase.DEALER, (events.Bet(2, 2, capped=True), events.SatOut(3)))


def test_a_player_below_the_minimum_bets_all_and_one_without_chips_is_out():
    start = game("", "", (50, 0, 2), min_bet=3)
    assert (start.turn, start.hands[1], start.options()) == (2, (), ["bet 2"])
    assert [reason(start, move) for move in ("bet 1", "bet 3")] == ["bet_too_low", "not_enough_chips"]


def test_a_dealer_without_chips_loses_the_deal_to_the_next_seat_that_has_some():
    dealt = game("T 5 9 9 9 T 8", f"bet 2,{DEALER_27},draw,draw,stand,deal", (2, 0, 50, 50))
    assert dealt.events[0] == events.DealPassed(2, "no_chips")


def test_the_game_ends_when_one_holds_all_the_chips_unless_others_may_buy_in():
    moves = f"bet 1,{DEALER_27},stand"
    assert reason(game("5 9 9 9", moves, (50, 1)), "deal") == "game_over"
    broke = game("5 9 9 9", moves, (50, 1), buy_in=True)
    assert reason(broke, "deal") == "nobody_to_play"
    assert broke.play("buy 1 20").play("deal").chips == (51, 20)
    assert broke.play("stop").over


def test_a_move_out_of_place_is_refused_with_its_reason():
    start, settled = game(""), game("5 9 9 9", f"bet 1,{DEALER_27},stand", buy_in=True)
    assert [reason(start, move) for move in ("draw", "bet 6", "buy 1 5")] == ["not_now", "bet_too_high", "no_buy_in"]
    assert [reason(settled, move) for move in ("buy 2 5", "buy 1 -5")] == ["no_such_seat", "bad_buy_in"]
    assert reason(start.play("bet 1").play("draw"), "hide 2") == "no_such_card"


def test_a_refusal_survives_a_trip_between_processes():
    refused = pickle.loads(pickle.dumps(game("").refusal("bet 6")))
    assert (refused.reason, str(refused)) == ("bet_too_high", "The highest bet at this table is 5. Bet 1 to 5 chips.")


def test_with_a_shuffle_for_every_hand_the_deals_do_not_depend_on_the_play():
    start = Game.start(Rules(players=2, shuffle="every_hand"), seed=5).play("bet 1").play("draw").play("hide 1")
    assert start.play("stand").play("deal").deck == start.play("draw").play("stand").play("deal").deck != start.deck


@pytest.mark.parametrize(
    ("typed", "move"),
    [(" BET  5", "bet 5"), ("Kopen", "draw"), ("pas!", "stand"), ("inzet=3", "bet 3"), ("bijkopen 2, 50", "buy 2 50")],
)
def test_moves_are_read_as_people_type_them(typed, move):
    assert str(read_move(typed)) == move


@pytest.mark.parametrize("typed", ["", "bet", "draw 2", "bet 1.5", "7H", "bet " + "9" * 5000])
def test_what_is_no_move_is_bad_input(typed):
    with pytest.raises(BadInput, match="is not a move"):
        read_move(typed)
