"""The chapter on how to play better."""

from kaarttafel.analysis.president import book_figures, tactics
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.analysis.president.tactics import PLACE, opposite
from kaarttafel.core.intervals import Difference
from kaarttafel.site.book.facts.checks import require
from kaarttafel.site.book.facts.effects import lowers, samples, settled
from kaarttafel.site.book.facts.tables import table
from kaarttafel.words import number, say

BOTS = (*book_figures.BOTS, "searcher")
TOO_RIGID = ("never_split", "twos_last", "singles_first")


def _against_opposite(habit: str) -> dict[str, Outcome]:
    return {bots: book_figures.habit(habit, opposite(habit), bots) for bots in BOTS}


def _holds_up(outcomes: dict[str, Outcome]) -> bool:
    """A habit beats its opposite for the weak and the strong bot, and `searcher` does not disagree."""
    helps = all(outcomes[bots].verdict(PLACE) == "lower" for bots in book_figures.BOTS)
    return helps and outcomes["searcher"].verdict(PLACE) != "higher"


def _size(outcome: Outcome) -> float:
    return abs(settled(outcome.difference(PLACE))[0])


def facts(lang: str) -> dict[str, object]:
    low, passing, singles = map(_against_opposite, ("lead_low", "pass_early", "return_singles"))
    require(all(passing[bots].verdict(PLACE) == "higher" for bots in BOTS), "passing early costs every bot")
    require(all(low[bots].verdict(PLACE) == "lower" for bots in BOTS), "leading low pays for every bot")
    require(_size(low["careful"]) > _size(passing["careful"]) > _size(singles["careful"]), "in order of size")
    rigid = {habit: book_figures.habit(habit, "") for habit in TOO_RIGID}
    for habit in TOO_RIGID:
        for bots in book_figures.BOTS:
            require(
                book_figures.habit(habit, "", bots).verdict(PLACE) == "higher",
                f"{habit} costs both bots, as a fixed rule",
            )
        require(
            _against_opposite(habit)["lowest"].verdict(PLACE) == "higher", f"a weak bot prefers the opposite of {habit}"
        )
    require(
        book_figures.habit("never_pass", "").verdict(PLACE) == "higher", "a strong bot does better to pass now and then"
    )
    always_low = book_figures.habit("lead_low", "")
    require(always_low.verdict(PLACE) == "higher", "a strong bot does better not to lead low every time")
    sizes = {"lead_low": low["careful"], "pass_early": passing["careful"], "singles": singles["careful"], **rigid}
    every = {habit: _against_opposite(habit) for habit in tactics.HABITS[::2]}
    holding = [habit for habit, outcomes in every.items() if _holds_up(outcomes)]
    require(len(holding) > 1, "some habits hold up")
    alone = {habit: {bots: book_figures.habit(habit, "", bots) for bots in book_figures.BOTS} for habit in every}
    require(all(one["careful"].verdict(PLACE) != "lower" for one in alone.values()), "none helps the strong bot")
    versus = {
        say("habits.versus", lang, habit=tactics.name(habit), other=tactics.name(opposite(habit)))
        + " ✓" * (habit in holding): outcomes
        for habit, outcomes in every.items()
    }
    return {name: number(_size(outcome), lang, 1) for name, outcome in sizes.items()} | {
        "singles_searcher": lowers(singles, PLACE, "returning singles beats returning a pair", lang),
        "tried": len(every),
        "holding": len(holding),
        "always_low": number(_size(always_low), lang, 1),
        "table": _gains(versus, lang),
        "table_alone": _gains({tactics.name(habit).text(lang): outcomes for habit, outcomes in alone.items()}, lang),
        "samples": samples(low.values(), lang),
    }


def _gains(rows: dict[str, dict[str, Outcome]], lang: str) -> str:
    """A row for each name, and a column for each kind of bot."""

    def cell(gain: Difference) -> str:
        return f"{wording.figure(PLACE, gain.difference, lang, signed=True)} ({wording.interval(PLACE, gain, lang)})"

    head = ["", *(say(f"bots.{bots}.kind", lang) for bots in next(iter(rows.values())))]
    return table(head, ([name, *map(cell, map(tactics.gain, row.values()))] for name, row in rows.items()), lang)
