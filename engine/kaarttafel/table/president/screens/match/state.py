"""The state of the match screen: the form for a new match, and the match in progress."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from kaarttafel import documents
from kaarttafel.cards.chance import SEEDS, threefry
from kaarttafel.core import wire
from kaarttafel.core.wire import AtMost, Json, passing
from kaarttafel.president import Match, Rules, read_match
from kaarttafel.president.advice import Advice, Review
from kaarttafel.president.bots.ask_bot import BOTS
from kaarttafel.president.match import MAX_ROUNDS
from kaarttafel.president.records import MAX_MOVES, rewound
from kaarttafel.president.rulebook.state import MAX_PLAYERS
from kaarttafel.table.blocks import File
from kaarttafel.table.president.group import MOST_NOTES, Agreement, Group
from kaarttafel.table.president.titles import Company, bot_name, read_titles
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput, Series, quoted, say

PERSON = "person"
USUAL_BOT = "careful"
LONGEST_LAW = 200
ROUNDS = range(1, MAX_ROUNDS + 1)


@dataclass(frozen=True)
class Player:
    """`kind` is `person` or a bot. Without a name, the table makes one up in the reader's language."""

    kind: str
    name: str = ""

    def __post_init__(self) -> None:
        if self.kind not in (PERSON, *BOTS):
            raise BadInput("president.unknown_bot", typed=quoted(self.kind), bots=Series((PERSON, *BOTS), "or"))
        object.__setattr__(self, "name", documents.clean_text(self.name))


@dataclass(frozen=True, kw_only=True)
class Players:
    """Who plays. Past the end of `lineup`, player 0 is a person and the rest bots."""

    lineup: Annotated[tuple[Player, ...], AtMost(MAX_PLAYERS)] = ()

    def player(self, number: int) -> Player:
        return self.lineup[number] if number < len(self.lineup) else Player(USUAL_BOT if number else PERSON)

    def count_people(self, players: int) -> int:
        return sum(self.player(number).kind == PERSON for number in range(players))


@dataclass(frozen=True, kw_only=True)
class Form(Players):
    """The settings of a new match besides its rules. `started` counts the matches so far, so each gets a new deal.

    `drawn` is a house rule for the first round only, such as `bomb=true`.
    """

    rounds: Annotated[int, ROUNDS] = 5
    started: Annotated[int, SEEDS[:-1]] = 0
    drawn: str = ""


@dataclass(frozen=True, kw_only=True)
class Record(Players):
    """A match with its players, as it is stored and downloaded.

    `titles`, `rule_names` and `written_rules` are the group's own words at the time of the deal. `laws` has the
    presidents' free-text laws, by round number. `decree` is the house rule drawn for the next round. A `seedless`
    record is written without its seed, so that it does not reveal the deals to come.
    """

    match: Match
    titles: dict[str, str] = field(default_factory=dict)
    rule_names: dict[str, str] = field(default_factory=dict)
    written_rules: tuple[str, ...] = ()
    laws: dict[str, str] = field(default_factory=dict)
    decree: str = ""
    seedless: bool = False

    def at(self, match: Match) -> Self:
        return replace(self, match=match, decree="")

    def branched(self, salt: int) -> Self:
        """A copy to play on from. A match between friends gets a new seed, so that it reveals no future deal."""
        match = self.match
        return replace(self, match=replace(match, seed=other_seed(match.seed, salt))) if self.is_shared else self

    def for_saving(self) -> Self | None:
        """The part that may be saved to a file. For a match between friends: only the finished rounds, or None."""
        match = self.match
        if not self.is_shared:
            return self
        if match.round.over:
            return replace(self, seedless=True)
        if not match.past:
            return None
        laws = {number: law for number, law in self.laws.items() if int(number) <= len(match.past)}
        return replace(self.at(rewound(match, len(match.past) - 1, MAX_MOVES)), laws=laws, seedless=True)

    def played_by(self, number: int) -> Self:
        """A copy in which this player is the only person, and all others are bots."""
        lineup = []
        for other, player in enumerate(map(self.player, range(self.match.rules.players))):
            bot = USUAL_BOT if player.kind == PERSON else player.kind
            lineup.append(Player(PERSON if other == number else bot, player.name))
        return replace(self, lineup=tuple(lineup))

    @property
    def people(self) -> list[int]:
        """The seats of the people in this round."""
        return [seat for seat, number in enumerate(self.match.seating) if self.player(number).kind == PERSON]

    @property
    def is_shared(self) -> bool:
        """Whether several people play on the one screen."""
        return len(self.people) > 1

    @property
    def bot_to_move(self) -> Player | None:
        turn = self.match.round.turn
        return None if turn is None or turn in self.people else self.player(self.match.seating[turn])

    def company(self, context: Context, rule_names: Mapping[str, str] | None = None) -> Company:
        """The names at the table. A lone person is "you"; on a shared screen everyone goes by name."""
        lang, people = context.lang, self.people
        you = people[0] if len(people) == 1 else None

        def name(seat: int, number: int) -> str:
            if seat not in people:
                return bot_name(number, lang)
            return say("table.you", lang) if seat == you else say("match.player", lang, number=number + 1)

        names = tuple(self.player(number).name or name(seat, number) for seat, number in enumerate(self.match.seating))
        names = tuple(
            f"{called} {number + 1}" if names.count(called) > 1 else called
            for called, number in zip(names, self.match.seating, strict=True)
        )
        own_names = {**(rule_names or {}), **self.rule_names}
        return Company(self.match.round.rules, lang, names, you, self.titles, own_names)


