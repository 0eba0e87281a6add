"""What the reader has entered, as it was typed, and the classic arguments that can be entered with one tap."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Self

from kaarttafel import documents
from kaarttafel.core import wire
from kaarttafel.core.games import PRESIDENT, game_in
from kaarttafel.core.wire import passing
from kaarttafel.president import Rules
from kaarttafel.president.referee import Question, read_question, rule_on
from kaarttafel.president.referee.question import SEVERAL
from kaarttafel.president.rulebook import possibilities
from kaarttafel.president.rulebook.state import MAX_PLAYERS
from kaarttafel.table.president.group import Group
from kaarttafel.words import BadInput, say

MAX_TYPED = 600
OTHERS_HOLD = range(21)
TEXTS = ("trick", "play", "hand")
# These end with the trick. A hand, a revolution and who is president last longer.
OF_ONE_TRICK = ("player", "left", "silent", "opening")


@dataclass(frozen=True)
class Case:
    """Cards stay text, so that a half-typed one is never lost. `player` counts from 1; 0 is whoever is next."""

    trick: str = ""
    play: str = ""
    hand: str = ""
    player: Annotated[int, range(MAX_PLAYERS + 1)] = 0
    left: Annotated[int, range(SEVERAL + 1)] = SEVERAL
    reversed: bool = False
    silent: bool = False
    president_in: bool = False
    opening: bool = False

    def __post_init__(self) -> None:
        for name in TEXTS:
            object.__setattr__(self, name, documents.clean_text(getattr(self, name), MAX_TYPED))

    def goes_on_from(self, before: "Case") -> bool:
        """Whether this is still the trick from `before`: with more turns, or with its cards spelt another way."""
        if self.trick.startswith(before.trick.rstrip("/ ")):
            return True
        try:
            then, now = (
                [sorted(card[0] for card in move.cards) for move in read_question(Rules(), case.trick).trick]
                for case in (before, self)
            )
        except BadInput:
            return False
        return now[: len(then)] == then

    def question(self, rules: Rules) -> Question:
        return replace(
            read_question(rules, self.trick, self.play, self.hand, opening=self.opening),
            seat=self.player - 1 if 0 < self.player <= rules.players else None,
            left=self.left,
            called=not self.silent,
            reversed=self.reversed,
            president_in=self.president_in,
        )


@dataclass(frozen=True)
class State:
    """`tried` are rules for this question only: from a link, from an example, or the group's with a rule switched.

    Rules that came `by_link` hold until the reader drops them. `moved_on` says that a new trick has just reset the
    settings of the previous one. For advice, each other player holds `others_hold` cards; 0 means as many as the
    reader.
    """

    case: Case = field(default_factory=Case)
    group: Group = field(default_factory=Group)
    tried: Rules | None = None
    is_example: bool = False
    by_link: bool = False
    wants_advice: bool = False
    others_hold: Annotated[int, OTHERS_HOLD] = 0
    advised: bool = passing(False)
    moved_on: bool = passing(False)

    @property
    def rules(self) -> Rules:
        return self.tried or self.group.rules

    @property
    def in_revolution(self) -> bool:
        """`case.reversed` is kept while no rule allows it, so switching the rule off and on restores the position."""
        return self.case.reversed and possibilities.can_revolt(self.rules.core)

    def token(self) -> str:
        """The position for a link, with only what differs from an empty case."""
        blank = vars(Case())
        entered = {key: value for key, value in vars(self.case).items() if value != blank[key]}
        opening = {"format": documents.FORMAT, "game": PRESIDENT, "rules": self.rules.settings()}
        return documents.pack_link(opening | entered)

    def with_position(self, token: str) -> Self:
        position = documents.unpack_link(token)
        game_in(position, [PRESIDENT])
        tried = wire.read(position.get("rules") or {}, Rules, "rules")
        return replace(self, case=wire.read(position, Case), tried=tried, is_example=False, by_link=True)


@dataclass(frozen=True)
class Classic:
    """A classic argument. `needs` are the rules that it requires. `…` is a pass by every player after the third."""

    case: Case
    needs: Mapping[str, bool] = field(default_factory=dict)

    def asked_of(self, group: Group, lang: str) -> State:
        """Under the group's rules, unless the position cannot come about there."""
        own = self._under(group.rules, group, lang)
        has_seats = own.rules.players > self.case.player
        is_possible = has_seats and rule_on(own.case.question(own.rules)).could_happen
        return own if is_possible else self._under(Rules(), group, lang)

    def _under(self, rules: Rules, group: Group, lang: str) -> State:
        turns = self.case.trick.replace("… / ", "pass / " * (rules.players - 3))
        case = replace(self.case, trick=turns.replace("pass", say("president_table.a_pass", lang)))
        return State(case, group, rules.replace(**self.needs), is_example=True)


# Arguments that come up at every table. Their titles are in `catalog/allowed.toml`.
EXAMPLES = {
    "two_on_pair": Classic(Case("9♣ 9♥", "2♠")),
    "same_rank": Classic(Case("7♣", "7♥")),
    "joker_pair": Classic(Case("8♣ 8♦", "10♥ joker")),
    "after_pass": Classic(Case("7♣ / pass / 9♦ / … / 10♥", "A♣", player=2)),
    "out_on_two": Classic(Case("10♦", "2♥", left=0)),
    "bomb_on_lock": Classic(Case("7♥ / 9♥", "A♣ A♦ A♥ A♠"), {"suit_lock": True, "bomb": True}),
}
