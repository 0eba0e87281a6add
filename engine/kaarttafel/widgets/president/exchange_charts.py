"""The charts of the exchange. Each title states what its figures show."""

from collections.abc import Mapping, Sequence

from kaarttafel.analysis.president import figures, wording
from kaarttafel.analysis.president.estimates import Estimate, Outcome
from kaarttafel.analysis.president.measures import label, measure
from kaarttafel.table import view
from kaarttafel.table.view import Json
from kaarttafel.widgets import kit
from kaarttafel.widgets.president import marks
from kaarttafel.widgets.president.settings import BLUE, GREY, ORANGE, STRONG
from kaarttafel.words import BadInput, number, percent, say

STAYS = "president_stays"
CARDS = range(5)
# With more places than this, a phone has no room for the figures in the cells.
MOST_PLACES_WRITTEN = 9


def _players(outcome: Outcome) -> int:
    return outcome.experiment.sides[0].players


def in_hundred(found: Estimate, lang: str) -> str:
    return number(100 * (found.value or 0), lang)


def _share_axis(words: str) -> Json:
    return {"title": words, "ticksuffix": "%", "rangemode": "tozero"}


def _heat_map(rows: Mapping[int, Sequence[Estimate]], columns: Sequence[int], words: Sequence[str], lang: str) -> Json:
    """`words` are the title, and the names of the rows and of the columns."""
    title, down, across = words
    texts = [[percent(cell.value or 0, lang, 0) for cell in row] for row in rows.values()]
    trace = {
        "type": "heatmap",
        "x": [str(column) for column in columns],
        "y": [str(row) for row in rows],
        "z": [[wording.scaled(STAYS, cell.value) for cell in row] for row in rows.values()],
        "zmin": 0,
        "text": texts,
        "texttemplate": "%{text}" if len(columns) <= MOST_PLACES_WRITTEN else "",
        "showscale": len(columns) > MOST_PLACES_WRITTEN,
        "colorbar": {"ticksuffix": "%"},
        "hovertext": [
            [f"{wording.figure(STAYS, cell.value, lang)} ({wording.interval(STAYS, cell, lang)})" for cell in row]
            for row in rows.values()
        ],
        "hoverinfo": "text",
    }
    axis = {"type": "category", "showgrid": False}
    layout = {
        "title": title,
        "xaxis": axis | {"title": across},
        "yaxis": axis | {"title": down, "autorange": "reversed"},
    }
    lines = (f"{down} {row}: {', '.join(cells)}." for row, cells in zip(rows, texts, strict=True))
    return kit.chart({"data": [trace], "layout": layout}, " ".join([f"{across}: {columns[0]}–{columns[-1]}.", *lines]))


def place_to_place(outcome: Outcome, lang: str) -> Json:
    places = range(1, _players(outcome) + 1)
    rows = {place: outcome.series(f"transition.{place}") for place in places}
    title = say(
        "exchange.heat.title", lang, up=in_hundred(rows[places[-1]][0], lang), down=in_hundred(rows[1][-1], lang)
    )
    return _heat_map(rows, places, [title, say("exchange.heat.from", lang), say("exchange.heat.to", lang)], lang)


def by_players(bots: str, lang: str) -> list[Json]:
    """From the stored figures of the base game; nothing while those are out of date."""
    try:
        outcomes = {size: [figures.exchange(size, cards, bots) for cards in CARDS] for size in figures.EXCHANGE_TABLES}
    except BadInput:
        return []
    rows = {size: [outcome.estimate(STAYS) for outcome in row] for size, row in outcomes.items()}
    few, many, usual = min(rows), max(rows), 2
    stays = {"at_few": in_hundred(rows[few][usual], lang), "at_many": in_hundred(rows[many][usual], lang)}
    title = say("exchange.tables", lang, few=few, many=many, cards=usual, **stays)
    words = [title, say("president_rules.players.name", lang), say("exchange.cards", lang)]
    return [_heat_map(rows, CARDS, words, lang), view.text(wording.sample_words(outcomes[few][0]).text(lang), "quiet")]


