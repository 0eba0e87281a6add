"""A game of 31. A move gives the next position and leaves this one as it is."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from kaarttafel.cards import DECK
from kaarttafel.cards.chance import SEEDS
from kaarttafel.cards.picture import Row, picture
from kaarttafel.core.games import THIRTY_ONE, IllegalMove, check_seed
from kaarttafel.documents import FORMAT, whole_field
from kaarttafel.thirty_one import legality, rulebook
from kaarttafel.thirty_one.events import Event
from kaarttafel.thirty_one.moves import Move, move_number, read_move
from kaarttafel.thirty_one.position import Cards, Opening, Phase, Position
from kaarttafel.thirty_one.rules import Rules
from kaarttafel.thirty_one.seat_view import Shown, View, shown_in, view_of
from kaarttafel.thirty_one.shuffles import Shuffles
from kaarttafel.thirty_one.state import TableState


class Hand(NamedTuple):
    """One hand's opening position and moves. Every hand but the current one ends with `deal`."""

    opening: Opening
    moves: tuple[Move, ...]


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Game:
    """Make one with `Game.start` or `read_record`. `events` holds the events of the last move."""

    _position: Position
    shuffles: Shuffles
    _earlier: tuple[Hand, ...]
    _moves: tuple[Move, ...]
    events: tuple[Event, ...]
    _shown: tuple[Shown, ...] = ()

    @classmethod
    def start(
        cls, rules: Rules | None = None, *, seed: int | None = None, match: int = 0, dealer: int | None = None
    ) -> Self:
        """Shuffle, choose a dealer unless one is named, and deal.

        Each `match` of a seed is a separate game. Without a `seed`, a fresh one is drawn.
        """
        rules = rules or Rules()
        given = {"match": match, "dealer": dealer}
        shuffles = Shuffles(check_seed(seed), whole_field(given, "match", SEEDS))
        first = whole_field(given, "dealer", range(rules.players), shuffles.first_dealer(rules.players))
        deck = shuffles.deck(1, DECK * rules.deck_count)
        chips = (rules.chips,) * rules.players
        return cls.from_opening(rules, Opening(1, first, 0, chips, (0,) * rules.players, deck), shuffles)

    @classmethod
    def from_opening(cls, rules: Rules, opening: Opening, shuffles: Shuffles) -> Self:
        position = Position.dealt(rules, opening)
        return cls(position, shuffles, (), (), position.log)

    @property
    def rules(self) -> Rules:
        return self._position.rules

    @property
    def phase(self) -> Phase:
        return self._position.phase

    @property
    def over(self) -> bool:
        return self._position.phase is Phase.OVER

    @property
    def turn(self) -> int | None:
        """The seat to move; None between hands, when the move is the whole table's."""
        return self._position.turn

    @property
    def dealer(self) -> int:
        return self._position.dealer

    @property
    def number(self) -> int:
        """Which hand this is, from 1."""
        return self._position.opening.number

    @property
    def chips(self) -> tuple[int, ...]:
        """By seat. A bet counts as its player's until it is settled."""
        return self._position.by_seat(self._position.table.chips)

    @property
    def hands(self) -> tuple[Cards, ...]:
        """Everyone's cards, the hidden one too."""
        return self._position.hands

    @property
    def deck(self) -> Cards:
        """Top card first."""
        return self._position.deck

    @property
    def history(self) -> tuple[Hand, ...]:
        """Every hand so far; the last is this one."""
        return (*self._earlier, Hand(self._position.opening, self._moves))

    def view(self, seat: int | None = None) -> View:
        """What this seat sees; without a seat, what an onlooker sees."""
        return view_of(self._position, seat, self._shown)

    def options(self) -> list[str]:
        """Every legal move, without `sorted`. A buy-in is listed once a seat, for the starting number of chips."""
        return legality.options(self._position)

    def refusal(self, move: Move | str) -> IllegalMove | None:
        """What `play` would raise, or None if the move is allowed."""
        return legality.refusal(self._position, read_move(move))

    def play(self, move: Move | str) -> "Game":
        """The game after this move, or `IllegalMove` with a reason and a sentence."""
        move = read_move(move)
        if refused := legality.refusal(self._position, move):
            raise refused
        moves = (*self._moves, move)
        core, table = self._position.core, self._position.table.copy()
        happened: list[tuple[int, int, int]] = []
        match move.kind:
            case "deal":
                rulebook.clear_table(core, table, happened)
                position = Position.dealt(self.rules, self._next_opening(table), happened)
                earlier = (*self._earlier, Hand(self._position.opening, moves))
                shown = (*self._shown, shown_in(self._position))
                return Game(position, self.shuffles, earlier, (), position.log, shown)
            case "buy":
                rulebook.buy_in(table, move.seat, move.number, happened)
            case "stop":
                rulebook.end_game(core, table, happened)
            case _:
                rulebook.play(core, table, move_number(move), happened)
        position = self._position.after(table, happened)
        return Game(position, self.shuffles, self._earlier, moves, position.log[len(self._position.log) :], self._shown)

    def record(self, *, this_hand: bool = False) -> dict[str, Any]:
        """The whole game so far as JSON, or only the hand that is on the table. `read_record` opens it again."""
        first, *later = self.history[-1:] if this_hand else self.history
        opening = first.opening
        to_come = self.shuffles.recorded[self.number + 1 - self.shuffles.recorded_from :]
        decks = (*(hand.opening.deck for hand in later), *to_come)
        extras = {
            "match": self.shuffles.match,
            "hand": opening.number > 1 and opening.number,
            "dealt": opening.dealt,
            "bought": any(opening.bought) and list(opening.bought),
            "seen": opening.seen,
            "shuffles": self.rules.shuffle == "every_hand" and [" ".join(deck) for deck in decks],
        }
        return {
            "format": FORMAT,
            "game": THIRTY_ONE,
            "rules": self.rules.settings(),
            "seed": self.shuffles.seed,
            "dealer": opening.dealer,
            "chips": list(opening.chips),
            "deck": " ".join(opening.deck),
            **{key: value for key, value in extras.items() if value},
            "moves": [str(move) for hand in (first, *later) for move in hand.moves],
        }

    def _next_opening(self, table: TableState) -> Opening:
        deck = self.shuffles.deck(table.number, self.deck) if self.rules.shuffle == "every_hand" else self.deck
        bought = self._position.by_seat(table.bought)
        return Opening(table.number, table.dealer, table.dealt, self.chips, bought, deck, len(deck) - table.seen_from)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.record() == other.record()

    def __hash__(self) -> int:
        return hash((self._position.opening, self._moves))

    def __repr__(self) -> str:
        return f"<Game of 31: hand {self.number}, {self.phase}, chips {' '.join(map(str, self.chips))}>"

    def _repr_html_(self) -> str:
        seen, rows = self.view(None), []
        for seat, hand in enumerate(seen.hands):
            bet, turn = f"bet {seen.bets[seat]}" * bool(seen.bets[seat]), "▶ turn" * (seat == seen.turn)
            rows.append(
                Row(f"seat {seat}", hand, ["dealer" * (seat == seen.dealer), f"chips {seen.chips[seat]}", bet, turn])
            )
        return picture(f"31, hand {self.number}, {self.phase}", rows)
