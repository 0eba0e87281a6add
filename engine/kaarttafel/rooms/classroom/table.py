"""A table of the class experiment: a room of Presidenten whose people and rules are the class's business."""

from dataclasses import dataclass, replace
from typing import Self

from kaarttafel.analysis.scorebook.shares import Spell
from kaarttafel.analysis.scorebook.verdicts import rules_words
from kaarttafel.core.wire import Json
from kaarttafel.president.scorebook.evening import code_of
from kaarttafel.rooms import actions as shared
from kaarttafel.rooms import president_view
from kaarttafel.rooms.classroom.experiment import Finish, codes
from kaarttafel.rooms.president import PresidentRoom
from kaarttafel.rooms.room import Due, Member, Visit
from kaarttafel.table.actions import Action
from kaarttafel.table.blocks import BOT_PAUSE_MS, Felt, Fold, Text, View
from kaarttafel.table.president.screens.match.actions import Draw
from kaarttafel.table.room_door import CODE_LETTERS
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput, say

NOBODY = -1


@dataclass(frozen=True)
class Aid:
    """A bot made a move for this member, after so many `rounds`."""

    rounds: int
    member: int


@dataclass(frozen=True, kw_only=True)
class ClassTable(PresidentRoom):
    """It has its class's invitation, and a code that nobody can type. `number` is what the board calls it."""

    game = "class-table"

    name: str = ""
    number: int = 1
    rule: str = ""
    aids: tuple[Aid, ...] = ()

    @classmethod
    def new(cls, invitation: str, settings: Json, context: Context) -> Self:
        raise BadInput("table.bad_request")

    @property
    def code(self) -> str:
        return table_code(self.invitation, self.name)

    def host(self, present: frozenset[str]) -> int:
        return NOBODY

    def read(self, sent: Json) -> Action:
        if isinstance(action := super().read(sent), (*shared.OF_ANY_ROOM, Draw)):
            raise action.not_now()
        return action

    def can_undo(self, seat: int | None) -> bool:
        """Alone among bots, a pupil could try a round again and again."""
        return len(self.people) > 1 and super().can_undo(seat)

    def bots_due(self) -> Due | None:
        """With no person left to deal, a latecomer would wait for ever."""
        is_stuck = self.turn is None and self.latecomers and not self.people
        return Due(BOT_PAUSE_MS, self.step) if is_stuck else super().bots_due()

    def advanced(self, visit: Visit) -> Self:
        if self.turn is None:
            return self.next_round(visit.context)
        aid = Aid(len(self.played), self.seats[self.turn])
        is_new = aid.member in self.by_bot and aid not in self.aids
        return replace(super().advanced(visit), aids=(*self.aids, *[aid] * is_new))

    @property
    def finishes(self) -> tuple[Finish, ...]:
        return tuple(
            Finish(
                tuple(sitter for _, sitter in sorted(zip(played.places, played.seats, strict=True))),
                tuple(aid.member for aid in self.aids if aid.rounds == at),
            )
            for at, played in enumerate(self.played)
        )


def table_code(invitation: str, name: str) -> str:
    return f"{invitation[:CODE_LETTERS]}-{name}"


def side_words(code: str, rule: str, lang: str) -> str:
    """The base game is named after what the other side lacks, if that is the exchange."""
    spell = Spell(code, ())
    if rule == "exchange":
        return say(f"classroom.experiment.{'with' if spell.rules.exchange else 'without'}_exchange", lang)
    words = rules_words(spell, lang)
    return words[0].upper() + words[1:]


def sides_words(rule: str, lang: str) -> str:
    return " / ".join(side_words(code, rule, lang) for code in codes(rule))


def view(room: ClassTable, member: Member, visit: Visit) -> View:
    """As in any room, with the table's name on the felt, and without the folds about people and a new rule."""
    shown, lang = president_view.view(room, member, visit), visit.context.lang
    side = side_words(code_of(room.group.rules), room.rule, lang)
    badge = say("classroom.experiment.badge", lang, number=room.number, side=side)
    blocks = [
        replace(block, badges=[badge, *block.badges]) if isinstance(block, Felt) else block
        for block in shown.blocks
        if not (isinstance(block, Fold) and block.name in ("room", "draw"))
    ]
    return replace(shown, blocks=[*blocks, Text(say("classroom.pupil.you_are", lang, name=member.name), "quiet")])
