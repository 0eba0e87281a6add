"""The part of the form about points: what each title or place earns, and the score that ends a match."""

from dataclasses import replace

from kaarttafel.president.scoring import TARGETS, TITLES, Scoring, per_player_beaten
from kaarttafel.table.actions import Change, Fields
from kaarttafel.table.blocks import Field, Fold, Panel
from kaarttafel.table.president.group import Group
from kaarttafel.table.president.titles import title_words
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput, Series, quoted, say

POINTS = range(-99, 100)
WAYS = ("title", "place", "beaten")


def _way(scoring: Scoring) -> str:
    places = scoring.place_points
    return "title" if not places else "beaten" if places == per_player_beaten(len(places)) else "place"


def _boxes(group: Group, context: Context) -> list[tuple[str, str, int]]:
    """The name, label and value of each box for points."""
    lang, scoring = context.lang, group.scoring
    if scoring.place_points:
        return [
            (f"points_{place}", say("rule_form.points.place", lang, place=place), points)
            for place, points in enumerate(scoring.place_points, 1)
        ]
    words = (title_words(group.rules, title, lang) for title in TITLES)
    return [
        (f"points_{title}", say("rule_form.points.title", lang, title=word), points)
        for title, word, points in zip(TITLES, words, scoring.points, strict=True)
    ]


def points_fold(group: Group, context: Context) -> Fold:
    def words(key: str) -> str:
        return say(f"rule_form.points.{key}", context.lang)

    ways, target = {way: words(f"ways.{way}") for way in WAYS}, str(group.scoring.target or "")
    boxes = [
        Field("number", name, label, str(points), limits=(POINTS[0], POINTS[-1]), sends=Change)
        for name, label, points in _boxes(group, context)
    ]
    limits, about = (TARGETS[0], TARGETS[-1]), words("target_about")
    fields = [
        Field("choice", "points_by", words("by"), _way(group.scoring), choices=ways, sends=Change),
        Panel(boxes, "columns"),
        Field("number", "target", words("target"), target, about=about, limits=limits, sends=Change),
    ]
    return Fold("points", words("label"), fields)


def entered_scoring(group: Group, entered: Fields, context: Context) -> Scoring:
    scoring, players = group.scoring, group.rules.players
    # A box that is empty for a moment, while its number is being replaced, keeps what it had.
    filled = Fields({name: value for name, value in entered.items() if value != ""})
    points = tuple(filled.whole(name, POINTS, usual, label=label) for name, label, usual in _boxes(group, context))
    scoring = replace(scoring, place_points=points) if scoring.place_points else replace(scoring, points=points)
    if "target" in entered:
        label = say("rule_form.points.target", context.lang)
        scoring = replace(scoring, target=filled.whole("target", TARGETS, label=label) if "target" in filled else None)
    match entered.text("points_by", _way(group.scoring)):
        case way if way == _way(group.scoring):
            return scoring
        case "title":
            return replace(scoring, place_points=())
        case "beaten":
            return replace(scoring, place_points=per_player_beaten(players))
        case "place":
            by_title = replace(scoring, place_points=())
            return replace(scoring, place_points=tuple(by_title.worth(at + 1, players) for at in range(players)))
        case other:
            raise BadInput("table.not_one_of", key="points_by", typed=quoted(other), values=Series(WAYS, "or"))
