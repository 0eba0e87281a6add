"""One round, as an immutable position: a move gives the next position, or a reason."""

import copy
import dataclasses
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from kaarttafel.cards import SUITS
from kaarttafel.core.games import PRESIDENT, IllegalMove, check_seed
from kaarttafel.documents import FORMAT
from kaarttafel.president import exchange, notation, refusals
from kaarttafel.president.events import Gift, Origin, Step, View, make_step
from kaarttafel.president.notation import Move, card_of, number_of, sort_cards
from kaarttafel.president.picture import round_picture
from kaarttafel.president.position import Position, read_hands, read_opening
from kaarttafel.president.rulebook import bits, dealing, listing, plays, state, tricks
from kaarttafel.president.rulebook.state import NOBODY, Play, TableState, Verdict
from kaarttafel.president.rules import Rules
from kaarttafel.words import BadInput


def deal_position(rules: Rules, seed: int, match: int = 0, number: int = 0, ranking: Sequence[int] = ()) -> Position:
    """Round `number` of a match, counting from 0, just as the simulator deals it."""
    table = TableState(seed=seed, match=match, round=number)
    table.ranking[: len(ranking)] = ranking
    dealing.deal(rules.core, table, [0] * dealing.DECK_ROOM)
    hands = tuple(sort_cards(notation.hand_of(rules.core, table, seat)) for seat in range(rules.players))
    if ranking:
        return Position(rules, hands, ranking=tuple(ranking))
    table.turn = dealing.first_leader(rules.core, table)
    dealing.demand_opening(rules.core, table, rules.core.opening_card)
    return Position(rules, hands, table.turn, opening=_opening(rules, table))


def _opening(rules: Rules, table: TableState) -> str | None:
    return card_of(rules.core, bits.lowest_bit(table.opening)) if table.opening else None


