"""The charts of the exchange. Each title states what its figures show."""

from collections.abc import Mapping, Sequence

from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.analysis.president.statistics.measures import label, measure
from kaarttafel.core.intervals import Estimate
from kaarttafel.reports.charts import BLUE, GREY, ORANGE, Axes, Cells, Chart, bars, dots, heat_map, wrapped
from kaarttafel.reports.president.base import STRONG, bots_words
from kaarttafel.reports.president.marks import marks
from kaarttafel.words import brief, brief_percent, number, say

STAYS = "president_stays"
CARDS = range(5)
# With more places than this, a phone has no room for the figures in the cells.
MOST_PLACES_WRITTEN = 9


def _players(outcome: Outcome) -> int:
    return outcome.experiment.sides[0].players


def in_hundred(found: Estimate, lang: str) -> str:
    return brief(100 * (found.value or 0), lang)


def _cells(rows: Mapping[int, Sequence[Estimate]], columns: Sequence[int], lang: str) -> Cells:
    def hover(cell: Estimate) -> str:
        return f"{wording.figure(STAYS, cell.value, lang)} ({wording.interval(STAYS, cell, lang)})"

    return Cells(
        list(map(str, rows)),
        list(map(str, columns)),
        [[wording.scaled(STAYS, cell.value) for cell in row] for row in rows.values()],
        [[brief_percent(cell.value or 0, lang) for cell in row] for row in rows.values()],
        [list(map(hover, row)) for row in rows.values()],
    )


def place_to_place(outcome: Outcome, lang: str) -> Chart:
    places = range(1, _players(outcome) + 1)
    rows = {place: outcome.series(f"transition.{place}") for place in places}
    up, down = in_hundred(rows[places[-1]][0], lang), in_hundred(rows[1][-1], lang)
    title, start, end = (say(f"exchange.heat.{key}", lang, up=up, down=down) for key in ("title", "from", "to"))
    return heat_map(title, start, end, _cells(rows, places, lang), written=len(places) <= MOST_PLACES_WRITTEN)


def by_players(outcomes: Mapping[int, Sequence[Outcome]], lang: str) -> Chart:
    rows = {size: [outcome.estimate(STAYS) for outcome in row] for size, row in outcomes.items()}
    few, many, usual = min(rows), max(rows), 2
    stays = {"at_few": in_hundred(rows[few][usual], lang), "at_many": in_hundred(rows[many][usual], lang)}
    title = say("exchange.tables", lang, few=few, many=many, cards=usual, **stays)
    return heat_map(
        title, say("president_rules.players.name", lang), say("exchange.cards", lang), _cells(rows, CARDS, lang)
    )


def by_cards(outcomes: Mapping[str, Sequence[Outcome]], bots: str, lang: str) -> Chart:
    found = {kind: [outcome.estimate(STAYS) for outcome in row] for kind, row in outcomes.items()}
    none, one, *_, most = (in_hundred(estimate, lang) for estimate in found[bots])
    title = say("exchange.by_cards", lang, none=none, one=one, most=most, cards=CARDS[-1])
    axes = Axes(
        say("exchange.cards", lang), label(STAYS).text(lang), percent=True, mark=100 / _players(outcomes[bots][0])
    )
    series = (
        marks(STAYS, CARDS, row, lang, BLUE if kind == STRONG else GREY, bots_words(kind).text(lang))
        for kind, row in found.items()
    )
    return dots(title, axes, *series)


def lasting(outcome: Outcome, lang: str) -> Chart:
    again, chance, margin = outcome.series("president_again"), 1 / _players(outcome), measure(STAYS).margin
    ahead = [found.low is not None and found.low > chance + margin for found in again]
    lasts = [*ahead, False].index(False)
    key = "none" if lasts == 0 else "outlasts" if all(ahead) else "lasts"
    title = say(f"exchange.lasting.{key}", lang, count=lasts, margin=number(100 * margin, lang))
    axes = Axes(
        say("exchange.lasting.later", lang), say("exchange.lasting.again", lang), percent=True, mark=100 * chance
    )
    return dots(title, axes, marks(STAYS, range(1, len(again) + 1), again, lang, BLUE))


def high_cards(outcome: Outcome, lang: str) -> Chart:
    places = range(1, _players(outcome) + 1)
    dealt, kept = (outcome.series(f"high_cards_{when}") for when in ("dealt", "kept"))
    series = (
        marks("high_cards_kept", places, found, lang, colour, say(f"exchange.high.{key}", lang))
        for key, found, colour in (("before", dealt, GREY), ("after", kept, BLUE))
    )
    top, bottom = (number(found.value or 0, lang, 1) for found in (kept[0], kept[-1]))
    axes = Axes(say("exchange.high.place", lang), say("exchange.high.cards", lang))
    return bars(say("exchange.high.title", lang, top=top, bottom=bottom), axes, *series, labelled=False)


def causes(outcomes: Mapping[str, Outcome], lang: str) -> Chart:
    found, chance = {name: outcome.estimate(STAYS) for name, outcome in outcomes.items()}, 1 / _players(outcomes["all"])
    labels = [wrapped(say(f"exchange.causes.{name}", lang), 14) for name in found]
    colours = [{"nothing": GREY, "all": BLUE}.get(name, ORANGE) for name in found]
    gains = {name: brief(100 * ((one.value or 0) - chance), lang, signed=True) for name, one in found.items()}
    axes = Axes("", label(STAYS).text(lang), percent=True, sideways=True, mark=100 * chance)
    return bars(
        say("exchange.causes.title", lang, **gains), axes, marks(STAYS, labels, [*found.values()], lang, colours)
    )
