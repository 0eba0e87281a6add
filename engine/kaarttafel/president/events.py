"""What happens in a round, and what one seat knows of it."""

from dataclasses import dataclass

from kaarttafel.president.rules import Rules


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
    """

    seat: int
    move: str
    cards: tuple[str, ...]
    stand_for: tuple[str, ...]
    effects: tuple[str, ...]
    skipped: int | None
    placed: tuple[tuple[int, int], ...]
    next_turn: int | None

    @property
    def lies(self) -> bool:
        """Whether cards went on the pile."""
        return bool(self.cards) and "taken_back" not in self.effects


@dataclass(frozen=True)
class View:
    """All that one seat may know. A spectator (`seat` None) has no hand.

    `trick` holds the turns of the trick in progress. `owed` is the number of cards that `turn` must now return in the
    exchange, or 0. `ranking` lists the seats by last round's places, and is empty in a first round.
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
