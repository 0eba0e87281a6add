"""The frame of `rounds`: its hands as text, and averages over its rows with honest intervals."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple
from typing import Any

import numpy as np
import pandas as pd

from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.estimates import FEWEST_CASES
from kaarttafel.core.intervals import Estimate, ratio
from kaarttafel.president import Rules, notation
from kaarttafel.president.rulebook.bits import JOKER
from kaarttafel.words import BadInput, Series, quoted

# Each takes some 500 bytes while it is written.
HANDS_AT_ONCE = 20_000


def written(rules: Rules, hands: Any) -> list[str]:
    """Rows of `held`, `twins` and `jokers` as text, in the order of `Round.hand`."""
    cards = notation.sort_cards([notation.card_of(rules.core, number) for number in range(JOKER + 1)], rules.core)
    numbers = np.array([notation.number_of(rules.core, card) for card in cards])
    words, texts = np.array([*(f" {card}" for card in cards), "\n"], object), []
    for start in range(0, len(hands), HANDS_AT_ONCE):
        held, twins, jokers = hands[start : start + HANDS_AT_ONCE].T[:, :, None]
        copies = np.where(numbers == JOKER, jokers, (held >> numbers & 1) + (twins >> numbers & 1))
        copies = np.column_stack([copies, np.ones(len(copies), int)])
        texts += [line[1:] for line in "".join(np.tile(words, len(copies)).repeat(copies.ravel())).splitlines()]
    return texts


def averages(table: pd.DataFrame, by: str | Sequence[str], column: str = "place") -> pd.DataFrame:
    """The mean of a column of `rounds` for each value of `by`: its `value`, from `low` to `high`, over `count` rows.

    Rows of one match depend on each other, so the 95% interval is taken over matches. It is NaN for a value that
    occurs in fewer than 30 of them. A column of True and False gives a share. The other columns say what the
    figures rest on, as in the frames of `studies`.
    """
    keys = [by] if isinstance(by, str) else list(by)
    for name in (*keys, column, "match"):
        if name not in table:
            raise BadInput("simulation.no_column", typed=quoted(str(name)), columns=Series(map(str, table), "or"))
    if not pd.api.types.is_numeric_dtype(table[column]):
        raise BadInput("simulation.no_numbers", column=quoted(column))
    is_share, rows = pd.api.types.is_bool_dtype(table[column]), []
    for values, group in table.dropna(subset=column).groupby(keys, observed=True):
        sums = group[column].astype(float).groupby(group["match"]).agg(["sum", "count"])
        found = ratio([(float(y), float(x)) for y, x in sums.to_numpy()], is_share=is_share)
        trusted = found if len(sums) >= FEWEST_CASES else Estimate(found.value)
        rows.append([*values, *astuple(trusted), len(group)])
    estimate = dict.fromkeys(("value", "low", "high"), float)
    means = pd.DataFrame(rows, columns=[*keys, *estimate, "count"]).astype(estimate)
    means.attrs = dict(table.attrs)
    return means.assign(**{name: value for name, value in _basis(table.attrs, column).items() if name not in keys})


def _basis(about: Mapping[Any, Any], column: str) -> dict[str, Any]:
    """Pandas drops the `attrs` when different runs are joined."""
    if not {"rules", "bots", "matches", "rounds", "seed"} <= about.keys():
        return {}
    rules = Rules.read(about["rules"])
    return {
        "players": rules.players,
        "bots": about["bots"],
        "measure": column,
        "table": wording.settings_words(Rules(players=rules.players).changes_to(rules), rules),
        "sample": wording.size_words(about["bots"], about["matches"], about["rounds"], about["seed"]),
    }
