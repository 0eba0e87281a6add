"""Simulations as pandas frames. A frame's `attrs` hold the rules, bots, seed and size of its sample."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import pandas as pd

from kaarttafel.analysis.president import find, round_rows, tactics
from kaarttafel.analysis.president.advice import advice_for, review_of
from kaarttafel.analysis.president.simulator import places
from kaarttafel.analysis.president.simulator.experiment import OWN_MATCHES, Bots, Experiment
from kaarttafel.analysis.president.simulator.hands import AFTER_EXCHANGE, DEALT
from kaarttafel.analysis.president.simulator.threads import Threads, run
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.analysis.president.sweep import Sweep, read_grid
from kaarttafel.analysis.progress import progress_bar
from kaarttafel.core.intervals import Difference, Estimate
from kaarttafel.core.own_bots import OwnBot
from kaarttafel.core.steps import Progress, finish
from kaarttafel.president import Match, Round, Rules
from kaarttafel.words import say


def frame(outcome: Outcome) -> pd.DataFrame:
    """A row for each measure: the estimates of one set of rules, or the differences between two."""
    rows: Mapping[str, Estimate | Difference]
    rows = outcome.differences() if len(outcome.experiment.sides) == 2 else outcome.estimates()
    table = pd.DataFrame([asdict(row) for row in rows.values()], pd.Index(rows, name="measure"), dtype=float)
    table.attrs = dict(outcome.experiment.provenance().items())
    return table


def _watched(experiment: Experiment, progress: Progress) -> AbstractContextManager[Progress]:
    """A bot in plain Python is slow enough to deserve a bar."""
    is_slow = experiment.has_functions and not progress
    return progress_bar(say("simulation.playing", "en")) if is_slow else nullcontext(progress)


def _played(experiment: Experiment, threads: int | None, progress: Progress) -> pd.DataFrame:
    with _watched(experiment, progress) as tell:
        outcome, seconds = run(experiment, threads, tell)
    table = frame(outcome)
    table.attrs["seconds"] = seconds
    return table


def simulate(
    rules: Rules | None = None,
    *,
    bots: Bots = "lowest",
    matches: int | None = None,
    rounds: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    progress: Progress = None,
) -> pd.DataFrame:
    """Every measure, with the columns `value`, `low` and `high`: a 95% interval over independent matches.

    `bots` is one bot, a bot for each player, or `mixed`. A bot is a name, or a function from a `View` to a move.
    What the sample cannot tell is NaN.
    """
    return _played(Experiment.usual([rules or Rules()], bots, matches, rounds, seed), threads, progress)


def compare(
    a: Rules,
    b: Rules,
    *,
    bots: Bots = "lowest",
    matches: int | None = None,
    rounds: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    progress: Progress = None,
) -> pd.DataFrame:
    """Two sets of rules on the same deals: the columns `a`, `b`, `difference` (b minus a), `low` and `high`."""
    return _played(Experiment.usual([a, b], bots, matches, rounds, seed), threads, progress)


def rounds(
    rules: Rules | None = None,
    *,
    bots: Bots = "lowest",
    matches: int | None = None,
    rounds: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    progress: Progress = None,
    hands: bool = False,
) -> pd.DataFrame:
    """The matches of `simulate`, with a row for each player in each round.

    `match`, `round` and `player` count from 0, `place` and `previous_place` from 1. A first round has NaN for the last.
    `hands` adds the player's cards as text, from low to high: as `dealt`, and `after_exchange`.
    """
    experiment = Experiment.usual([rules or Rules()], bots, matches, rounds, seed)
    with _watched(experiment, progress) as tell, Threads(threads) as here:
        played = places.by_match(experiment, here, here.watch(experiment, tell), hands)
        noted = np.array([np.array(match, np.int64 if hands else np.int8) for match in played], np.int64)
    noted = noted.reshape(experiment.matches, experiment.rounds, experiment.sides[0].players, -1)
    found = noted[..., 0]
    previous = np.full(found.shape, np.nan)
    previous[:, 1:] = found[:, :-1]
    columns = (*np.indices(found.shape), found, previous)
    table = pd.DataFrame({name: column.ravel() for name, column in zip(places.COLUMNS, columns, strict=True)})
    for name, at in (("dealt", DEALT), ("after_exchange", AFTER_EXCHANGE)) if hands else ():
        table[name] = round_rows.written(experiment.sides[0], noted[..., at : at + 3].reshape(-1, 3))
    table.attrs = dict(experiment.provenance().items())
    return table


def compare_habit(
    habit: str | OwnBot,
    rules: Rules | None = None,
    *,
    against: str | OwnBot = "",
    bots: Bots = "careful",
    matches: int | None = None,
    rounds: int = tactics.ROUNDS,
    seed: int = 1,
    threads: int | None = None,
    progress: Progress = None,
) -> pd.DataFrame:
    """As `compare`, where player 0 has the habit on side b, and `against` or none on side a: see `mean_place.1`.

    A habit is a name, or a function from a `View` to a move. Where that gives None, the bot makes its usual move.
    """
    functions = {side: given for side, given in enumerate((against, habit)) if callable(given)}
    names = tuple("" if callable(given) else given for given in (against, habit))
    usual = Experiment.usual([rules or Rules()] * 2, bots, matches, rounds, seed, only=("mean_place", "points"))
    size = min(usual.matches, OWN_MATCHES) if functions and matches is None else usual.matches
    return _played(replace(usual, matches=size, habits=names, own_habits=functions), threads, progress)


def advise(game: Round | Match, *, open: bool = False, seed: int = 0) -> pd.DataFrame:
    """Every legal `move` of the seat whose turn it is, best first, with its expected `place` from `low` to `high`.

    `best` marks the moves that the sample cannot part from the first. With `open`, every hand is seen. `attrs` hold the
    `seat`, the number of `deals`, and whether the rest of the round was searched to its end (`exact`).
    """
    advice = advice_for(game.round if isinstance(game, Match) else game, open=open, seed=seed)
    table = pd.DataFrame(map(asdict, advice.moves)).drop(columns="same_as")
    table.attrs = {"seat": advice.seat, "exact": advice.exact, "deals": advice.deals, "seed": seed}
    return table


def review(game: Round | Match, seat: int = 0, *, seed: int = 0) -> pd.DataFrame:
    """A finished round from a seat: each `move`, the expected `place` after it, any `better` move and its `cost`.

    In `attrs`, `par`, `deal`, `exchange`, `play` and `luck` add up to the seat's `place`.
    """
    found = review_of(game.round if isinstance(game, Match) else game, seat, seed)
    columns = ["number", "move", "place", "change", "better", "cost", "exact"]
    table = pd.DataFrame([asdict(turn) for turn in found.turns], columns=columns)
    table.attrs = {name: getattr(found, name) for name in ("seat", "place", "par", "deal", "exchange", "play", "luck")}
    return table


def place_to_place(table: pd.DataFrame, column: str = "value") -> pd.DataFrame:
    """One column of the `transition` rows of a frame, as a square: from the place in the row to that in the column."""
    shares = table.loc[table.index.str.startswith("transition."), column].to_numpy()
    places = pd.RangeIndex(1, round(len(shares) ** 0.5) + 1)
    return pd.DataFrame(shares.reshape(len(places), len(places)), places.rename("from"), places.rename("to"))


def sweep(
    file: str | Path,
    grid: Mapping[str, Iterable[object]],
    rules: Rules | None = None,
    *,
    bots: str | Sequence[str] = "lowest",
    matches: int | None = None,
    rounds: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Progress = None,
) -> pd.DataFrame:
    """Every combination of the values in `grid` on top of `rules`, kept in a CSV file from which a rerun goes on."""
    settings, values = (rules or Rules()).settings(), read_grid(grid)
    work = Sweep(Path(file), values, settings, bots, matches, rounds, seed, scheduler=scheduler)
    work.run(threads, progress)
    return pd.read_csv(work.table(), dtype={"code": str}, converters={"rules": str})


def find_rules(
    wishes: str | Iterable[str],
    rules: Rules | None = None,
    *,
    changes: int = 2,
    keep: Collection[str] = (),
    seed: int = 1,
    threads: int | None = None,
    progress: Progress = None,
) -> pd.DataFrame:
    """The best few ways to make at most `changes` changes to `rules`, each against `rules` on fresh deals.

    The wishes are `comebacks`, `turnover`, `shorter`, `skill` and `choices`. The options in `keep` stay as they are.
    """
    wished = find.read_wishes([wishes] if isinstance(wishes, str) else wishes)
    kept = [Rules.find_option(name).name for name in keep]
    with Threads(threads) as here:
        search = find.Search(rules or Rules(), wished, here, changes, kept, seed)
        found = finish(search.steps(), progress)
    columns = ["rank", "changes", "measure", *asdict(Difference())]
    table = pd.DataFrame(find.rows(found), columns=columns).set_index(columns[:3])
    if found:
        table.attrs = dict((found[0].strong.experiment.provenance() | {"rules": search.start.settings()}).items())
    return table
