"""The figures of 31 as pandas frames. Each frame's `attrs` hold the rules and the dealer that it is about."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack

from kaarttafel.analysis.thirty_one.exact_edge import studies
from kaarttafel.analysis.thirty_one.exact_edge.edges import Edge, edge_of, shown_name, strategy_of
from kaarttafel.analysis.thirty_one.exact_edge.question import Question
from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.core.steps import Progress, finish
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.exact_odds.chances import MODEL
from kaarttafel.thirty_one.hands import score_name
from kaarttafel.thirty_one.situation import Cards

if TYPE_CHECKING:
    from pandas import DataFrame


class Settings(TypedDict, total=False):
    """By default the dealer stands on 26 and hides the `first` card, the player plays best, and no card is gone."""

    dealer_stands: int | Literal["best"]
    hides: str
    player_stands: int | None
    gone: Cards


def edge(rules: Rules | None = None, *, progress: Progress = None, **settings: Unpack[Settings]) -> Edge:
    """The exact worth of a hand of 31 to one player. `progress` hears the share that is done."""
    return finish(edge_of(Question.of(rules, **settings), LocalWorkers()), progress)


def first_cards(rules: Rules | None = None, *, progress: Progress = None, **settings: Unpack[Settings]) -> "DataFrame":
    """The chance and the worth of each first card."""
    question = Question.of(rules, **settings)
    found = finish(edge_of(question, LocalWorkers()), progress)
    rows = [(kind, found.first_card_chances[kind], value) for kind, value in found.by_first_card.items()]
    return _frame(question, rows, ["first_card", "chance", "player_ev"], player_ev=found.player_ev)


def dealer_scores(
    rules: Rules | None = None, *, progress: Progress = None, **settings: Unpack[Settings]
) -> "DataFrame":
    """The chance of each final score of the dealer."""
    question = Question.of(rules, **settings)
    return _frame(
        question, finish(edge_of(question, LocalWorkers()), progress).dealer_scores.items(), ["score", "chance"]
    )


def strategy(rules: Rules | None = None, *, progress: Progress = None, **settings: Unpack[Settings]) -> "DataFrame":
    """When to draw, by the player's score and the dealer's open cards. `attrs["chart_ev"]` is what that is worth."""
    question = Question.of(rules, **(settings | {"player_stands": None}))
    found = finish(strategy_of(question, LocalWorkers()), progress)
    rows = [
        (score_name(score), soft, shown_name(shows), met, gain, "draw" if draws else "stand")
        for score, soft, shows, met, gain, draws in found.cells
    ]
    columns = ["score", "soft", "dealer_shows", "met", "gain", "advice"]
    return _frame(question, rows, columns, player_ev=found.edge.player_ev, chart_ev=found.chart_ev)


def stopping_points(
    rules: Rules | None = None, *, progress: Progress = None, **settings: Unpack[Settings]
) -> "DataFrame":
    """The edge for each stopping point of the dealer and of the player. A missing `player_stands` is best play."""
    question = Question.of(rules, **settings)
    found = finish(studies.edges_of(studies.stopping_points(question), LocalWorkers()), progress)
    rows = [(*points, each.player_ev) for points, each in found.items()]
    frame = _frame(question, rows, ["dealer_stands", "player_stands", "player_ev"])
    return frame.astype({"player_stands": "Int64"})


def hiding(rules: Rules | None = None, *, progress: Progress = None, **settings: Unpack[Settings]) -> "DataFrame":
    """The edge for each stopping point of the dealer and each card hidden, and its `change` from hiding none."""
    question = Question.of(rules, **settings)
    found = finish(studies.edges_of(studies.hiding(question), LocalWorkers()), progress)
    rows = [(*how, each.player_ev, each.player_ev - found[how[0], "none"].player_ev) for how, each in found.items()]
    return _frame(question, rows, ["dealer_stands", "hides", "player_ev", "change"])


def variants(rules: Rules | None = None, *, progress: Progress = None, **settings: Unpack[Settings]) -> "DataFrame":
    """The edge with each other value of `decks`, `twos`, `aces` and `fourteen`, and its `change`."""
    question = Question.of(rules, **settings)
    base, rows = _changes(question, studies.variants(question), progress)
    columns = ["option", "value", "player_ev", "change"]
    return _frame(question, [(*setting, *values) for setting, *values in rows], columns, player_ev=base)


def removals(rules: Rules | None = None, *, progress: Progress = None, **settings: Unpack[Settings]) -> "DataFrame":
    """The edge with one more card of each kind gone, and its `change`."""
    question = Question.of(rules, **settings)
    base, rows = _changes(question, studies.removals(question), progress)
    return _frame(question, rows, ["removed", "player_ev", "change"], player_ev=base)


def _changes(question: Question, others: dict[Any, Question], progress: Progress) -> tuple[float, list[Sequence[Any]]]:
    found = finish(studies.edges_of({None: question} | others, LocalWorkers()), progress)
    base = found.pop(None).player_ev
    return base, [(name, each.player_ev, each.player_ev - base) for name, each in found.items()]


def _frame(question: Question, rows: Iterable[Sequence[Any]], columns: list[str], **facts: float) -> "DataFrame":
    import pandas as pd

    frame = pd.DataFrame(list(rows), columns=columns)
    about = {**question.provenance(), **MODEL, "exact": True, **facts}
    frame.attrs.update({name: value for name, value in about.items() if name not in columns})
    return frame
