"""The player's exact expected value for the whole game, and the chart of when to draw."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from kaarttafel.analysis import stored
from kaarttafel.analysis.thirty_one.exact_edge.answers import (
    EDGE,
    STRATEGY,
    TOPIC,
    Solved,
    compute_edge,
    compute_strategy,
    draws,
)
from kaarttafel.analysis.thirty_one.exact_edge.question import Question
from kaarttafel.analysis.thirty_one.with_bets import CardValue, WithBets
from kaarttafel.core.jobs import Workers
from kaarttafel.core.steps import Steps
from kaarttafel.thirty_one import Rules, scoring
from kaarttafel.thirty_one.exact_odds.verdict import kind_text
from kaarttafel.thirty_one.hands import KINDS, score_name
from kaarttafel.words import Sentence, number, say


@dataclass(frozen=True)
class Edge:
    """What one player expects per chip bet, against one dealer. Exact."""

    player_ev: float
    by_first_card: Mapping[str, float]
    """Without the kinds that are all gone."""
    first_card_chances: Mapping[str, float]
    dealer_scores: Mapping[str, float]
    """The chance of each final score of the dealer, from `bust` up to `31`."""
    against: Sentence = field(compare=False)

    def betting(self, rules: Rules) -> WithBets:
        """The same play against the same dealer, with the best bets that these rules allow."""
        chances = self.first_card_chances
        return WithBets.of({kind: CardValue(ev, ev, chances[kind]) for kind, ev in self.by_first_card.items()}, rules)


class Cell(NamedTuple):
    """One cell of the chart: all hands of one score against all open cards of one total, weighted by frequency."""

    score: int
    soft: bool
    dealer_shows: int
    """As a score too: the best total of the open cards, or the dealer's own score if none is hidden."""
    met: float
    gain: float
    """The value of drawing less that of standing, per chip bet."""
    draw: bool


@dataclass(frozen=True)
class Strategy:
    """The chart of when to draw."""

    edge: Edge
    cells: tuple[Cell, ...]
    chart_ev: float
    """The exact value of following the cells, which know totals but not the cards that make them."""


def edge_of(question: Question, workers: Workers) -> Steps[Edge]:
    return _edge(question, (yield from stored.answer(TOPIC, EDGE, question.essence, compute_edge(question, workers))))


def strategy_of(question: Question, workers: Workers) -> Steps[Strategy]:
    found = yield from stored.answer(TOPIC, STRATEGY, question.essence, compute_strategy(question, workers))
    # The solver counts wins; a win more is two chips more.
    cells = [Cell(row // 2, bool(row % 2), shows, met, 2 * gain, draws(gain)) for row, shows, met, gain in found.cells]
    return Strategy(_edge(question, found), tuple(cells), 2 * found.chart_wins - 1)


def shown_name(score: int) -> str:
    """The total of the dealer's open cards, with a star for a hand that had to be shown."""
    return f"{score_name(score)}*" if score in (scoring.FOURTEEN, scoring.TWOS) else score_name(score) if score else "0"


def claim(question: Question, found: Edge, lang: str) -> str:
    """Who has the edge, and against which dealer."""
    playing = Sentence(
        "odds.edge.stands" if question.player_stands else "odds.edge.best_play", stands=question.player_stands
    )
    chips = number(100 * abs(found.player_ev), lang, 2)
    outcome = "wins" if found.player_ev >= 0 else "loses"
    return say(f"odds.edge.{outcome}", lang, playing=playing, chips=chips, dealer=found.against)


def claim_with_bets(question: Question, found: WithBets, lang: str) -> str:
    """As `claim`, when the bet is a move too."""
    playing = Sentence(
        "with_bets.stands" if question.player_stands else "with_bets.best_play", stands=question.player_stands
    )
    blanks = {"dealer": question.against, "limits": found.limits(), "outcome": found.outcome(lang)}
    return say("with_bets.against", lang, playing=playing, **blanks)


def basis(question: Question, lang: str) -> str:
    """The deck and the variants that a figure is for."""
    parts = [say("odds.edge.basis", lang, count=question.rules.deck_count)]
    parts += [f"{question.rules.in_words(name).text(lang)}." for name in question.rules.settings() if name != "decks"]
    if question.gone:
        parts.append(say("odds.edge.gone", lang, cards=" ".join(kind_text(kind, lang) for kind in question.gone)))
    return " ".join(parts)


def _edge(question: Question, sums: Solved) -> Edge:
    deck = question.deck
    chances = {kind: count / sum(deck) for kind, count in zip(KINDS, deck, strict=True) if count}
    return Edge(
        player_ev=2 * sum(sums.wins.values()) - 1,
        by_first_card={kind: 2 * sums.wins[str(KINDS.index(kind))] / chances[kind] - 1 for kind in chances},
        first_card_chances=chances,
        dealer_scores={score_name(int(score)): sums.finals[score] for score in sorted(sums.finals, key=int)},
        against=question.against,
    )
