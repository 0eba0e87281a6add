"""The charts of who has the edge. Each title is worked out from the figures under it."""

from collections.abc import Mapping

from kaarttafel.analysis.thirty_one.edges import Edge
from kaarttafel.analysis.thirty_one.question import Question
from kaarttafel.analysis.thirty_one.studies import SENSIBLE_POINTS
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.verdict import kind_text, score_text
from kaarttafel.widgets import kit
from kaarttafel.widgets.thirty_one.drawing import AGAINST_YOU, FOR_YOU, NEUTRAL, Figure, bars, chance_bars, per_hundred
from kaarttafel.words import Sentence, number, percent, say


def stopping_points(edges: Mapping[tuple[int, int | None], Edge], lang: str) -> Figure:
    players = [*SENSIBLE_POINTS, None]
    values = [[edges[dealer, player].player_ev for dealer in SENSIBLE_POINTS] for player in players]
    toughest = min(SENSIBLE_POINTS, key=lambda dealer: edges[dealer, None].player_ev)
    total = max(SENSIBLE_POINTS, key=lambda player: edges[toughest, player].player_ev)
    best = edges[toughest, None]
    axis = say("boards31.per_hundred", lang)
    trace = {
        "type": "heatmap",
        "x": list(map(str, SENSIBLE_POINTS)),
        "y": [str(player or say("boards31.edge.best", lang)) for player in players],
        "z": [[100 * value for value in row] for row in values],
        "text": [[per_hundred(value, lang, 1 if abs(value) < 0.0995 else 0) for value in row] for row in values],
        "texttemplate": "%{text}",
        "colorscale": kit.DIVERGING,
        "zmin": -25,
        "zmax": 25,
        "showscale": False,
        "hovertemplate": f"{say('boards31.edge.cell', lang, dealer='%{x}', player='%{y}')}: %{{z:+.2f}}<extra></extra>",
    }
    layout = {
        "title": say(
            "boards31.edge.points",
            lang,
            dealer=best.against,
            best=per_hundred(best.player_ev, lang),
            total=total,
            fixed=per_hundred(edges[toughest, total].player_ev, lang),
        ),
        "height": 380,
        "xaxis": {"type": "category", "title": say("odds.screen.dealer_stands", lang), "showgrid": False},
        "yaxis": {"type": "category", "title": say("boards31.edge.player_stands", lang), "showgrid": False},
    }
    row = "; ".join(f"{dealer}: {per_hundred(edges[dealer, None].player_ev, lang)}" for dealer in SENSIBLE_POINTS)
    return Figure({"data": [trace], "layout": layout}, say("boards31.edge.points_alt", lang, axis=axis, row=row))


def dealer_scores(edge: Edge, question: Question, lang: str) -> Figure:
    bust, best = (percent(edge.dealer_scores.get(score, 0), lang) for score in ("bust", "31"))
    title = say("boards31.edge.scores", lang, total=question.dealer_stands, bust=bust, best=best)
    chances = {score_text(score, lang): chance for score, chance in edge.dealer_scores.items()}
    colours = [{"bust": FOR_YOU, "31": AGAINST_YOU}.get(score, NEUTRAL) for score in edge.dealer_scores]
    return chance_bars(title, chances, say("boards31.edge.final_score", lang), lang, colours)


def hiding(edges: Mapping[tuple[int, str], Edge], question: Question, lang: str) -> Figure:
    def worth(dealer: int, card: str) -> float:
        return 100 * (edges[dealer, "none"].player_ev - edges[dealer, card].player_ev)

    data = [
        {
            "type": "bar",
            "name": say(f"boards31.hides.{card}", lang),
            "x": list(map(str, SENSIBLE_POINTS)),
            "y": [worth(dealer, card) for dealer in SENSIBLE_POINTS],
            "marker": {"pattern": {"shape": shape, "fillmode": "overlay", "fgcolor": "white", "solidity": 0.2}},
            "hovertemplate": "%{x}: %{y:.2f}<extra></extra>",
        }
        for card, shape in (("first", ""), ("last", "/"))
    ]
    total = min(SENSIBLE_POINTS, key=lambda dealer: abs(dealer - question.dealer_stands))
    first, last = (number(worth(total, card), lang, 2) for card in ("first", "last"))
    layout = {
        "title": say("boards31.edge.hiding", lang, total=total, first=first, last=last),
        "height": 300,
        "xaxis": {"type": "category", "title": say("odds.screen.dealer_stands", lang)},
        "yaxis": {"title": say("boards31.per_hundred", lang)},
    }
    return Figure({"data": data, "layout": layout}, say("boards31.edge.hiding_alt", lang))


def variant_name(name: str, value: object, lang: str, joint: str = ": ") -> str:
    option = Rules.options()[name]
    return f"{option.title.text(lang)}{joint}{option.label(option.read(value)).text(lang)}"


def variants(edges: Mapping[tuple[str, object], Edge], base: Edge, lang: str) -> Figure:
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
    values = {variant_name(*setting, lang, ":<br>"): 100 * change for setting, change in changes.items()}
    labels = [per_hundred(change, lang, 2) for change in changes.values()]
    return bars(title, values, labels, ("", say("boards31.edge.change", lang)), sideways=True)


def removals(edges: Mapping[str, Edge], base: Edge, lang: str) -> Figure:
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
    values = {kind_text(kind, lang): 100 * change for kind, change in changes.items()}
    labels = [per_hundred(change, lang, 2) for change in changes.values()]
    figure = bars(title, values, labels, (say("boards31.edge.removed", lang), say("boards31.edge.change", lang)))
    figure.figure["data"][0]["textfont"] = {"size": 10}
    return figure
