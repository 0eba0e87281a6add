"""Who has the edge?"""

from collections.abc import Generator, Hashable, Mapping
from dataclasses import replace
from typing import TypeVar

from kaarttafel.analysis.thirty_one.best_play import findings
from kaarttafel.analysis.thirty_one.best_play.findings import Solved
from kaarttafel.analysis.thirty_one.exact_edge import studies
from kaarttafel.analysis.thirty_one.exact_edge.edges import Edge, basis, claim, claim_with_bets
from kaarttafel.analysis.thirty_one.exact_edge.question import Question
from kaarttafel.analysis.thirty_one.with_bets import BET_OPTIONS, WithBets
from kaarttafel.core.steps import told_as
from kaarttafel.reports.results import Answers, Figures, Part, Result, Shortcut, Shortcuts, Term
from kaarttafel.reports.settings import PrivateText
from kaarttafel.reports.thirty_one import best_play
from kaarttafel.reports.thirty_one import edge_charts as charts
from kaarttafel.reports.thirty_one.base import (
    ExactReport,
    dealer_stands_setting,
    fixed_total,
    gone_setting,
    hides_setting,
    player_stands_setting,
    variants_setting,
)
from kaarttafel.table.blocks import Heading, Text
from kaarttafel.thirty_one.exact_odds.chances import MODEL, ODDS_OPTIONS
from kaarttafel.thirty_one.exact_odds.dealer import HIDES
from kaarttafel.thirty_one.exact_odds.verdict import score_text
from kaarttafel.words import say

K = TypeVar("K", bound=Hashable)
# In the order of the page. Each chart appears as soon as its figures are there.
STUDIES = ("points", "chosen", "hiding", "variants", "removals")
BET_FIGURES = ("low", "high", "per_chip_bet", "even_ratio")


