"""Strategy: when to draw, and when to bet high."""

from kaarttafel.analysis.thirty_one.best_play.cases import solutions_of
from kaarttafel.analysis.thirty_one.exact_edge.edges import Strategy, basis, claim, shown_name, strategy_of
from kaarttafel.analysis.thirty_one.exact_edge.question import Question
from kaarttafel.analysis.thirty_one.with_bets import BET_OPTIONS
from kaarttafel.core.steps import told_as
from kaarttafel.reports.results import Answers, Figures, Part, Result, Term
from kaarttafel.reports.settings import Choice
from kaarttafel.reports.thirty_one import strategy_charts as charts
from kaarttafel.reports.thirty_one.bar_charts import per_hundred
from kaarttafel.reports.thirty_one.base import TOTALS, ExactReport, gone_setting, hides_setting, variants_setting
from kaarttafel.reports.thirty_one.best_play import solved_already
from kaarttafel.table.blocks import Fold, Grid, Text, Tile, Tiles
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.exact_odds.chances import MODEL
from kaarttafel.thirty_one.exact_odds.dealer import BEST, STANDS_ON, read_bot_dealer
from kaarttafel.thirty_one.exact_odds.verdict import kind_text
from kaarttafel.words import Sentence, Series, number, say

DEALERS: dict[int | str, Sentence] = {BEST: Sentence(f"odds.screen.{BEST}")}
DEALERS |= {total: Series([total]) for total in reversed(TOTALS)}


class StrategyReport(ExactReport):
    """When to draw and when to bet high in 31."""

    NAME, WORDS = "strategy", "boards31.strategy"
    CONTROLS = ("dealer_stands", "hides", "rules")

    dealer_stands = Choice[int | str](STANDS_ON, DEALERS, "odds.screen.dealer_stands")
    hides = hides_setting()
    rules = variants_setting(*BET_OPTIONS)
    gone = gone_setting()

    def unused(self) -> tuple[str, ...]:
        """The best dealer chooses what to hide."""
        return ("hides",) if self.dealer_stands == BEST else ()

    def worked_out(self) -> Answers:
        lang, question = (
            self.lang,
            Question.of(self.rules, read_bot_dealer(self.dealer_stands), self.hides, None, self.gone),
        )
        waiting = say("boards31.working", lang, dealer=question.against)
        if self.dealer_stands == BEST and not solved_already(self.rules):
            yield from told_as(solutions_of(self.rules, self.workers), self.solving)
        steps = strategy_of(question, self.workers)
        found = yield from told_as(steps, lambda share: Result(waiting, tone="plain", progress=share))
        parts = [*_chart(found, lang), charts.first_cards(found.edge, lang), _tiles(found, self.rules, lang)]
        yield Result(
            f"{claim(question, found.edge, lang)} {basis(question, lang)}", parts, figures=_figures(found, lang)
        )


def _chart(found: Strategy, lang: str) -> list[Part]:
    if not found.cells:
        return []
    rows, columns, cells = charts.sheet(found, lang)
    letters = [[name, *(charts.letter(cell, lang) for cell in row)] for name, row in zip(rows, cells, strict=True)]
    table = Grid(say("boards31.strategy.shown", lang), [say("boards31.strategy.you_have", lang), *columns], letters)
    return [
        charts.when_to_draw(found, lang),
        Text(say("boards31.strategy.key", lang, close=number(charts.CLOSE, lang, 2)), "quiet"),
        Fold("table", say("boards31.strategy.as_table", lang), [table]),
    ]


def _tiles(found: Strategy, rules: Rules, lang: str) -> Tiles:
    edge, spread = found.edge, found.edge.betting(rules).per_hand
    unit = say("boards31.strategy.per_hundred", lang)
    return Tiles(
        [
            Tile(say("boards31.strategy.chart_worth", lang), per_hundred(found.chart_ev, lang, 2), unit),
            Tile(say("boards31.strategy.best_worth", lang), per_hundred(edge.player_ev, lang, 2), unit),
            Tile(
                say("boards31.strategy.spread", lang, high=rules.max_bet, low=rules.min_bet),
                per_hundred(spread, lang),
                say(
                    "boards31.strategy.flat",
                    lang,
                    low=rules.min_bet,
                    value=per_hundred(edge.player_ev * rules.min_bet, lang),
                ),
            ),
        ]
    )


def _figures(found: Strategy, lang: str) -> Figures:
    """A row for each cell of the chart, and then one for each first card."""
    columns = {name: say(f"boards31.strategy.{name}", lang) for name in ("you_have", "shown", "move", "gain", "met")}
    columns |= {"first_card": say("odds.edge.first_card", lang), "value": say("odds.value", lang)}
    rows: list[list[object]] = []
    for cell in found.cells:
        move = "draw" if cell.draw else "stand"
        hand = [charts.hand_name(cell.score, cell.soft, lang), shown_name(cell.dealer_shows)]
        rows.append([*hand, Term(move, say(f"odds.{move}", lang)), cell.gain, cell.met, None, None])
    for kind, value in found.edge.by_first_card.items():
        rows.append([*[None] * 4, found.edge.first_card_chances[kind], Term(kind, kind_text(kind, lang)), value])
    return Figures(columns, rows, MODEL)


REPORT = StrategyReport
