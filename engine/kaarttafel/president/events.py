"""What happens in a round, and what one seat knows of it."""

from collections.abc import Callable, Sequence
from dataclasses import InitVar, dataclass
from functools import cached_property
from typing import Any

from kaarttafel.president import exchange, notation
from kaarttafel.president.rulebook import listing
from kaarttafel.president.rulebook.state import EFFECTS, NOBODY, SKIP, CoreRules, Play, TableState
from kaarttafel.president.rules import Rules
from kaarttafel.words import Sentence, known


@dataclass(frozen=True)
class Gift:
    """Cards that change hands in the exchange. In the view of a third seat each of them is `?`."""

    seat: int
    to: int
    cards: tuple[str, ...]
    returned: bool


@dataclass(frozen=True)
class Step:
    """One turn. A pass has no cards.

    `stand_for` has, for each card, the card or rank that it stands for, or `""`. `effects` names what the move brought
    about (see `rulebook.state.EFFECTS`). `placed` lists the seats that got a place by it, as `(seat, place)`.
    `reversed` is the order after it.
    """

    seat: int
    move: str
    cards: tuple[str, ...]
    stand_for: tuple[str, ...]
    effects: tuple[str, ...]
    skipped: int | None
    placed: tuple[tuple[int, int], ...]
    next_turn: int | None
    reversed: bool = False

    @property
    def out_of_turn(self) -> bool:
        return ":" in self.move

    @property
    def lies(self) -> bool:
        """Whether cards went on the pile."""
        return bool(self.cards) and "taken_back" not in self.effects


def make_step(
    rules: CoreRules, table: TableState, seat: int, play: Play, effects: int, move: str, places_before: Sequence[object]
) -> Step:
    """The step of a move that has just been made on this table."""
    laid = notation.laid_out(rules, play)
    return Step(
        seat=seat,
        move=move,
        cards=tuple(card for card, _ in laid),
        stand_for=tuple(meant for _, meant in laid),
        effects=tuple(name for bit, name in enumerate(EFFECTS) if effects >> bit & 1),
        skipped=table.skipped if effects & SKIP else None,
        placed=tuple((who, table.place[who]) for who, had in enumerate(places_before) if table.place[who] and not had),
        next_turn=None if table.turn == NOBODY else table.turn,
        reversed=bool(table.reversed),
    )


def effect_line(rules: Rules, effect: str, is_reversed: bool = False) -> Sentence | None:
    """What a house rule has just done, if this effect has a `log` in the catalog. That may name the rule's `value`."""
    stem, found = f"president_rules.{effect}", rules.options().get(effect)
    key = "log_reversed" if is_reversed and known(f"{stem}.log_reversed") else "log"
    value = found.label(getattr(rules, effect)) if found else None
    return Sentence(f"{stem}.{key}", value=value) if known(f"{stem}.log") else None


@dataclass(frozen=True)
class Origin:
    """What a built-in bot needs beside a view: the table at the start of the round, without its cards.

    A simulation adds its seed, match and round, the budget of `searcher`, and the compiled code that chooses for it.
    """

    table: TableState
    dice: tuple[int, int, int] = (0, 0, 0)
    playouts: int = 0
    choosers: tuple[Callable[..., Any], ...] = ()


@dataclass(frozen=True)
class View:
    """All that one seat may know. A spectator (`seat` None) has no hand.

    `trick` holds the turns of the trick in progress. `owed` is the number of cards that `turn` must now return in the
    exchange, or 0. `ranking` lists the seats by last round's places, and is empty in a first round.

    `opening` is the card that the first play must hold. `flipped` says that the order turns again when the trick ends.
    `jump_ins` are this seat's moves out of turn.
    """

    rules: Rules
    seat: int | None
    hand: tuple[str, ...]
    counts: tuple[int, ...]
    places: tuple[int | None, ...]
    turn: int | None
    owed: int
    reversed: bool
    locked_suits: tuple[str, ...]
    president: int | None
    ranking: tuple[int, ...]
    uprising: bool
    gifts: tuple[Gift, ...]
    steps: tuple[Step, ...]
    trick: tuple[Step, ...]
    opening: str | None = None
    must_go_lower: bool = False
    flipped: bool = False
    jump_ins: tuple[str, ...] = ()
    # The rulebook's table without the other hands, for a seat that is to move. Listing every play can take a while.
    seen: InitVar[TableState | None] = None
    origin: InitVar[Origin | None] = None

    def __post_init__(self, seen: TableState | None, origin: Origin | None) -> None:
        vars(self).update(_seen=seen, _origin=origin if seen else None)

    @cached_property
    def options(self) -> list[str]:
        """Every legal move if it is this seat's turn, in the exchange too; otherwise none."""
        if (seen := vars(self)["_seen"]) is None:
            return []
        core = self.rules.core
        return exchange.legal_returns(core, self.hand, self.owed) if self.owed else notation.legal_moves(core, seen)

    @property
    def may_pass(self) -> bool:
        seen = vars(self)["_seen"]
        return seen is not None and listing.may_pass(self.rules.core, seen)
