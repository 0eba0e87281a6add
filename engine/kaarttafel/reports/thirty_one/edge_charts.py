"""The charts of who has the edge. Each title is worked out from the figures under it."""

from collections.abc import Mapping
from dataclasses import replace

from kaarttafel.analysis.thirty_one.exact_edge.edges import Edge
from kaarttafel.analysis.thirty_one.exact_edge.question import Question
from kaarttafel.analysis.thirty_one.exact_edge.studies import SENSIBLE_POINTS
from kaarttafel.reports.charts import DIVERGING, Axes, Cells, Chart, Marks, bars, heat_map, wrapped
from kaarttafel.reports.thirty_one.bar_charts import AGAINST_YOU, FOR_YOU, NEUTRAL, chance_bars, chip_bars, per_hundred
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.exact_odds.verdict import kind_text, score_text
from kaarttafel.words import Sentence, brief, number, percent, say

# A smaller value per chip rounds to 0.0 per 100, which has no sign.
SMALLEST_SHOWN = 0.0005


def stopping_points(edges: Mapping[tuple[int, int | None], Edge], lang: str) -> Chart:
    players = [*SENSIBLE_POINTS, None]
    values = [[edges[dealer, player].player_ev for dealer in SENSIBLE_POINTS] for player in players]
    toughest = min(SENSIBLE_POINTS, key=lambda dealer: edges[dealer, None].player_ev)
    total = max(SENSIBLE_POINTS, key=lambda player: edges[toughest, player].player_ev)
    best = edges[toughest, None]
    rows = [str(player or say("boards31.edge.best", lang)) for player in players]
    hover = [
        [
            f"{say('boards31.edge.cell', lang, dealer=dealer, player=player)}: {per_hundred(value, lang, 2)}"
            for dealer, value in zip(SENSIBLE_POINTS, row, strict=True)
        ]
        for player, row in zip(rows, values, strict=True)
    ]
    texts = [[brief(100 * value, lang, signed=abs(value) >= SMALLEST_SHOWN) for value in row] for row in values]
    cells = Cells(rows, list(map(str, SENSIBLE_POINTS)), values, texts, hover)
    fixed = per_hundred(edges[toughest, total].player_ev, lang)
    figures = {"dealer": best.against, "best": per_hundred(best.player_ev, lang), "total": total, "fixed": fixed}
    down, across = say("boards31.edge.player_stands", lang), say("odds.screen.dealer_stands", lang)
    title = say("boards31.edge.points", lang, **figures)
    chart = heat_map(title, down, across, cells, scale=DIVERGING, ends=(-0.25, 0.25))
    row = "; ".join(f"{dealer}: {per_hundred(edges[dealer, None].player_ev, lang)}" for dealer in SENSIBLE_POINTS)
    alt = say("boards31.edge.points_alt", lang, axis=say("boards31.per_hundred", lang), row=row)
    return replace(chart, alt=alt, height=380)


def dealer_scores(edge: Edge, question: Question, lang: str) -> Chart:
    bust, best = (percent(edge.dealer_scores.get(score, 0), lang) for score in ("bust", "31"))
    title = say("boards31.edge.scores", lang, total=question.dealer_stands, bust=bust, best=best)
    chances = {score_text(score, lang): chance for score, chance in edge.dealer_scores.items()}
    colours = [{"bust": FOR_YOU, "31": AGAINST_YOU}.get(score, NEUTRAL) for score in edge.dealer_scores]
    return chance_bars(title, chances, say("boards31.edge.final_score", lang), lang, colours)


def hiding(edges: Mapping[tuple[int, str], Edge], total: int, lang: str) -> Chart:
    def worth(dealer: int, card: str) -> float:
        return 100 * (edges[dealer, "none"].player_ev - edges[dealer, card].player_ev)

    def series(card: str) -> Marks:
        values = [worth(dealer, card) for dealer in dealers]
        texts = [number(value, lang, 2) for value in values]
        return Marks(dealers, values, texts, name=say(f"boards31.hides.{card}", lang))

    dealers = sorted({dealer for dealer, _ in edges})
    first, last = (number(worth(total, card), lang, 2) for card in ("first", "last"))
    title = say("boards31.edge.hiding", lang, total=total, first=first, last=last)
    axes = Axes(say("odds.screen.dealer_stands", lang), say("boards31.per_hundred", lang))
    return bars(title, axes, series("first"), series("last"), labelled=False)


def variant_name(name: str, value: object, lang: str) -> str:
    return Rules.read({name: value}).in_words(name).text(lang)


def variants(edges: Mapping[tuple[str, object], Edge], base: Edge, lang: str) -> Chart:
    changes = {setting: edge.player_ev - base.player_ev for setting, edge in edges.items()}
    most = max(changes, key=lambda setting: abs(changes[setting]))
    title = say(
        "boards31.edge.variants",
        lang,
        dealer=base.against,
        variant=variant_name(*most, lang),
        before=per_hundred(base.player_ev, lang, 2),
        after=per_hundred(edges[most].player_ev, lang, 2),
    )
    values = {wrapped(variant_name(*setting, lang), 22): change for setting, change in changes.items()}
    return chip_bars(title, Axes("", say("boards31.edge.change", lang), sideways=True), values, lang, 2)


def removals(edges: Mapping[str, Edge], base: Edge, lang: str) -> Chart:
    changes = {kind: edge.player_ev - base.player_ev for kind, edge in edges.items()}
    ranked = sorted(changes, key=changes.__getitem__)
    title = say(
        "boards31.edge.removals",
        lang,
        dealer=base.against,
        best=Sentence(f"cards.one.{ranked[-1]}"),
        gain=per_hundred(changes[ranked[-1]], lang, 2),
        worst=Sentence(f"cards.one.{ranked[0]}"),
        loss=per_hundred(changes[ranked[0]], lang, 2),
    )
    axes = Axes(say("boards31.edge.removed", lang), say("boards31.edge.change", lang))
    return chip_bars(title, axes, {kind_text(kind, lang): change for kind, change in changes.items()}, lang, 2)