@dataclass(frozen=True, init=False, repr=False)
class Round:
    """Make one with `deal` or `from_hands`. While cards are owed in the exchange, a move is the cards returned."""

    start: Position
    moves: tuple[str, ...]
    rules: Rules = field(compare=False)
    gifts: tuple[Gift, ...] = field(compare=False)
    steps: tuple[Step, ...] = field(compare=False)
    uprising: bool = field(compare=False)
    _table: TableState = field(compare=False)
    _owing: tuple[int, ...] = field(compare=False)
    _origin: Origin = field(compare=False)

    def __init__(self, start: Position) -> None:
        core, table = start.rules.core, start.table()
        pairs = tuple(pair for pair in range(dealing.PAIRS) if start.ranking and dealing.exchange_size(core, pair))
        uprising = bool(pairs) and dealing.is_uprising(core, table)
        vars(self).update(start=start, moves=(), rules=start.rules, steps=(), uprising=uprising, _table=table)
        vars(self).update(_origin=Origin(self.table_seen_by(NOBODY)))
        owing = () if uprising else pairs
        gifts = () if core.blind_exchange else tuple(self._give_highest(table, pair) for pair in owing)
        vars(self).update(_owing=owing, gifts=gifts)

    def _with(self, **changes: object) -> Self:
        after = copy.copy(self)
        vars(after).update(changes)
        return after

    def _give_highest(self, table: TableState, pair: int) -> Gift:
        core, (upper, lower) = self.rules.core, self._seats(pair)
        given = [card_of(core, dealing.hand_over_highest(core, table, pair)) for _ in range(self._size(pair))]
        return Gift(lower, upper, sort_cards(given), returned=False)

    @classmethod
    def deal(cls, rules: Rules, seed: int | None = None) -> Self:
        """A first round, freshly shuffled."""
        return cls(deal_position(rules, check_seed(seed)))

    @classmethod
    def from_hands(
        cls,
        rules: Rules,
        hands: Iterable[str | Sequence[str]],
        *,
        turn: int = 0,
        reversed: bool = False,
        president: int | None = None,
        ranking: Sequence[int] = (),
        opening: str | None = None,
    ) -> Self:
        """Any position in which `turn` leads. The number of hands sets the number of players.

        Under `open_with_card`, the first play must hold the card `opening`, if anyone has it.
        """
        dealt = read_hands(hands)
        if len(dealt) not in Rules.options()["players"].values:
            raise BadInput("president.position.players", hands=len(dealt), most=state.MAX_PLAYERS)
        card = read_opening(opening) if opening and rules.open_with_card and not ranking else None
        card = card if any(card in hand for hand in dealt) else None
        return cls(Position(rules.replace(players=len(dealt)), dealt, turn, reversed, president, tuple(ranking), card))

    def _size(self, pair: int) -> int:
        return dealing.exchange_size(self.rules.core, pair)

    def _seats(self, pair: int) -> tuple[int, int]:
        return dealing.upper_seat(self._table, pair), dealing.lower_seat(self.rules.core, self._table, pair)

    @property
    def turn(self) -> int | None:
        """The seat that must move, or None when the round is over."""
        if self._owing:
            return self._seats(self._owing[0])[0]
        return None if self.over else self._table.turn

    @property
    def owed(self) -> int:
        """How many cards `turn` must return in the exchange; 0 once play has begun."""
        return self._size(self._owing[0]) if self._owing else 0

    @property
    def over(self) -> bool:
        return self._table.playing == 0

    @property
    def reversed(self) -> bool:
        return bool(self._table.reversed)

    @property
    def places(self) -> tuple[int | None, ...]:
        return tuple(place or None for place in self._table.place[: self.rules.players])

    def hand(self, seat: int) -> tuple[str, ...]:
        """A seat's cards, low to high. Who leaves the round with cards keeps them."""
        return sort_cards(notation.hand_of(self.rules.core, self._table, self._checked(seat)), self.rules.core)

    def _checked(self, seat: int) -> int:
        if seat not in range(self.rules.players):
            raise BadInput("documents.out_of_range", key="seat", value=seat, low=0, high=self.rules.players - 1)
        return seat

    def options(self) -> list[str]:
        """Every legal move. Add `!` to call the last card; `needs_call` says when that matters."""
        if self.turn is not None and self.owed:
            return exchange.legal_returns(self.rules.core, self.hand(self.turn), self.owed)
        return notation.legal_moves(self.rules.core, self._table)

    def jumpers(self) -> list[int]:
        """The seats that can jump in, in or out of turn. Of two, the first has the choice."""
        seats = ((self._table.owner + step) % self.rules.players for step in range(self.rules.players))
        return [seat for seat in seats if tricks.can_jump(self.rules.core, self._table, seat)]

    def possible_jumpers(self) -> list[int]:
        """The seats that might be able to jump in, for all that an onlooker knows."""
        core, seats = self.rules.core, range(self.rules.players)
        if not (needed := plays.jump_size(core, self._table.row)):
            return []
        unseen = self._table.copy()
        for seat in seats:
            dealing.empty_hand(unseen, seat)
        pack = [0] * dealing.DECK_ROOM
        dealing.fill_deck(core, pack)
        left = Counter(pack[: dealing.deck_size(core)])
        left.subtract(number_of(core, card) for step in self.steps if step.lies for card in step.cards)
        for seat in seats:
            for card in left.elements():
                dealing.add_card(unseen, seat, card)
        return [seat for seat in seats if self._table.size[seat] >= needed and tricks.can_jump(core, unseen, seat)]

    def jump_ins(self, seat: int | None = None) -> list[str]:
        """Every move that may be made out of turn, or those of one seat. Each starts with its seat: `2: 7H 7S`."""
        seats = [jumper for jumper in self.jumpers() if seat in (None, jumper)]
        return [move for jumper in seats for move in notation.jumps_of(self.rules.core, self._table, jumper)]

    def refusal(self, move: str) -> IllegalMove | None:
        """Why `play` would refuse this move, or None if it would not."""
        try:
            self.play(move)
        except IllegalMove as refused:
            return refused
        return None

    def needs_call(self, move: str) -> bool:
        """Whether this play leaves one card, under a rule that says to call it."""
        table, _, play = self._read(move)
        return not self.owed and plays.must_call(self.rules.core, table, table.turn, play)

    def readings(self, move: str) -> list[str]:
        """The legal plays that these cards can be. There are several only when it matters what a joker stands for."""
        core, (table, _, play) = self.rules.core, self._read(move)
        found = [] if self.owed else notation.readings(core, table, play)
        return [self._write(table, p) for p in found if plays.allows(listing.judge(core, table, p))]

    def _read(self, move: str) -> tuple[TableState, Move, Play]:
        """A table of its own, on which it is the turn of the seat that the move names."""
        table, typed = self._table.copy(), notation.read_move(move)
        if typed.seat is not None:
            tricks.interrupt(table, self._checked(typed.seat))
        return table, typed, notation.to_play(self.rules.core, table, typed)

    def _write(self, table: TableState, play: Play) -> str:
        return f"{table.turn}: " * (table.interrupted != NOBODY) + notation.write_play(self.rules.core, table, play)

    def play(self, move: str) -> Self:
        """The position after this move. Raises `IllegalMove`, or `BadInput` for text that is no move at all."""
        core, (table, typed, play) = self.rules.core, self._read(move)
        if self._owing:
            return self._return_cards(typed)
        seat, verdict = table.turn, listing.judge(core, table, play)
        if play.size == 0 and table.interrupted != NOBODY and not self.over:
            verdict = Verdict.OUT_OF_TURN
        if not plays.allows(verdict):
            raise refusals.refuse_play(verdict, self.rules, table, typed, play)
        made = self._write(table, play) + "!" * (typed.called and plays.must_call(core, table, seat, play))
        effects = tricks.make_move(core, table, play, typed.called)
        step = make_step(core, table, seat, play, effects, made, self.places)
        return self._with(_table=table, moves=(*self.moves, made), steps=(*self.steps, step))

    def lowest_cards(self) -> tuple[str, ...]:
        """The lowest cards that `turn` could return in the exchange."""
        return exchange.lowest_cards(self.rules.core, self.hand(self.turn or 0), self.owed)

    def _return_cards(self, typed: Move) -> Self:
        core, table, pair, cards = self.rules.core, self._table.copy(), self._owing[0], typed.cards
        upper, lower = self._seats(pair)
        if typed.seat not in (None, upper):
            raise refusals.exchange_first()
        if Counter(cards) - Counter(self.hand(upper)):
            raise refusals.not_held(cards, self.hand(upper))
        if len(cards) != self.owed:
            raise refusals.wrong_count(self.owed)
        if not exchange.may_return(core, self.hand(upper), cards):
            raise refusals.not_lowest(self.lowest_cards())
        at_once = (self._give_highest(table, pair),) if core.blind_exchange else ()
        for card in cards:
            dealing.hand_over(table, upper, lower, number_of(core, card))
        gifts = (*self.gifts, *at_once, Gift(upper, lower, cards, returned=True))
        return self._with(_table=table, _owing=self._owing[1:], moves=(*self.moves, " ".join(cards)), gifts=gifts)

    def view(self, seat: int | None = None) -> View:
        """All that a bot or a screen in this seat gets. None is a spectator."""
        table, seats = self._table, range(self.rules.players)
        ends = [number for number, step in enumerate(self.steps, 1) if "trick_over" in step.effects]
        return View(
            rules=self.rules,
            seat=seat,
            hand=() if seat is None else self.hand(seat),
            counts=tuple(table.size[other] for other in seats),
            places=self.places,
            turn=self.turn,
            owed=self.owed,
            reversed=self.reversed,
            locked_suits=tuple(s for n, s in enumerate(SUITS) for _ in range(bits.tally_of(table.locked_suits, n))),
            president=None if table.president == NOBODY else table.president,
            ranking=self.start.ranking,
            uprising=self.uprising,
            gifts=tuple(
                gift if seat in (gift.seat, gift.to) else dataclasses.replace(gift, cards=("?",) * len(gift.cards))
                for gift in self.gifts
            ),
            steps=self.steps,
            trick=self.steps[ends[-1] if ends else 0 :],
            opening=_opening(self.rules, table),
            must_go_lower=plays.must_go_lower(self.rules.core, table) and not self.over,
            flipped=bool(table.flipped),
            jump_ins=() if seat is None else tuple(self.jump_ins(seat)),
            seen=self.table_seen_by(seat) if seat is not None and seat == self.turn else None,
            origin=self._origin,
        )

    def simulated(self, dice: tuple[int, int, int], playouts: int, *choosers: Callable[..., Any]) -> Self:
        """This round, with views in which a built-in bot moves as in a simulation. Not part of the public API."""
        return self._with(_origin=Origin(self._origin.table, dice, playouts, choosers))

    def continued(self, table: TableState, steps: Sequence[Step]) -> Self:
        """This round after steps that were made on the rulebook's table. Not part of the public API."""
        moves = (*self.moves, *(step.move for step in steps))
        return self._with(_table=table.copy(), moves=moves, steps=(*self.steps, *steps))

    def record(self) -> dict[str, Any]:
        """The round as JSON. `read_round` opens it again."""
        start = self.start
        begins: dict[str, object] = {"ranking": list(start.ranking)} if start.ranking else {"turn": start.turn}
        if start.reversed:
            begins["reversed"] = True
        if start.president is not None:
            begins["president"] = start.president
        if start.opening:
            begins["opening"] = start.opening
        return {
            "format": FORMAT,
            "game": PRESIDENT,
            "rules": self.rules.settings(),
            "hands": [" ".join(hand) for hand in start.hands],
            **begins,
            "moves": list(self.moves),
        }

    def table_seen_by(self, seat: int | None) -> TableState:
        """The rulebook's table with every other hand blanked, or with None all open. Not part of the public API."""
        table = self._table.copy()
        for other in range(self.rules.players):
            if seat not in (other, None):
                table.held[other] = table.twins[other] = table.jokers[other] = 0
        return table

    def __repr__(self) -> str:
        state_of_play = f"places {list(self.places)}" if self.over else f"seat {self.turn} to move"
        return f"<Round of {self.rules.players} players after {len(self.moves)} moves: {state_of_play}>"

    def _repr_html_(self) -> str:
        hands = [self.hand(seat) for seat in range(self.rules.players)]
        return round_picture(self.view(), hands, f"Round, move {len(self.moves)}")