def other_seed(seed: int, salt: int) -> int:
    return threefry(seed, salt, 0, 0)[0]


@dataclass(frozen=True)
class OwnWords:
    """What a record has of a group's agreement, besides the rules and the titles."""

    rule_names: dict[str, str] = field(default_factory=dict)
    written_rules: Annotated[tuple[str, ...], AtMost(MOST_NOTES)] = ()


def read_record(record: Json, *, trust_places: bool = False) -> Record:
    match, players = read_match(record, trust_places=trust_places), wire.read(record, Players)
    laws = wire.read(record.get("laws") or {}, dict[str, str], "laws")
    clean = {
        str(number): documents.clean_text(laws[str(number)], LONGEST_LAW) for number in ROUNDS if str(number) in laws
    }
    if decree := documents.field(record, "decree", str, ""):
        match.rules.replace(**Rules.read_settings([decree]))
    words = wire.read(record, OwnWords)
    agreed = Agreement(match.rules, rule_names=words.rule_names, notes=words.written_rules)
    return Record(
        match=match,
        lineup=players.lineup,
        titles=read_titles(record.get("titles")),
        rule_names=agreed.rule_names,
        written_rules=agreed.notes,
        laws=clean,
        decree=decree,
    )


def write_words(record: Record) -> Json:
    """The group's own words, for the record of a match or of one round."""
    words = wire.write(OwnWords(record.rule_names, record.written_rules))
    return {"titles": record.titles} | {key: part for key, part in words.items() if part}


def write_record(record: Record) -> Json:
    about = {"lineup": wire.write(record.lineup), **write_words(record), "laws": record.laws}
    written = record.match.record()
    if record.seedless:
        del written["match"]["seed"]
    return written | about | ({"decree": record.decree} if record.decree else {})


def to_format_2(kept: Json) -> Json:
    """In format 1 the form held its own rules, titles and points, and a drawn rule stood beside the record."""
    record = kept.get("record")
    record = record | {"decree": kept.get("decree")} if isinstance(record, dict) else record
    plan = wire.read(kept.get("plan") or {}, Json, "plan")
    return kept | {"group": plan | {"scoring": {"points": plan.get("points")}}, "record": record}


wire.register(Record, lambda kept: read_record(kept, trust_places=True), write_record)


@dataclass(frozen=True)
class Coaching:
    """A review in progress: the index of the round, the seat under review, and the result so far."""

    round: int
    seat: int
    review: Review | None = None


@dataclass(frozen=True)
class State:
    """`shown` is the player who holds the shared screen. With `skips_passes`, a forced pass is made automatically.

    `let_go` means that the people have declined to jump in on the top play. `seen` has the seats that have looked at
    their cards this round. `at_round` and `at_move` are the position in the replay, and `peeks` shows the bots' cards
    there. `readings` are the possible meanings of a play with a joker. `note` is a key of `match.toml`, and
    `moving_over` is a match to send to the page `Setup.play_at`.
    """

    stage: Literal["agree", "play", "review"] = "agree"
    plan: Form = field(default_factory=Form)
    record: Record | None = None
    shown: int | None = None
    paused: bool = False
    skips_passes: bool = False
    let_go: bool = False
    seen: Annotated[tuple[int, ...], AtMost(MAX_PLAYERS)] = ()
    peeks: bool = False
    at_round: int = 0
    at_move: int = 0
    group: Group = field(default_factory=Group)
    coaching: Coaching | None = None
    advice: Advice | None = passing(None)
    hinted: bool = passing(False)
    readings: tuple[str, ...] = passing(())
    asks_who: bool = passing(False)
    note: str = passing("")
    download: File | None = passing(None)
    moving_over: Record | None = passing(None)

    def playing(self, record: Record) -> Self:
        """The state for playing this record, with no hand revealed yet."""
        return replace(self, stage="play", record=record, coaching=None, shown=None, seen=(), paused=False)
