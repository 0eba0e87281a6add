"""What the reader has entered, as it was typed: this is both the screen's state and its link."""

import dataclasses
from dataclasses import dataclass
from typing import Self

from kaarttafel import documents
from kaarttafel.president import Rules
from kaarttafel.president.referee import Question, read_question
from kaarttafel.president.referee.question import SEVERAL
from kaarttafel.president.rulebook.state import MAX_PLAYERS
from kaarttafel.table.president.stored_rules import store_rules, stored_rules
from kaarttafel.table.view import Json
from kaarttafel.words import BadInput

MAX_TYPED = 600
TEXTS = ("trick", "play", "hand")
SWITCHES = ("reversed", "silent", "president_in")


@dataclass(frozen=True)
class Case:
    """Cards stay text, so that a half-typed one is never lost. `player` counts from 1; 0 is whoever is next."""

    rules: Rules = dataclasses.field(default_factory=Rules)
    trick: str = ""
    play: str = ""
    hand: str = ""
    player: int = 0
    left: int = SEVERAL
    reversed: bool = False
    silent: bool = False
    president_in: bool = False

    @classmethod
    def read(cls, stored: object) -> Self:
        if not isinstance(stored, dict):
            raise BadInput("documents.broken_link")
        rules = stored_rules(stored)
        entered: Json = {key: documents.clean_text(documents.field(stored, key, str, ""), MAX_TYPED) for key in TEXTS}
        entered |= {key: documents.field(stored, key, bool, False) for key in SWITCHES}
        entered["player"] = documents.whole_field(stored, "player", range(MAX_PLAYERS + 1), 0)
        entered["left"] = documents.whole_field(stored, "left", range(SEVERAL + 1), SEVERAL)
        return cls(**entered).under(rules)

    def write(self) -> Json:
        """Only what differs from an empty case, to keep links short."""
        blank = vars(Case())
        entered = {key: value for key, value in vars(self).items() if key != "rules" and value != blank[key]}
        return store_rules(self.rules) | entered

    def under(self, rules: Rules) -> Self:
        return dataclasses.replace(self, rules=rules, player=self.player if self.player <= rules.players else 0)

    @property
    def in_revolution(self) -> bool:
        """`reversed` outlives the rule, so that switching the rule off and on again gives the same position."""
        return self.reversed and self.rules.revolution

    def question(self) -> Question:
        return dataclasses.replace(
            read_question(self.rules, self.trick, self.play, self.hand),
            seat=self.player - 1 if self.player else None,
            left=self.left,
            called=not self.silent,
            reversed=self.reversed,
            president_in=self.president_in,
        )


# Arguments that come up at every table. Their titles are in `catalog/allowed.toml`.
EXAMPLES = {
    "two_on_pair": Case(Rules(), "9♣ 9♥", "2♠"),
    "same_rank": Case(Rules(), "7♣", "7♥"),
    "joker_pair": Case(Rules(), "8♣ 8♦", "10♥ joker"),
    "after_pass": Case(Rules(pass_once=True), "4♣ / pass / 6♦ / 7♠ / 9♥", "10♣", player=2),
    "out_on_two": Case(Rules(no_finish_on_two=True), "10♦", "2♥", left=0),
    "bomb_on_lock": Case(Rules(suit_lock=True, bomb=True, revolution=True), "6♥ / 9♥", "4♣ 4♦ 4♥ 4♠"),
}
