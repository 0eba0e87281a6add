"""The state of the match screen: what was agreed, and the match in progress."""

import dataclasses
from dataclasses import dataclass, field
from typing import Self

from kaarttafel import documents
from kaarttafel.cards.chance import SEEDS
from kaarttafel.president import Match, Rules, read_match
from kaarttafel.president.choosing import BOTS
from kaarttafel.president.match import MAX_ROUNDS, POINTS, TITLES
from kaarttafel.president.records import MAX_MOVES
from kaarttafel.president.rulebook.state import MAX_PLAYERS
from kaarttafel.table.presenter import Context
from kaarttafel.table.president.titles import Company, bot_name
from kaarttafel.table.view import Json
from kaarttafel.words import BadInput, Series, quoted, say

PERSON = "person"
USUAL_BOT = "careful"
LONGEST_LAW = 200
STAGES = ("agree", "play", "review")


def is_classroom(context: Context) -> bool:
    return "class" in context.query


def read_titles(titles: object) -> dict[str, str]:
    table = documents.field({"titles": titles}, "titles", dict, {})
    own = {title: documents.clean_text(documents.field(table, title, str, "")) for title in TITLES}
    return {title: words for title, words in own.items() if words}


@dataclass(frozen=True)
class Player:
    """`kind` is `person` or a bot. Without a name, the table makes one up in the reader's language."""

    kind: str
    name: str = ""

    def __post_init__(self) -> None:
        if self.kind not in (PERSON, *BOTS):
            raise BadInput("president.unknown_bot", typed=quoted(self.kind), bots=Series((PERSON, *BOTS), "or"))


@dataclass(frozen=True)
class Lineup:
    """Who plays, and what the titles are called. Past the end of `listed`, player 0 is a person and the rest bots."""

    listed: tuple[Player, ...] = ()
    titles: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, table: Json) -> Self:
        players = [
            Player(documents.field(one, "kind", str), documents.clean_text(documents.field(one, "name", str, "")))
            for one in documents.list_field(table, "lineup", dict, MAX_PLAYERS, [])
        ]
        return cls(tuple(players), read_titles(table.get("titles")))

    def written(self) -> Json:
        return {"lineup": [dataclasses.asdict(player) for player in self.listed], "titles": self.titles}

    def player(self, number: int) -> Player:
        return self.listed[number] if number < len(self.listed) else Player(USUAL_BOT if number else PERSON)

    def by_seat(self, seating: tuple[int, ...]) -> Self:
        return dataclasses.replace(self, listed=tuple(map(self.player, seating)))

    def people(self, players: int) -> list[int]:
        return [number for number in range(players) if self.player(number).kind == PERSON]

    def name(self, number: int, players: int, lang: str) -> str:
        player = self.player(number)
        if player.name or player.kind != PERSON:
            return player.name or bot_name(number, lang)
        return (
            say("table.you", lang) if len(self.people(players)) == 1 else say("match.player", lang, number=number + 1)
        )


@dataclass(frozen=True)
class Plan:
    """What the form for a new match holds. `started` counts the matches so far, so that each gets other deals."""

    rules: Rules = field(default_factory=Rules)
    lineup: Lineup = field(default_factory=Lineup)
    rounds: int = 5
    points: tuple[int, ...] = POINTS
    started: int = 0

    @classmethod
    def read(cls, table: Json) -> Self:
        points = documents.list_field(table, "points", int, len(TITLES))
        if len(points) != len(TITLES):
            raise BadInput("president.match.points")
        return cls(
            Rules.read(documents.field(table, "rules", dict)),
            Lineup.read(table),
            documents.whole_field(table, "rounds", range(1, MAX_ROUNDS + 1)),
            tuple(points),
            documents.whole_field(table, "started", SEEDS[:-1]),
        )

    def written(self) -> Json:
        agreed = {"rounds": self.rounds, "points": list(self.points), "started": self.started}
        return {"rules": self.rules.settings(), **self.lineup.written(), **agreed}


@dataclass(frozen=True)
class Sitting:
    """`laws` holds the president's free-text laws by round number, and `decree` the house rule that the next round
    adds. `shown` is the person who has the shared screen. `cursor` is the round and move under review, and `link` the
    link that the page was last opened with.
    """

    stage: str = "agree"
    plan: Plan = field(default_factory=Plan)
    match: Match | None = None
    lineup: Lineup = field(default_factory=Lineup)
    laws: dict[str, str] = field(default_factory=dict)
    decree: str = ""
    shown: int | None = None
    paused: bool = False
    cursor: tuple[int, int] = (0, 0)
    link: str = ""

    @classmethod
    def read(cls, state: Json) -> "Sitting":
        if documents.field(state, "format", int) != documents.FORMAT:
            raise BadInput("documents.unknown_format", found=state["format"], known=documents.FORMAT)
        sitting = cls(
            stage=documents.field(state, "stage", str),
            plan=Plan.read(documents.field(state, "plan", dict)),
            decree=documents.field(state, "decree", str),
            shown=documents.whole_field(state, "shown", range(MAX_PLAYERS), None),
            paused=documents.field(state, "paused", bool),
            cursor=(
                documents.whole_field(state, "at_round", range(MAX_ROUNDS)),
                documents.whole_field(state, "at_move", range(MAX_MOVES + 1)),
            ),
            link=documents.field(state, "link", str),
        )
        record = documents.field(state, "record", dict, None)
        if sitting.stage not in STAGES or (sitting.stage == "play" and record is None):
            raise BadInput("table.bad_request")
        return sitting if record is None else sitting.with_record(record, trust_places=True)

    def with_record(self, record: Json, *, trust_places: bool = False) -> Self:
        match, laws = read_match(record, trust_places=trust_places), documents.field(record, "laws", dict, {})
        numbers = [str(number) for number in range(1, match.rounds + 1) if str(number) in laws]
        clean = {number: documents.clean_text(documents.field(laws, number, str), LONGEST_LAW) for number in numbers}
        return dataclasses.replace(self, match=match, lineup=Lineup.read(record), laws=clean)

    def record(self, match: Match) -> Json:
        return match.record() | self.lineup.written() | {"laws": self.laws}

    def written(self) -> Json:
        return {
            "format": documents.FORMAT,
            "stage": self.stage,
            "plan": self.plan.written(),
            "record": self.match and self.record(self.match),
            "decree": self.decree,
            "shown": self.shown,
            "paused": self.paused,
            "at_round": self.cursor[0],
            "at_move": self.cursor[1],
            "link": self.link,
        }

    def company(self, match: Match, context: Context) -> Company:
        """A lone person is spoken to as "you". Where several share the screen, everyone goes by name."""
        players = match.rules.players
        names = tuple(self.lineup.name(player, players, context.lang) for player in match.seating)
        people = self.lineup.people(players)
        you = match.seating.index(people[0]) if len(people) == 1 else None
        return Company(match.round.rules, context.lang, names, you, self.lineup.titles, is_classroom(context))
