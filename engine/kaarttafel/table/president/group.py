"""The group: the rules, titles and scoring that people have agreed on. All pages share one, and a link can carry it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Literal, Self

from kaarttafel import documents
from kaarttafel.core import wire
from kaarttafel.core.wire import AtMost, Json, passing
from kaarttafel.president import Rules
from kaarttafel.president.codes import read_code, write_code
from kaarttafel.president.house_rules.rule_deck import RuleChange
from kaarttafel.president.house_rules.versions import VERSIONS
from kaarttafel.president.scoring import Scoring, per_player_beaten
from kaarttafel.table.history import Written
from kaarttafel.table.president.titles import read_titles
from kaarttafel.words import BadInput

FORMAT = 1
LINK_PARAMETERS = ("rules", "name", "titles", "group")
MOST_NOTES = 5
LONGEST_NOTE = 120
MOST_EARLIER = 12

News = Literal["", "link", "page", "back", "adopted", "unreadable", "code", "version", "afresh"]


def _for_players(scoring: Scoring, players: int) -> Scoring:
    """Fit points by place to the number of players. An added place earns nothing, except with "per player beaten"."""
    places = scoring.place_points
    if len(places) in (0, players):
        return scoring
    is_beaten = places == per_player_beaten(len(places))
    return replace(
        scoring, place_points=per_player_beaten(players) if is_beaten else (*places, *[0] * players)[:players]
    )


@dataclass(frozen=True)
class Agreement:
    """`rule_names` has the group's own name for a setting such as `lower_rank=7`. `notes` are rules in free text."""

    rules: Rules = field(default_factory=Rules)
    name: str = ""
    titles: dict[str, str] = field(default_factory=dict)
    scoring: Scoring = field(default_factory=Scoring)
    rule_names: dict[str, str] = field(default_factory=dict)
    notes: Annotated[tuple[str, ...], AtMost(MOST_NOTES)] = ()

    def __post_init__(self) -> None:
        played = (RuleChange(*setting).key for setting in self.rules.settings().items())
        names = {key: documents.clean_text(self.rule_names.get(key, "")) for key in played}
        notes = [documents.clean_text(note, LONGEST_NOTE) for note in self.notes]
        # Only trailing empty notes are dropped, or the next note would shift under the reader's cursor.
        while notes and not notes[-1]:
            notes.pop()
        object.__setattr__(self, "name", documents.clean_text(self.name))
        object.__setattr__(self, "titles", read_titles(self.titles))
        object.__setattr__(self, "rule_names", {key: name for key, name in names.items() if name})
        object.__setattr__(self, "notes", tuple(notes))
        object.__setattr__(self, "scoring", _for_players(self.scoring, self.rules.players))
        self.scoring.check(self.rules.players)

    def as_version(self, name: str) -> "Agreement":
        """A copy with the rules and the scoring of a known version, for the same number of players."""
        rules = Rules.preset(name, players=self.rules.players)
        return replace(self, rules=rules, scoring=VERSIONS[name].scoring(rules.players))

    def parts(self) -> Json:
        """The fields that differ from their defaults."""
        blank = vars(Agreement())
        return {name: getattr(self, name) for name in blank if getattr(self, name) != blank[name]}

    def link(self) -> dict[str, str]:
        """The link parameters that share this agreement."""
        extras = {name: wire.write(part) for name, part in self.parts().items() if name != "rules"}
        return {"rules": write_code(self.rules), "group": documents.pack_link(extras)}

    def following(self, query: Mapping[str, str]) -> "Agreement":
        """A copy with a link's parameters applied. Each replaces its own field; `group` replaces all but the rules.

        A `drawn` rule holds for one round only, so the agreement keeps its own value for that option.
        """
        rules, agreed = read_code(query["rules"]) if "rules" in query else self.rules, self
        if drawn := query.get("drawn"):
            rules = rules.replace(**{name: getattr(self.rules, name) for name in Rules.read_settings([drawn])})
        if "group" in query:
            extras = wire.read(documents.unpack_link(query["group"]), Json, "group")
            agreed = wire.read(extras | {"rules": rules.settings()}, Agreement)
        titles = agreed.titles
        if "titles" in query:
            titles = read_titles(documents.unpack_link(query["titles"])) if query["titles"] else {}
        return replace(agreed, rules=rules, name=query.get("name", agreed.name), titles=titles)


@dataclass(frozen=True)
class Group(Agreement):
    """The current agreement. `earlier` has those it replaced, the latest first; `news` says what just replaced one.

    `sought` and `typed_code` are the contents of the rule form's search box and code box.
    """

    earlier: Annotated[tuple[Agreement, ...], AtMost(MOST_EARLIER)] = ()
    news: News = passing("")
    sought: str = passing("")
    typed_code: str = passing("")

    @property
    def agreed(self) -> Agreement:
        return Agreement(**{part.name: getattr(self, part.name) for part in fields(Agreement)})

    def taking(self, new: Agreement, news: News) -> Self:
        """Replace the whole agreement, and keep the old one in `earlier` so that the reader can go back."""
        if new == self.agreed:
            return self
        earlier = [self.agreed, *(old for old in self.earlier if old not in (new, self.agreed))]
        return replace(self, **vars(new), earlier=tuple(earlier[:MOST_EARLIER]), news=news)


def read_group(kept: Written) -> Group:
    """Read a stored group. An empty dict gives the default group."""
    if kept and kept.get("format") != FORMAT:
        raise BadInput("documents.unknown_format", found=kept.get("format"), known=FORMAT)
    return wire.read(kept, Group)


def write_group(group: Group) -> Written:
    """`code` repeats the rules, for a page that reads the group without Python."""
    return {"format": FORMAT, "code": write_code(group.rules), **wire.write(group)}
