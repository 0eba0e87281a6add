"""The two pictures of a score sheet: the evening among evenings of luck, and everyone's places over time."""

import math
from collections import Counter, defaultdict
from dataclasses import replace
from html import escape
from statistics import fmean

from kaarttafel.analysis.scorebook.scores import Scores
from kaarttafel.president.scorebook.evening import person
from kaarttafel.reports.charts import DIVERGING, GREY, ORANGE, Cells, Chart, heat_map
from kaarttafel.words import number, percent, say

BINS, FEWEST_BINS = 24, 6
MOST_PLAYERS, MOST_COLUMNS, MOST_WRITTEN = 20, 40, 16
LONGEST_LABEL = 12
QUARTERS = [0, 25, 50, 75, 100]


def _label(name: str) -> str:
    """Plotly reads tags in its texts."""
    return escape(name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…", quote=False)


def luck(scores: Scores, lang: str) -> Chart:
    """A histogram. One bin ends at the evening's own figure, so that each is wholly as good or wholly worse."""
    found = scores.luck
    lines = (line for line in scores.standings if person(line.name) == person(found.leader))
    leader = max(lines, key=lambda line: line.rounds)
    # A mean place moves in steps, and bars that held one step here and two there would show a false pattern.
    step = 1 / leader.rounds
    width = step * max(1, math.ceil((max(found.by_luck) - min(found.by_luck)) / BINS / step))
    counts = Counter(math.ceil((one - found.best) / width - 1e-9) for one in found.by_luck)

    def words(key: str, **values: object) -> str:
        return say(f"games.luck.{key}", lang, **values)

    def middle(at: int) -> float:
        """The middle of the mean places in a bin. None is better than place 1."""
        return max(1, found.best + at * width - (width - step) / 2)

    def trace(is_as_good: bool) -> dict[str, object]:
        bins = sorted(at for at in counts if (at <= 0) == is_as_good)
        heights = [counts[at] / len(found.by_luck) for at in bins]
        return {
            "type": "bar",
            "x": list(map(middle, bins)),
            "y": [100 * height for height in heights],
            "width": 0.92 * width,
            "marker": {"color": ORANGE if is_as_good else GREY},
            "name": words("as_good" if is_as_good else "worse"),
            "hovertext": [percent(height, lang) for height in heights],
            "hoverinfo": "text",
        }

    best, share = (
        number(leader.mean_place, lang, 2),
        percent(sum(counts[at] for at in counts if at <= 0) / len(found.by_luck), lang, 0),
    )
    place = {"x": found.best, "y": 1, "yref": "paper", "yanchor": "top", "xanchor": "left", "showarrow": False}
    tallest, first = 100 * max(counts.values()) / len(found.by_luck), middle(min(0, *counts))
    last = max(middle(max(counts)), first + 2 * width)
    few_steps = {
        "range": [first - 0.6 * width, last + 0.6 * width],
        "tick0": first,
        "dtick": width,
        "tickformat": ".2f",
    }
    layout = {
        "barmode": "overlay",
        "xaxis": {"title": {"text": words("axis")}, **(few_steps if len(counts) < FEWEST_BINS else {})},
        "yaxis": {
            "title": {"text": words("evenings")},
            "ticksuffix": "%",
            # The room above the bars is for the leader's name, and gets no ticks beyond 100%.
            "range": [0, 1.2 * tallest],
            **({"tickvals": QUARTERS, "ticktext": [f"{tick}%" for tick in QUARTERS]} if tallest > 80 else {}),
        },
        "shapes": [{"type": "line", "x0": found.best, "x1": found.best, "y0": 0, "y1": 1, "yref": "paper"}],
        "annotations": [{**place, "text": f"<b>{_label(found.leader)}: {best}</b>"}],
    }
    basis = words("basis", count=number(len(found.by_luck), lang), seed=scores.seed)
    basis += f" {words('converted', name=found.leader)}" * found.converted
    alt = words("alt", name=found.leader, best=best, share=share)
    return Chart(words("skill" if found.is_skill else "open"), alt, [trace(True), trace(False)], layout, basis=basis)


def places(scores: Scores, lang: str) -> Chart:
    """Many rounds share a column. The colour says how high a place is at its own table."""
    span = math.ceil(scores.rounds / MOST_COLUMNS)
    taken = defaultdict(list)
    played = ((evening, result) for evening in scores.evenings for result in evening.rounds)
    for at, (evening, result) in enumerate(played):
        for player in result.order:
            place = result.mean_place(player)
            taken[person(evening.names[player]), at // span].append(
                (place, (result.players - place) / (result.players - 1))
            )
    regulars = sorted(scores.standings, key=lambda line: -line.rounds)[:MOST_PLAYERS]
    names = [line.name for line in scores.standings if line in regulars]
    columns = range(math.ceil(scores.rounds / span))
    grid = [[taken.get((person(name), column)) for column in columns] for name in names]

    def text(cell: list[tuple[float, float]] | None) -> str:
        mean = fmean(place for place, _ in cell) if cell else None
        return "–" if mean is None else number(mean, lang, int(mean % 1 > 0))

    cells = Cells(
        # The number keeps apart two names that are cut short alike.
        [f"{rank}. {_label(name)}" for rank, name in enumerate(names, 1)],
        [str(column * span + 1) for column in columns],
        [[fmean(height for _, height in cell) if cell else None for cell in row] for row in grid],
        [[text(cell) for cell in row] for row in grid],
    )
    title, across = say("games.places.title", lang), say("games.places.round", lang)
    chart = heat_map(title, "", across, cells, scale=DIVERGING, ends=(0, 1), written=len(columns) <= MOST_WRITTEN)
    axis = {"type": "category", "showgrid": False, "side": "top", "tickangle": 0, "title": {"text": across}}
    basis = [say("games.places.shared", lang, count=span)] * (span > 1)
    basis += [say("games.places.regulars", lang, count=MOST_PLAYERS)] * (len(scores.standings) > MOST_PLAYERS)
    return replace(
        chart,
        traces=[{**chart.traces[0], "showscale": False}],
        layout={**chart.layout, "xaxis": {**axis, "dtick": math.ceil(len(columns) / 10)}},
        height=90 + 30 * len(names),
        basis=" ".join(basis),
    )
