import itertools
import json
import random

import numpy as np
import pytest
from scipy.stats import binomtest

from kaarttafel import BadInput, BotError
from kaarttafel.analysis.thirty_one import Plan, compare, evenings, hands, solve, winnings
from kaarttafel.analysis.thirty_one.evening import compiled, interpreted, results
from kaarttafel.analysis.thirty_one.evening.side import BOTS, Piece, Player, Side
from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.core import intervals
from kaarttafel.core.steps import finish
from kaarttafel.thirty_one import Game, Rules, bots
from kaarttafel.thirty_one.bots.style import BETTINGS
from kaarttafel.thirty_one.hands import score_name
from tests.thirty_one.test_any_game import random_rules

AMPLE = Rules(chips=10_000)
HEADS_UP = AMPLE.replace(players=2, shuffle="every_hand")


def play(plan, number):
    return LocalWorkers().ask(results.PLAY, Piece(plan.side(), number, 1))[0]


def random_side(seed):
    chance = random.Random(seed)
    rules = random_rules(chance).replace(chips=chance.choice([3, 12, 200]), players=chance.choice([2, 3, 4, 5, 9, 16]))
    players = [
        Player(chance.choice(list(BOTS)), chance.choice(BETTINGS), chance.randint(20, 31), chance.randint(20, 31))
        for _ in range(rules.players)
    ]
    return Side(rules, tuple(players), 48 // rules.players + 2, chance.randrange(2**32))


# In the last one, a steady bot takes its bets from a solution that differs from the rule of thumb.
@pytest.mark.parametrize("seed", [*range(40), 1204])
def test_compiled_and_interpreted_evenings_are_the_same_under_random_rules(seed):
    # Any solution will do to compare them, and so will none.
    piece, solutions = Piece(random_side(seed), seed, 1), solve().solutions if seed % 8 else []
    assert compiled.play(piece, solutions).tolist() == interpreted.play(piece, solutions).tolist()


def test_best_play_with_bets_wins_what_the_solver_proves():
    dealer, proved = winnings(HEADS_UP, hands=100, evenings=3000).loc["dealer"], solve().with_bets
    assert -dealer["high"] < 100 * proved.low < 100 * proved.high < -dealer["low"]
    assert dealer["high"] - dealer["low"] < 1.6


@pytest.mark.parametrize("bot", ["remembers", "remembers_aces", "remembers_last"])
def test_with_one_player_and_a_fresh_deck_memory_changes_no_hand(bot):
    assert hands(HEADS_UP, bots=[bot, "best"], evenings=40).equals(hands(HEADS_UP, bots="best", evenings=40))


def test_memory_pays_until_every_hand_is_shuffled():
    found = compare(AMPLE, AMPLE.replace(shuffle="every_hand"), bots="remembers,best,best,best", evenings=100)
    assert found.loc["seat.0", "a"] > 100
    assert abs(found.loc["seat.0", "b"]) < 15


def test_the_rows_of_hands_are_those_of_the_real_table():
    rules = Rules(chips=6, buy_in=True)
    rows = hands(rules, bots="steady", hands=30, evenings=3, seed=4).query("evening == 2")
    games = itertools.islice(bots.play_hands(Game.start(rules, seed=4, match=2), [bots.Steady()] * 4), 30)
    depth = 0
    for (_, hand), game in zip(rows.groupby("hand"), games, strict=True):
        seen = game.view()
        assert (hand["depth"] == depth).all()
        assert hand["deals"].tolist() == [seat == game.dealer for seat in range(4)]
        assert hand[["bet", "result", "chips"]].T.to_numpy().tolist() == [[*seen.bets], [*seen.gains], [*seen.chips]]
        assert hand["score"].tolist() == [score_name(score) for score in seen.scores]
        firsts = [cards[0][0].translate(str.maketrans("JQK", "TTT")) for cards in game.hands]
        assert hand["first_card"].dropna().tolist() == firsts[: game.dealer] + firsts[game.dealer + 1 :]
        depth += sum(map(len, game.hands))


def test_the_measures_follow_from_the_rows_also_when_evenings_end_early():
    asked = {"rules": Rules(players=3, chips=5), "evenings": 60}
    rows, found = hands(**asked), winnings(**asked)["value"]
    count, by_seat = len(rows) / 3, rows.groupby(["evening", "seat"])
    assert count < 60 * results.HANDS
    assert found["dealer"] == pytest.approx(100 * rows.query("deals")["result"].sum() / count)
    assert found["seat.1"] == pytest.approx(100 * rows.query("seat == 1")["result"].sum() / count)
    assert found["player"] == pytest.approx(100 * rows.query("bet > 0")["result"].mean())
    assert found["place.2"] == pytest.approx(100 * rows.query("bet > 0 and place == 2")["result"].mean())
    assert found["per_chip"] == pytest.approx(100 * rows.query("not deals")["result"].sum() / rows["bet"].sum())
    assert found["broke"] == pytest.approx((by_seat["chips"].last() == 0).mean())
    assert found["swing"] == pytest.approx(by_seat["result"].sum().abs().mean())
    firsts = rows.query("hand == 0 and deals")[["evening", "seat"]]
    assert found["first_dealer"] == pytest.approx(rows.merge(firsts)["result"].sum() / 60)


def test_the_interval_of_a_ratio_and_of_a_difference_holds_the_truth_19_times_in_20():
    dice, hits = np.random.default_rng(1), np.zeros(2)
    for _ in range(600):
        size = dice.integers(10, 50, 80)
        luck = dice.normal(0, 3 * np.sqrt(size))
        a, b = ([*zip(rate * size + luck + dice.normal(0, 4, 80), size, strict=True)] for rate in (2, 3))
        one, gap = intervals.ratio(a), intervals.difference_of_ratios(a, b)
        hits += [one.low < 2 < one.high, gap.low < 1 < gap.high]
    assert hits / 600 == pytest.approx([0.95, 0.95], abs=0.025)


def test_a_users_bot_sits_among_the_built_in_ones_and_is_named_when_it_fails():
    def imitator(view):
        return bots.Steady()(view)

    size = {"hands": 8, "evenings": 2}
    assert hands(bots=[imitator, "best,best", "careful"], **size).equals(hands(bots="steady,best,best,careful", **size))
    with pytest.raises(BotError, match="lambda"):
        winnings(bots=lambda view: "stand", **size)


@pytest.mark.parametrize(
    ("wrong", "told"),
    [
        ({"bots": "lowest"}, "no bot for 31"),
        ({"bots": "best,best"}, "bots named is 2"),
        ({"hands": 0}, "hands"),
        ({"evenings": 10**9}, "evenings"),
        ({"seed": -1}, "seed"),
    ],
)
@pytest.mark.parametrize("function", [hands, winnings])
def test_a_simulation_that_cannot_be_played_is_refused_at_once(function, wrong, told):
    with pytest.raises(BadInput, match=told):
        function(**wrong)


@pytest.mark.parametrize("players", [2, 4, 9])
def test_memory_knows_the_next_card_once_all_but_one_of_the_shuffled_deck_was_seen(players):
    rules = Rules(players=players, chips=500)
    for number in range(5):
        known_after = play(Plan(rules=rules, hands=20), number).known_after
        start = Game.start(rules, seed=1, match=number)
        games = list(itertools.islice(bots.play_hands(start, [bots.Steady()] * players), known_after))
        seen = [sum(len(game.view().spent) for game in games[:hands]) for hands in (known_after - 1, known_after)]
        assert seen[0] < 52 * rules.deck_count - 1 <= seen[1]


def test_memory_knows_nothing_when_every_hand_is_shuffled():
    assert play(Plan(rules=Rules(shuffle="every_hand"), hands=20), 0).known_after == 0


def test_whoever_is_broke_stays_broke():
    frame = evenings(Plan(rules=Rules(chips=4), hands=20, betting="highest"), 40)
    assert frame.broke.is_monotonic_increasing
    assert frame.broke.iloc[0] == 0 < frame.broke_low.iloc[-1]


def test_doubling_doubles_after_each_loss_and_starts_again_after_a_win():
    rules = Rules(players=16, chips=5000, max_bet=1000)
    chips = play(Plan(rules=rules, hands=20, betting="doubling", others_betting="lowest", seed=3), 0).chips
    games = itertools.islice(bots.play_hands(Game.start(rules, seed=3), [bots.Steady()] * 16), 20)
    bet, highest = 1, 1
    for game, (before, after) in zip(games, itertools.pairwise(chips), strict=True):
        if game.dealer != 0:
            assert abs(after - before) == bet
            bet = 1 if after > before else 2 * bet
            highest = max(bet, highest)
    assert highest >= 4


def test_an_evening_does_not_depend_on_how_the_work_is_cut():
    side = Side.of(Rules(), "remembers", 200, 5)
    assert len(side.pieces(20)) > 1
    assert finish(results.play([side], 20, LocalWorkers())) == [LocalWorkers().ask(results.PLAY, Piece(side, 0, 20))]


@pytest.mark.parametrize(("times", "out_of"), [(0, 30), (7, 100), (400, 400)])
def test_the_interval_of_a_share_is_that_of_wilson(times, out_of):
    assert intervals.share(times, out_of)[1:] == pytest.approx(binomtest(times, out_of).proportion_ci(method="wilson"))


@pytest.mark.parametrize(
    "wrong", [{"hands": 50}, {"betting": "wild"}, {"rules": Rules(buy_in=True)}, {"stands_on": 40}, {"seed": -1}]
)
def test_a_plan_that_cannot_be_played_is_refused(wrong):
    with pytest.raises(BadInput):
        Plan(**wrong)


def test_a_strategy_of_ones_own_meets_the_same_deals_as_the_bot_that_it_imitates():
    plan, imitated = Plan(hands=20), bots.Steady(betting=bots.high_on_a_good_card)
    assert evenings(plan, 4, strategy=lambda view: str(imitated(view))).equals(evenings(plan, 4))
    timid = evenings(plan, 4, strategy=lambda view: view.options[-1])
    assert timid["mean"].iloc[-1] < evenings(plan, 4)["mean"].iloc[-1]


def test_numpy_integers_count_as_integers():
    found = winnings(hands=np.int64(2), evenings=np.int32(3), seed=np.int64(4))
    assert json.loads(json.dumps(found.attrs))["evenings"] == 3
    assert Plan(hands=np.int64(40), stands_on=np.int8(27)).side() == Plan(hands=40, stands_on=27).side()
    assert bots.Remembers(memory=np.int64(5)).style() == bots.Remembers(memory=5).style()


def test_a_name_may_have_a_hyphen():
    assert Side.of(Rules(players=2), "Remembers-aces, best", 1, 1).provenance()["bots"] == "remembers_aces,best"


def test_evenings_that_happen_to_be_alike_give_no_interval():
    dealer = winnings(Rules(players=2), hands=1, evenings=2).loc["dealer"]
    assert dealer.isna().tolist() == [False, True, True]
