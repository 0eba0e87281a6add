"""The chart of when to draw, and the worth of each first card."""

from dataclasses import replace
from typing import NamedTuple

from kaarttafel.analysis.thirty_one.exact_edge.edges import Cell, Edge, Strategy, shown_name
from kaarttafel.reports.charts import Axes, Cells, Chart, heat_map
from kaarttafel.reports.thirty_one.bar_charts import chip_bars, per_hundred
from kaarttafel.thirty_one import scoring
from kaarttafel.thirty_one.exact_odds.verdict import kind_text
from kaarttafel.thirty_one.hands import score_name
from kaarttafel.words import Sentence, Series, number, say

# A choice that gains less than this per chip is shown as a close one.
CLOSE = 0.02
_SHADES = ("#e8934a", "#f9dfc5", "#cfe4f3", "#5ba3d6")


class Sheet(NamedTuple):
    """The chart as it is printed: its labels, and a cell wherever best play ever gets."""

    rows: list[str]
    columns: list[str]
    cells: list[list[Cell | None]]


def hand_name(score: int, soft: bool, lang: str) -> str:
    name = score_name(score)
    return say("boards31.strategy.soft", lang, score=name) if soft and name != "2-2" else name


def sheet(strategy: Strategy, lang: str) -> Sheet:
    """Hard hands above soft ones, each from the best down to the first on which you always draw."""
    cells = {(cell.soft, cell.score, cell.dealer_shows): cell for cell in strategy.cells}
    rows = []
    for soft in (False, True):
        scores = sorted({cell.score for cell in strategy.cells if cell.soft == soft}, reverse=True)
        lowest = min(
            (cell.score for cell in strategy.cells if cell.soft == soft and not cell.draw), default=scoring.SCORES
        )
        rows += [(soft, score) for score in scores[: sum(score >= lowest for score in scores) + 1]]
    columns = sorted(
        {cell.dealer_shows for cell in strategy.cells}, key=lambda s: (s in (scoring.FOURTEEN, scoring.TWOS), s)
    )
    return Sheet(
        [hand_name(score, soft, lang) for soft, score in rows],
        list(map(shown_name, columns)),
        [[cells.get((*row, column)) for column in columns] for row in rows],
    )


def letter(cell: Cell | None, lang: str) -> str:
    """The first letter of the move, small for a close choice."""
    if cell is None:
        return ""
    first = say("odds.draw" if cell.draw else "odds.stand", lang)[0]
    return first.lower() if abs(cell.gain) < CLOSE else first


def _shade(cell: Cell | None) -> float | None:
    if cell is None:
        return None
    clear = abs(cell.gain) >= CLOSE
    return 2.5 + clear if cell.draw else 1.5 - clear


def when_to_draw(strategy: Strategy, lang: str) -> Chart:
    rows, columns, cells = sheet(strategy, lang)

    def hover(hand: str, shown: str, cell: Cell | None) -> str:
        gain = number(cell.gain, lang, 3, signed=True) if cell else ""
        return gain and say("boards31.strategy.cell", lang, hand=hand, shown=shown, gain=gain)

    drawn = Cells(
        rows,
        columns,
        [list(map(_shade, row)) for row in cells],
        [[letter(cell, lang) for cell in row] for row in cells],
        [list(map(hover, [hand] * len(columns), columns, row)) for hand, row in zip(rows, cells, strict=True)],
    )
    stands = [cell.score for cell in strategy.cells if not cell.draw and cell.score < scoring.FOURTEEN]
    below = scoring.total_of(min(stands, default=scoring.THIRTY_ONE))
    special = any(not cell.draw and cell.score >= scoring.FOURTEEN for cell in strategy.cells)
    finding = "finding_but_14" if special else "finding"
    title = say(f"boards31.strategy.{finding}", lang, dealer=strategy.edge.against, total=below)
    scale = [((band + end) / 4, shade) for band, shade in enumerate(_SHADES) for end in (0, 1)]
    chart = heat_map(title, "", say("boards31.strategy.shown", lang), drawn, scale=scale, ends=(0, 4))
    return replace(chart, alt=say("boards31.strategy.alt", lang))


def good_cards(edge: Edge) -> list[str]:
    """The first cards that win on average, best first."""
    return sorted(
        (kind for kind, value in edge.by_first_card.items() if value > 0), key=lambda k: -edge.by_first_card[k]
    )


def first_cards(edge: Edge, lang: str) -> Chart:
    good = good_cards(edge)
    finding = "none" if not good else "all" if len(good) == len(edge.by_first_card) else "some"
    best = max(edge.by_first_card, key=edge.by_first_card.__getitem__)
    title = say(
        f"boards31.strategy.bet.{finding}",
        lang,
        cards=Series([kind_text(kind, lang) for kind in good], "or"),
        best=Sentence(f"cards.one.{best}"),
        value=per_hundred(edge.by_first_card[best], lang),
    )
    values = {kind_text(kind, lang): value for kind, value in edge.by_first_card.items()}
    axes = Axes(say("odds.edge.first_card", lang), say("boards31.per_hundred", lang))
    # Low enough to share a sheet of paper with the chart.
    return replace(chip_bars(title, axes, values, lang), height=215)