def by_cards(outcomes: Mapping[str, Sequence[Outcome]], bots: str, lang: str) -> Json:
    traces = [
        marks.dots(
            STAYS,
            CARDS,
            [outcome.estimate(STAYS) for outcome in row],
            lang,
            BLUE if kind == STRONG else GREY,
            say(f"debate.bots.{kind}", lang),
        )
        for kind, row in outcomes.items()
    ]
    none, one, *_, most = (in_hundred(outcome.estimate(STAYS), lang) for outcome in outcomes[bots])
    layout = {
        "title": say("exchange.by_cards", lang, none=none, one=one, most=most, cards=CARDS[-1]),
        "xaxis": {"title": say("exchange.cards", lang), "dtick": 1, "zeroline": False},
        "yaxis": _share_axis(label(STAYS).text(lang)),
        "shapes": [marks.chance_line(1 / _players(outcomes[bots][0]))],
    }
    return kit.chart({"data": traces, "layout": layout}, marks.told(traces))


def lasting(outcome: Outcome, lang: str) -> Json:
    again, chance, margin = outcome.series("president_again"), 1 / _players(outcome), measure(STAYS).margin
    ahead = [found.low is not None and found.low > chance + margin for found in again]
    lasts = [*ahead, False].index(False)
    key = "none" if lasts == 0 else "outlasts" if all(ahead) else "lasts"
    trace = marks.dots(STAYS, range(1, len(again) + 1), again, lang, BLUE)
    layout = {
        "title": say(f"exchange.lasting.{key}", lang, count=lasts, margin=number(100 * margin, lang)),
        "xaxis": {"title": say("exchange.lasting.later", lang), "dtick": 1},
        "yaxis": _share_axis(say("exchange.lasting.again", lang)),
        "shapes": [marks.chance_line(chance)],
    }
    return kit.chart({"data": [trace], "layout": layout}, marks.told([trace]))


def high_cards(outcome: Outcome, lang: str) -> Json:
    places = [str(place + 1) for place in range(_players(outcome))]
    dealt, kept = (outcome.series(f"high_cards_{when}") for when in ("dealt", "kept"))
    traces = [
        marks.bars("high_cards_kept", places, found, lang, colour, say(f"exchange.high.{key}", lang))
        | {"textposition": "none"}
        for key, found, colour in (("before", dealt, GREY), ("after", kept, BLUE))
    ]
    top, bottom = (number(found.value or 0, lang, 1) for found in (kept[0], kept[-1]))
    layout = {
        "title": say("exchange.high.title", lang, top=top, bottom=bottom),
        "xaxis": {"title": say("exchange.high.place", lang), "type": "category"},
        "yaxis": {"title": say("exchange.high.cards", lang)},
    }
    return kit.chart({"data": traces, "layout": layout}, marks.told(traces))


def causes(outcomes: Mapping[str, Outcome], lang: str) -> Json:
    found, chance = {name: outcome.estimate(STAYS) for name, outcome in outcomes.items()}, 1 / _players(outcomes["all"])
    labels = [marks.wrapped(say(f"exchange.causes.{name}", lang), 14) for name in found]
    colours = [{"nothing": GREY, "all": BLUE}.get(name, ORANGE) for name in found]
    trace = marks.bars(STAYS, labels, list(found.values()), lang, colours, along="x")
    gains = {name: number(100 * ((one.value or 0) - chance), lang, signed=True) for name, one in found.items()}
    layout = {
        "title": say("exchange.causes.title", lang, **gains),
        "xaxis": _share_axis(label(STAYS).text(lang)),
        "yaxis": {"autorange": "reversed"},
        "shapes": [marks.chance_line(chance, along="x")],
    }
    return kit.chart({"data": [trace], "layout": layout}, marks.told([trace], along="x"))
