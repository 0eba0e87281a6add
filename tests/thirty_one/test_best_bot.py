"""The stored solution at the real table: the bot, the odds against it, and the dealer's coach."""

from collections import Counter
from itertools import islice

import pytest

from kaarttafel import BadInput, BotError
from kaarttafel.thirty_one import Game, Move, Phase, Rules, bots, coach, events, odds, read_record
from kaarttafel.thirty_one.best_play.solution import stored_solution
from kaarttafel.thirty_one.hands import kind_of

HEAD = {"format": 1, "game": "thirty-one"}


def dealing(*hands, **fields):
    return read_record(HEAD | {"hands": list(hands), "turn": 0, **fields})


def a_mixed_hand():
    table = stored_solution(Rules(), "T").dealer_table()
    return next((hand, mix) for hand, mix in table.items() if len(hand) < 8 and 0.3 < max(mix.values()) < 0.7)


def test_sorted_open_cards_tell_nothing_of_the_order_in_which_they_came():
    one = dealing("9C 4D KS 5H", "7H").play("hide 2 sorted")
    other = dealing("KS 5H 9C 4D", "7H").play("verberg 4 gesorteerd")
    assert one.view(1) == other.view(1)
    assert one.events == (events.DealerSorted(0, ("?", "5H", "9C", "KS")),)
    assert one.record()["moves"][-1] == "hide 2 sorted"
    assert read_record(one.record()).view(1) == one.view(1)
    assert dealing("9C 4D KS 5H", "7H").play("hide 2").view(1).hands[0] == ("9C", "?", "KS", "5H")


def test_sorting_is_refused_where_hiding_is():
    assert dealing("9 5", "7").refusal("hide 1 sorted").reason == "must_show"
    assert dealing("9 9", "7").refusal("hide 3 sorted").reason == "no_such_card"
    with pytest.raises(BadInput, match="not a move"):
        dealing("9 9", "7").play("draw sorted")


def test_the_coach_reads_no_order_into_sorted_cards():
    seen = dealing("7 K K", "T").play("hide 1 sorted").view(1)
    assert "no fixed rule" in str(coach.advise(seen).against)


def test_the_bot_mixes_as_often_as_the_solution_says():
    hand, mix = a_mixed_hand()
    seen, bot = dealing(hand, "K").view(0), bots.Best(seed=1)
    moves = [bot(seen) for _ in range(1000)]
    made = Counter("draw" if move.kind == "draw" else kind_of(seen.hand[move.number - 1]) for move in moves)
    assert {choice: count / 1000 for choice, count in made.items()} == pytest.approx(mix, abs=0.05)
    assert {move.kind for move in moves} <= {"draw", "hide_sorted"}
    again = bots.Best(seed=1)
    assert [again(seen) for _ in range(50)] == moves[:50]


def test_with_several_players_each_solution_counts_by_its_bet():
    hand, _ = a_mixed_hand()
    alone = [coach.advise_dealer(dealing(hand, first).view(0)) for first in "K8"]
    both = coach.advise_dealer(dealing(hand, "K", "8", bets=[0, 3, 1]).view(0))
    assert both.values["draw"] == pytest.approx(0.75 * alone[0].values["draw"] + 0.25 * alone[1].values["draw"])
    assert sum(both.shares.values()) == pytest.approx(1, abs=0.001)


def test_the_odds_of_the_hidden_card_are_those_that_the_bot_brings_about():
    record, dealer, hidden = HEAD | {"hands": ["", "KS"], "bets": [0, 1]}, bots.Best(seed=2), Counter()
    for seed in range(2500):
        game = read_record(record | {"seed": seed})
        while game.phase is Phase.DEALER:
            game = game.play(dealer(game.view(0)))
        if game.view(1).hidden is not None and [kind_of(card) for card in game.hands[0][1:]] == ["T", "T"]:
            hidden[kind_of(game.hands[0][0])] += 1
    assert hidden.total() > 100
    exact = odds("K", "? 10 10", dealer_stands="best").hidden
    assert set(hidden) <= set(exact)
    assert {kind: hidden[kind] / hidden.total() for kind in exact} == pytest.approx(dict(exact), abs=0.1)


def test_open_cards_that_best_play_never_leaves_are_refused_with_a_way_out():
    with pytest.raises(BadInput, match="never leaves") as refused:
        odds("K 9", "? 2", dealer_stands="best")
    assert refused.value.remedy == ("dealer_stands", "person")


def test_rules_that_are_not_solved_are_not_passed_off_as_best_play():
    with pytest.raises(BadInput, match="must be solved first"):
        odds("K 9", "? 10 10", dealer_stands="best", rules=Rules(twos="four"))
    seen = dealing("K 9 8", "7", rules={"twos": "four"}).view(0)
    assert (coach.advise_dealer(seen), bots.Best()(seen)) == (None, Move("hide", 1))


@pytest.mark.parametrize("settings", [{"players": 5}, {"players": 16, "decks": 1}, {"players": 3, "aces": "one_low"}])
def test_the_bot_plays_legally_at_any_table(settings):
    rules = Rules(chips=500, **settings)
    ends = list(islice(bots.play_hands(Game.start(rules), [bots.Best(seed=3)] * rules.players), 6))
    assert [end.number for end in ends] == [1, 2, 3, 4, 5, 6]


def stand_on_26(view):
    if view.phase == "betting":
        return view.options[0]
    if view.total < 26 and view.total != 14:
        return "draw"
    return "hide 1" if view.must_hide else "stand"


def test_a_plain_function_plays_as_the_bot_that_it_imitates():
    mine, built_in = (
        list(islice(bots.play_hands(Game.start(seed=5), [bot] * 4), 20))[-1] for bot in (stand_on_26, bots.Steady())
    )
    assert mine == built_in


@pytest.mark.parametrize(
    ("strategy", "fault"), [(lambda view: "hide 9", "gave the move"), (lambda view: 1 / 0, "Zero")]
)
def test_a_fault_of_a_strategy_names_it_and_replays(strategy, fault):
    with pytest.raises(BotError, match=fault) as failed:
        next(bots.play_hands(Game.start(seed=5, dealer=0), [strategy, *[stand_on_26] * 3]))
    assert "<lambda>" in str(failed.value)
    assert read_record(failed.value.record).view(0) == failed.value.view
