import subprocess
import sys

import pytest

from kaarttafel.analysis import jobs
from kaarttafel.analysis import thirty_one as analysis
from kaarttafel.core.intervals import mean
from kaarttafel.thirty_one import Game, Rules, bots

QUICK = {"dealer_stands": 12, "gone": "T T"}


def played(rules, bot, hands):
    """The player's gain in the first hand of many games."""
    games = (Game.start(rules, seed=4, match=match, dealer=0) for match in range(hands))
    return mean([next(bots.play_hands(game, [bot, bot])).chips[1] - rules.chips for game in games])


@pytest.mark.parametrize(
    ("settings", "dealer_stands", "player_stands", "hands"),
    [
        ({}, 26, 26, 20_000),
        ({"decks": 2, "aces": "alternating", "twos": "beats_fourteen"}, 28, 24, 5_000),
        ({"fourteen": "plain"}, 23, None, 2_000),
    ],
)
@pytest.mark.slow
def test_the_real_game_on_fresh_shuffles_agrees_with_the_edge(settings, dealer_stands, player_stands, hands):
    rules = Rules(players=2, **settings)
    kind = bots.Steady if player_stands else bots.Careful
    found = played(rules, kind(stands_on=player_stands or 26, dealer_stands=dealer_stands), hands)
    exact = analysis.edge(rules, dealer_stands=dealer_stands, player_stands=player_stands).player_ev
    assert found.low < exact < found.high


@pytest.fixture
def solved(monkeypatch):
    """The jobs that were run."""
    asked, run = [], jobs.perform
    monkeypatch.setattr(jobs, "perform", lambda job, *rest: asked.append(job) or run(job, *rest))
    return asked


def test_an_answer_is_worked_out_once_however_the_question_is_put(solved):
    first = analysis.edge(**QUICK)
    assert solved
    solved.clear()
    assert analysis.edge(Rules(players=3, max_bet=9), dealer_stands=12, gone="king of hearts, v") == first
    assert not solved


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"0.0", b"0.1"), lambda data: b"\xff" * 99],
)
def test_a_damaged_cache_is_mended(cache, damage):
    first = analysis.edge(**QUICK)
    (path,) = cache.iterdir()
    good = path.read_bytes()
    path.write_bytes(damage(good))
    assert analysis.edge(**QUICK) == first
    assert path.read_bytes() == good


def test_a_cache_that_cannot_be_written_costs_no_answer(cache):
    cache.write_text("a file where the folder should be")
    assert -1 < analysis.edge(**QUICK).player_ev < 1


def test_progress_only_rises_and_ends_at_one():
    shares = []
    analysis.strategy(**QUICK, progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


def test_the_usual_figures_need_no_solving(solved):
    grid = analysis.stopping_points()
    best = grid[grid.player_stands.isna()].set_index("dealer_stands").player_ev
    assert all(grid.player_ev <= grid.dealer_stands.map(best))
    assert all(analysis.hiding().change <= 0), "knowing less never helps the player"
    assert list(analysis.variants().option) == ["decks", "twos", "twos", "aces", "aces", "fourteen"]
    assert analysis.dealer_scores().chance.sum() == pytest.approx(1)
    cards = analysis.first_cards()
    assert (cards.chance * cards.player_ev).sum() == pytest.approx(best[26])
    # Burning a card that the player gets to see can only help.
    assert 0 <= (analysis.removals().change * cards.chance).sum() < 0.001
    best_total = grid.dropna().query("dealer_stands == 26").player_ev.max()
    assert best_total < analysis.strategy().attrs["chart_ev"] < best[26]
    assert not solved


def test_stored_figures_and_the_dashboards_load_nothing_heavy():
    code = (
        "import sys; from kaarttafel import widgets as w\n"
        "boards = w.EdgeDashboard, w.EveningDashboard, w.HandDashboard, w.StrategyDashboard\n"
        "assert all(board().wait().figures.rows for board in boards)\n"
        "assert not {'numba', 'scipy', 'pandas'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
