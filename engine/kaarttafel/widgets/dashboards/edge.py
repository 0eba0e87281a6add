"""Who has the edge?"""

from collections.abc import Generator, Hashable, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from kaarttafel.analysis.steps import told_as
from kaarttafel.analysis.thirty_one import studies
from kaarttafel.analysis.thirty_one.edges import Edge, basis, claim
from kaarttafel.analysis.thirty_one.equilibrium import findings
from kaarttafel.analysis.thirty_one.equilibrium.findings import Solved
from kaarttafel.analysis.thirty_one.question import Question
from kaarttafel.table.blocks import Heading, Text
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.chances import ODDS_OPTIONS
from kaarttafel.thirty_one.dealer import HIDES
from kaarttafel.thirty_one.verdict import score_text
from kaarttafel.widgets.results import Answers, Figures, Part, Result, Shortcut, Shortcuts, Term
from kaarttafel.widgets.thirty_one import best_play
from kaarttafel.widgets.thirty_one import edge_charts as charts
from kaarttafel.widgets.thirty_one.board import (
    ThirtyOneDashboard,
    dealer_stands_setting,
    fixed_total,
    gone_setting,
    hides_setting,
    player_stands_setting,
    variants_setting,
)
from kaarttafel.widgets.workers import SHARED
from kaarttafel.words import say

K = TypeVar("K", bound=Hashable)
# In the order of the page. Each chart appears as soon as its figures are there.
STUDIES = ("points", "chosen", "hiding", "variants", "removals")


class EdgeDashboard(ThirtyOneDashboard):
    """Who comes out ahead in 31: the dealer or the player."""

    NAME, WORDS = "edge", "boards31.edge"

    dealer_stands = dealer_stands_setting()
    hides = hides_setting()
    player_stands = player_stands_setting()
    rules = variants_setting()
    gone = gone_setting()

    # Rules that the reader has asked to have solved.
    _wanted: Rules | None = None

    def worked_out(self) -> Answers:
        lang, total = self.lang, self.dealer_stands
        question = Question.of(self.rules, total, self.hides, fixed_total(self.player_stands), self.gone)
        if self._wanted == question.rules:
            yield from told_as(findings.solved(question.rules, SHARED), self.solving)
        solved = best_play.solved_already(question.rules)
        best = solved.player_ev if solved else best_play.variant_values().get(question.rules)
        lead, opening = self._best_play(question, solved, best)
        verdict = f"{opening} {say('boards31.working', lang, dealer=question.against)}".strip()
        tiles: list[Part] = []
        drawn: dict[str, Part | None] = dict.fromkeys(STUDIES)
        rows = [] if best is None else [_best_row(question, best, lang)]

        def study(name: str, questions: Mapping[K, Question]) -> Generator[Result, None, dict[K, Edge]]:
            done, parts = sum(part is not None for part in drawn.values()), [*tiles, *lead, *drawn.values()]
            found = yield from told_as(
                studies.edges_of(questions, SHARED),
                lambda share: Result(verdict, parts, progress=(done + share) / len(STUDIES)),
            )
            rows.extend(_row(name, questions[key], "player_ev", edge.player_ev, lang) for key, edge in found.items())
            return found

        base = (yield from study("chosen", {None: question}))[None]
        verdict = f"{opening} {claim(question, base, lang)}".strip()
        if best is not None:
            is_like = question.player_stands is None and not question.gone
            tiles.append(best_play.tiles(best, base, base.player_ev - best if is_like else None, lang))
        rows += [_row("scores", question, score, chance, lang) for score, chance in base.dealer_scores.items()]
        drawn["chosen"] = charts.dealer_scores(base, question, lang)
        drawn["points"] = charts.stopping_points((yield from study("points", studies.stopping_points(question))), lang)
        drawn["hiding"] = charts.hiding((yield from study("hiding", hiding_questions(question, total))), total, lang)
        drawn["variants"] = charts.variants((yield from study("variants", studies.variants(question))), base, lang)
        drawn["removals"] = charts.removals((yield from study("removals", studies.removals(question))), base, lang)
        note = Text(f"{basis(question, lang)} {say('boards31.edge.one_player', lang)}", "quiet")
        yield Result(verdict, [*tiles, *lead, *drawn.values(), note], figures=Figures(_columns(lang), rows))

    def _best_play(
        self, question: Question, solved: Solved | None, best: float | None
    ) -> tuple[list[Part | None], str]:
        """What comes before the predictable dealer, and the sentence that opens the verdict."""
        lang, usual = self.lang, best_play.solved_already(findings.USUAL)
        parts: list[Part | None] = []
        if solved:
            varied = solved.claim_with_bets(Rules(), lang)
            parts += [Text(varied) if varied else None, best_play.first_cards(solved, lang)]
        if best is None:
            solve = Shortcut(say("boards31.edge.solve", lang), partial(self._solve, question.rules))
            parts += [Text(say("boards31.edge.unsolved", lang), "hint"), Shortcuts([solve])]
        parts += [best_play.variants(usual, lang) if usual else None, Heading(say("boards31.edge.predictable", lang))]
        opening = "" if best is None else findings.claim(best, lang)
        return parts, say("boards31.edge.fresh", lang, claim=opening[:-1]) if opening and question.gone else opening

    def _solve(self, rules: Rules) -> None:
        self._wanted = rules
        self.run()


def hiding_questions(question: Question, total: int) -> dict[tuple[int, str], Question]:
    """At the usual totals, and at the reader's own."""
    best = replace(question, player_stands=None)
    return studies.hiding(best) | {(total, card): replace(best, hides=card) for card in HIDES}


def _columns(lang: str) -> dict[str, str]:
    keys = {
        "study": "boards31.edge.csv.study",
        "dealer_stands": "odds.screen.dealer_stands",
        "hides": "boards31.hides_label",
        "player_stands": "boards31.edge.player_stands",
        **{name: f"thirty_one_rules.{name}.name" for name in ODDS_OPTIONS},
        "gone": "odds.screen.gone",
        "figure": "boards31.hand.csv.figure",
        "value": "boards31.hand.csv.value",
    }
    return {name: say(key, lang) for name, key in keys.items()}


def _best_row(question: Question, value: float, lang: str) -> list[object]:
    row = _row("best_play", replace(question, player_stands=None, gone=()), "player_ev", value, lang)
    row[1:3] = [Term("best", say("boards31.edge.best", lang))] * 2
    return row


def _row(study: str, question: Question, figure: str, value: float, lang: str) -> list[object]:
    """`figure` is `player_ev`, or a final score of the dealer."""
    settings = {name: getattr(question.rules, name) for name in ODDS_OPTIONS}
    chance = say("boards31.edge.csv.chance_of", lang, score=score_text(figure, lang))
    return [
        Term(study, say(f"boards31.edge.csv.{study}", lang)),
        question.dealer_stands,
        Term(question.hides, say(f"boards31.hides.{question.hides}", lang)),
        question.player_stands or Term("best", say("boards31.edge.best", lang)),
        *(
            Term(setting, question.rules.options()[name].label(setting).text(lang))
            for name, setting in settings.items()
        ),
        " ".join(question.gone),
        Term(figure, say("odds.value", lang) if figure == "player_ev" else chance),
        value,
    ]