class EdgeReport(ExactReport):
    """Who comes out ahead in 31: the dealer or the player."""

    NAME, WORDS = "edge", "boards31.edge"
    CONTROLS = ("dealer_stands", "hides", "player_stands", "rules")

    dealer_stands = dealer_stands_setting()
    hides = hides_setting()
    player_stands = player_stands_setting()
    rules = variants_setting(*BET_OPTIONS)
    gone = gone_setting()
    # The rules that the reader has asked to have solved, which can take minutes.
    solve = PrivateText("", "boards31.edge.solve")

    def worked_out(self) -> Answers:
        lang, total = self.lang, self.dealer_stands
        question = Question.of(self.rules, total, self.hides, fixed_total(self.player_stands), self.gone)
        if self.solve == repr(question.rules):
            yield from told_as(findings.solved(question.rules, self.workers), self.solving)
        solved, best, bets = best_play.at_hand(self.rules)
        lead, opening = self._best_play(question, solved, best, bets)
        verdict = f"{opening} {say('boards31.working', lang, dealer=question.against)}".strip()
        drawn: dict[str, Part | None] = dict.fromkeys(STUDIES)
        rows = _best_rows(question, best, bets, lang)

        def study(name: str, questions: Mapping[K, Question]) -> Generator[Result, None, dict[K, Edge]]:
            done, parts = sum(part is not None for part in drawn.values()), [*lead, *drawn.values()]
            found = yield from told_as(
                studies.edges_of(questions, self.workers),
                lambda share: Result(verdict, parts, progress=(done + share) / len(STUDIES)),
            )
            rows.extend(_row(name, questions[key], "player_ev", edge.player_ev, lang) for key, edge in found.items())
            return found

        base = (yield from study("chosen", {None: question}))[None]
        against = base.betting(self.rules)
        verdict = f"{opening} {claim_with_bets(question, against, lang)}".strip()
        is_like = question.player_stands is None and not question.gone
        lead += [
            Text(claim(question, base, lang)),
            best_play.tiles(against, base.player_ev, lang, base.player_ev - best if best and is_like else None),
            Text(f"{against.advice(lang)} {against.evenness(lang)}".strip()),
        ]
        rows += _bet_rows("chosen_bets", question, against, lang)
        rows += [_row("scores", question, score, chance, lang) for score, chance in base.dealer_scores.items()]
        drawn["chosen"] = charts.dealer_scores(base, question, lang)
        drawn["points"] = charts.stopping_points((yield from study("points", studies.stopping_points(question))), lang)
        drawn["hiding"] = charts.hiding((yield from study("hiding", hiding_questions(question, total))), total, lang)
        drawn["variants"] = charts.variants((yield from study("variants", studies.variants(question))), base, lang)
        drawn["removals"] = charts.removals((yield from study("removals", studies.removals(question))), base, lang)
        figures = Figures(_columns(lang), rows, {name: MODEL[name] for name in ("players", "shuffle")})
        note = Text(f"{basis(question, lang)} {say('boards31.edge.one_player', lang)}", "quiet")
        yield Result(verdict, [*lead, *drawn.values(), note], figures=figures)

    def _best_play(
        self, question: Question, solved: Solved | None, best: float | None, bets: WithBets | None
    ) -> tuple[list[Part | None], str]:
        """What comes before the predictable dealer, and the sentences that open the verdict."""
        lang, usual = self.lang, best_play.solved_already(findings.USUAL)
        claims = [findings.claim_with_bets(bets, lang)] if bets else []
        parts: list[Part | None] = []
        if best is not None:
            claims.append(
                say("boards31.edge.with_equal_bets", lang, outcome=findings.outcome(best, lang))
                if bets
                else findings.claim(best, lang)
            )
            claims.append(say("boards31.edge.fresh_gone" if question.gone else "boards31.edge.fresh", lang))
            parts.append(best_play.tiles(bets, best, lang))
        if solved and bets:
            told = filter(None, [bets.advice(lang), bets.evenness(lang)])
            parts += [
                Text(" ".join(told)),
                Text(findings.proof(bets, lang), "quiet"),
                best_play.first_cards(solved, lang),
            ]
        else:
            solve = Shortcut(say("boards31.edge.solve", lang), {"solve": repr(question.rules)})
            missing = say("boards31.edge.unsolved" if best is None else "boards31.edge.bets_unsolved", lang)
            parts += [Text(missing, "hint"), Shortcuts([solve])]
        parts += [best_play.variants(usual, lang) if usual else None, Heading(say("boards31.edge.predictable", lang))]
        return parts, " ".join(claims)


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
        **{name: f"thirty_one_rules.{name}.name" for name in BET_OPTIONS},
    }
    return {name: say(key, lang) for name, key in keys.items()}


def _best_rows(question: Question, best: float | None, bets: WithBets | None, lang: str) -> list[list[object]]:
    fresh = replace(question, player_stands=None, gone=())
    rows = _bet_rows("best_bets", fresh, bets, lang) if bets else []
    rows += [] if best is None else [_row("best_play", fresh, "player_ev", best, lang)]
    for row in rows:
        row[1:3] = [Term("best", say("boards31.edge.best", lang))] * 2
    return rows


def _bet_rows(study: str, question: Question, bets: WithBets, lang: str) -> list[list[object]]:
    figures = {name: getattr(bets, name) for name in BET_FIGURES}
    return [_row(study, question, name, value, lang, bets) for name, value in figures.items() if value is not None]


def _row(
    study: str, question: Question, figure: str, value: float, lang: str, bets: WithBets | None = None
) -> list[object]:
    """`figure` is `player_ev` or a final score of the dealer, for a bet of 1; or one of the figures of `bets`."""
    settings = {name: getattr(question.rules, name) for name in ODDS_OPTIONS}
    key = f"boards31.edge.csv.{figure if bets else 'chance_of'}"
    words = say("odds.value" if figure == "player_ev" else key, lang, score=score_text(figure, lang))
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
        Term(figure, words),
        value,
        *((bets.min_bet, bets.max_bet) if bets else (1, 1)),
    ]


REPORT = EdgeReport
