"""Simulated evenings as pandas frames."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from kaarttafel.analysis.thirty_one.evening import plan as plans
from kaarttafel.analysis.thirty_one.evening import results, studies, wording
from kaarttafel.analysis.thirty_one.evening.side import Bots, Side
from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.core.intervals import Difference, Estimate
from kaarttafel.core.own_bots import OwnBot
from kaarttafel.core.steps import Progress, finish, part
from kaarttafel.documents import whole
from kaarttafel.thirty_one import Rules, scoring
from kaarttafel.thirty_one.hands import KINDS, score_name

if TYPE_CHECKING:
    from pandas import DataFrame

# The frame of `hands` then takes about 1 GB.
MOST_ROWS = 10**7


def _workers(*sides: Side) -> LocalWorkers:
    """A user's bot may keep a state, so it plays one evening after another."""
    return LocalWorkers(at_once=1) if any(side.has_own_bots for side in sides) else LocalWorkers()


def _by_measure(found: Mapping[str, Estimate | Difference], side: Side, evenings: int) -> "DataFrame":
    import pandas as pd

    rows = {name: asdict(figures) for name, figures in found.items()}
    frame = pd.DataFrame.from_dict(rows, orient="index", dtype=float).rename_axis("measure")
    frame.attrs.update(side.provenance(), evenings=int(evenings))
    return frame


def hands(
    rules: Rules | None = None,
    *,
    bots: Bots = "best",
    hands: int = results.HANDS,
    evenings: int = results.EVENINGS,
    seed: int = 1,
    progress: Progress = None,
) -> "DataFrame":
    """The evenings of `winnings`, with a row for each seat in each hand. `evening`, `hand` and `seat` count from 0.

    `place` is the seat's turn in the playing order, and 0 for the dealer. `depth` is the number of cards dealt
    since the shuffle, before this hand. `result` is what the seat won, and `chips` what it then held.
    """
    import numpy as np
    import pandas as pd

    side = Side.of(rules or Rules(), bots, hands, seed)
    pieces = side.pieces(whole("evenings", evenings, range(1, MOST_ROWS // (side.hands * side.rules.players) + 1)))
    finish(results.solving([side], workers := _workers(side)), progress)
    parts: list[Any] = []
    with closing(workers.answers(results.ROWS, pieces)) as coming:
        for rows in filter(None, coming):
            parts.append(np.array(rows, np.int64))
            if progress:
                progress(len(parts) / len(pieces))
    frame = pd.DataFrame(np.concatenate(parts), columns=results.COLUMNS)
    names = np.array([score_name(score) for score in range(scoring.SCORES)], object)
    frame["first_card"] = np.array([None, *KINDS], object)[frame["first_card"]]
    frame["score"] = pd.Series(names[frame["score"]]).where(frame["cards"] > 0)
    frame["dealer_score"] = names[frame["dealer_score"]]
    frame.insert(3, "deals", frame["place"] == 0)
    frame.attrs.update(side.provenance(), evenings=int(evenings))
    return frame


def winnings(
    rules: Rules | None = None,
    *,
    bots: Bots = "best",
    hands: int = results.HANDS,
    evenings: int = results.EVENINGS,
    seed: int = 1,
    progress: Progress = None,
) -> "DataFrame":
    """A row for each measure, such as `dealer` and `seat.0` in chips per 100 hands, with its 95% interval.

    `bots` is one for all seats or one for each: a name, or a function from a `View` to a move.
    """
    side = Side.of(rules or Rules(), bots, hands, seed)
    found = finish(studies.measure(studies.Study(side, evenings), _workers(side)), progress)
    return _by_measure(found, side, evenings)


def compare(
    a: Rules,
    b: Rules,
    *,
    bots: Bots = "best",
    hands: int = results.HANDS,
    evenings: int = results.EVENINGS,
    seed: int = 1,
    progress: Progress = None,
) -> "DataFrame":
    """The measures of `winnings` under two sets of rules, on the same shuffles, with the interval of b minus a."""
    sides = [Side.of(rules, bots, hands, seed) for rules in (a, b)]
    ours, theirs = finish(results.play(sides, evenings, _workers(*sides)), progress)
    found = {name: results.difference(name, ours, theirs) for name in results.measures(min(a.players, b.players))}
    frame = _by_measure(found, sides[0], evenings)
    frame.attrs["rules"] = {name: side.provenance()["rules"] for name, side in zip("ab", sides, strict=True)}
    return frame


def memories(rules: Rules = studies.AMPLE, *, progress: Progress = None) -> "DataFrame":
    """What a seat wins per hand with each kind of `memory`, while the others play best and remember nothing."""
    import pandas as pd

    asked = [studies.among_best(bot, rules) for bot in studies.MEMORIES.values()]
    steps = (part(studies.measured(study, LocalWorkers()), at, len(asked)) for at, study in enumerate(asked))
    frame = pd.DataFrame([asdict(finish(step, progress)["seat.0"]) for step in steps]) / 100
    frame = frame.rename(columns={"value": "chips_won"})
    frame.insert(0, "memory", list(studies.MEMORIES))
    frame.attrs.update(asked[0].side.provenance(), evenings=studies.EVENINGS, basis=wording.among_best(asked[0]))
    return frame


def evenings(
    plan: plans.Plan | None = None,
    count: int = plans.EVENINGS,
    *,
    strategy: OwnBot | None = None,
    progress: Progress = None,
) -> "DataFrame":
    """Your chips and your chance of being broke as simulated evenings go on, with 95% intervals over the evenings.

    A `strategy` is a function from a `View` to a move. It makes all your moves, on the same deals as the plan's bot.
    `attrs["known_after"]` holds, for each evening, after how many hands a perfect memory knew the next card.
    """
    import pandas as pd

    plan, count = plan or plans.Plan(), whole("evenings", count, range(2, 100_001))
    side = plan.side(strategy)
    (played,) = finish(results.play([side], count, _workers(side)), progress)
    frame = pd.DataFrame(map(plans.as_row, plans.summary(plan.hands, played)), columns=plans.COLUMNS)
    frame.attrs.update(plan=plan, evenings=count, known_after=[each.known_after or None for each in played])
    return frame
