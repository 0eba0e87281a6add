"""The chapter on which hands win. Its cells play the same matches."""

from itertools import pairwise

import pandas as pd

from kaarttafel import analysis
from kaarttafel.analysis.president.book_figures import BOTS
from kaarttafel.cards import RANKS
from kaarttafel.core.intervals import Interval
from kaarttafel.president import Rules
from kaarttafel.site.book.facts.checks import require
from kaarttafel.words import brief_percent, number

PLAYERS, MATCHES, SEED = 5, 10_000, 1
MIDDLE = (PLAYERS + 1) / 2
FEW_RANKS, MANY_RANKS = 6, 10


def facts(lang: str) -> dict[str, object]:
    found = {bots: _checked(_played(bots)) for bots in BOTS}["careful"]
    shares = {"fair": 1 / PLAYERS} | {name: found.pop(name) for name in ("wins_with_two", "wins_without", "no_two")}
    return {
        **{name: number(place, lang, 1) for name, place in found.items()},
        **{name: brief_percent(share, lang) for name, share in shares.items()},
        "matches": number(MATCHES, lang),
        "middle": number(MIDDLE, lang),
    }


def _played(bots: str) -> pd.DataFrame:
    table = analysis.rounds(Rules(players=PLAYERS), bots=bots, matches=MATCHES, rounds=2, seed=SEED, hands=True)
    ranks = [len({card[0] for card in hand.split()}) for hand in table["dealt"]]
    return table.assign(twos=table["dealt"].str.count("2"), ranks=ranks, wins=table["place"] == 1)


def _mean(rows: pd.DataFrame, column: str = "place") -> Interval:
    (found,) = analysis.averages(rows, "round", column)[list(Interval._fields)].to_numpy()
    require(not pd.isna(found).any(), "the sample is large enough for an interval")
    return Interval(*found)


def _falls(means: list[Interval]) -> bool:
    return all(later.high < earlier.low for earlier, later in pairwise(means))


def _checked(table: pd.DataFrame) -> dict[str, float]:
    first, second = table.query("round == 0"), table.query("round == 1")
    by_twos = [_mean(first[first["twos"] == count]) for count in range(4)]
    require(_falls(by_twos), "every 2 takes you higher")
    require(by_twos[0].low > MIDDLE > by_twos[1].high, "one 2 takes you from below the middle to above it")

    tidy = {
        twos: [_mean(first.query(f"twos == {twos} and ranks == {ranks}")) for ranks in range(FEW_RANKS, MANY_RANKS + 1)]
        for twos in (0, 1)
    }
    for means in tidy.values():
        require(all(fewer.value < more.value for fewer, more in pairwise(means)), "fewer ranks, a better place")
    require(tidy[0][0].high < tidy[1][-1].low, "a hand of sets without a 2 beats a ragged one with a 2")

    lone = {rank: _mean(first[first["dealt"].str.count(rank) == 1]) for rank in RANKS}
    require(all(lone[rank].low > MIDDLE for rank in "34567"), "a lone 3 to 7 holds you back")
    require(all(lone["2"].high < mean.low for rank, mean in lone.items() if rank != "2"), "a lone 2 helps most")

    president, beggar = (
        [_mean(second.query(f"previous_place == {place} and twos == {twos}")) for twos in range(3)]
        for place in (1, PLAYERS)
    )
    require(president[0].high + 1 < beggar[2].low, "a president without 2s ends over a place above a beggar with two")
    return {
        **{f"twos_{count}": mean.value for count, mean in enumerate(by_twos)},
        "wins_without": _mean(first.query("twos == 0"), "wins").value,
        "wins_with_two": _mean(first.query("twos == 2"), "wins").value,
        "no_two": float((first["twos"] == 0).mean()),
        "tidy": tidy[0][0].value,
        "ragged": tidy[1][-1].value,
        "poor_president": president[0].value,
        "rich_beggar": beggar[2].value,
    }
