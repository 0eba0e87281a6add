"""What one seat can see: all that a bot, the coach or a screen gets."""

from typing import NamedTuple

from kaarttafel.thirty_one import legality, rulebook, scoring
from kaarttafel.thirty_one.events import DealerSorted, Event
from kaarttafel.thirty_one.hands import HIDDEN
from kaarttafel.thirty_one.position import PHASES, Cards, Phase, Position, lay_deck
from kaarttafel.thirty_one.rules import Rules
from kaarttafel.thirty_one.state import CARDS, MAX_HAND, NO_CARD, TableState


class Shown(NamedTuple):
    """An earlier hand as it ended, with every card face up. The tuples go by seat."""

    number: int
    dealer: int
    hands: tuple[Cards, ...]
    bets: tuple[int, ...]
    gains: tuple[int | None, ...]


class View(NamedTuple):
    """The tuples go by seat. A card that this seat cannot see is `?`, and a hand that holds one has no score.

    `gains` is what each seat has won in this hand, once that is settled. `spent` are the cards of this hand that lie
    under the deck. `hidden` is the index of the card that the dealer keeps face down. `options` are the legal moves, in
    the view of the seat whose turn it is.

    The rest is what a perfect memory knows. `earlier` are the hands before this one. `order` is the deck as this hand
    began, top first, with `?` for each card that nobody has seen since the shuffle.
    """

    seat: int | None
    rules: Rules
    number: int
    phase: Phase
    turn: int | None
    dealer: int
    hands: tuple[Cards, ...]
    scores: tuple[int | None, ...]
    hidden: int | None
    chips: tuple[int, ...]
    bought: tuple[int, ...]
    bets: tuple[int, ...]
    gains: tuple[int | None, ...]
    allowed_bets: range
    cards_left: int
    spent: Cards
    log: tuple[Event, ...]
    options: tuple[str, ...] = ()
    earlier: tuple[Shown, ...] = ()
    order: Cards = ()

    @property
    def hand(self) -> Cards:
        """This seat's own cards."""
        return () if self.seat is None else self.hands[self.seat]

    @property
    def total(self) -> int:
        """This seat's total, with aces counted in the best way; 0 without cards, and for a bust."""
        return 0 if self.seat is None else scoring.total_of(self.scores[self.seat] or scoring.BUST)

    @property
    def dealer_as_seen(self) -> Cards:
        """The dealer's cards with the hidden one as `?`, in the dealer's own view too."""
        return tuple(HIDDEN if at == self.hidden else card for at, card in enumerate(self.hands[self.dealer]))

    @property
    def dealer_sorted(self) -> bool:
        """Whether the dealer's open cards lie sorted, instead of in drawing order."""
        return any(isinstance(event, DealerSorted) for event in self.log)

    @property
    def must_hide(self) -> bool:
        """Whether this seat is a dealer who, to stop, picks a card to keep face down."""
        dealing = self.phase is Phase.DEALER and self.seat == self.dealer
        return dealing and not scoring.must_show(self.scores[self.dealer] or scoring.BUST)

    @property
    def deck(self) -> Cards:
        """The cards that are left, top first, with `?` for each that nobody has seen since the shuffle."""
        return self.order[sum(map(len, self.hands)) :] + self.spent

    def gone(self, seat: int) -> list[str]:
        """The cards seen in this hand that cannot be drawn next, other than this seat's and the dealer's."""
        others = (other for other in range(self.rules.players) if other not in (seat, self.dealer))
        on_table = [card for other in others if self.scores[other] != scoring.BUST for card in self.hands[other]]
        return on_table + list(self.spent if self.cards_left > len(self.spent) else ())


def shown_in(position: Position) -> Shown:
    bets = position.by_seat(position.table.bets)
    return Shown(position.opening.number, position.dealer, position.hands, bets, position.gains)


def view_of(position: Position, seat: int | None, earlier: tuple[Shown, ...]) -> View:
    dealer, table, hands = position.dealer, position.table, list(position.hands)
    if seat != dealer:
        hands[dealer] = position.dealer_as_seen
    scores = [
        score if cards and HIDDEN not in cards else None for cards, score in zip(hands, table.scores, strict=False)
    ]
    return View(
        seat=seat,
        rules=position.rules,
        number=table.number,
        phase=position.phase,
        turn=position.turn,
        dealer=dealer,
        hands=tuple(hands),
        scores=tuple(scores),
        hidden=position.hidden,
        chips=position.by_seat(table.chips),
        bought=position.by_seat(table.bought),
        bets=position.by_seat(table.bets),
        gains=position.gains,
        allowed_bets=position.allowed_bets,
        cards_left=rulebook.cards_left(table),
        spent=position.spent,
        log=position.log,
        options=tuple(legality.options(position)) if seat is not None and seat == position.turn else (),
        earlier=earlier,
        order=(HIDDEN,) * table.seen_from + position.opening.deck[table.seen_from :],
    )


def table_of(view: View) -> TableState:
    """The table for a built-in bot in turn to work on. Every card that the view does not have is `UNKNOWN`."""
    seats, dealer = view.rules.players, view.dealer
    table = TableState(number=view.number, dealer=dealer, phase=PHASES.index(view.phase), turn=view.turn or 0)
    table.hidden, table.is_sorted = NO_CARD if view.hidden is None else view.hidden, view.dealer_sorted
    lay_deck(table, view.order, len(view.order) - view.order.count(HIDDEN))
    table.top, table.spent_from = sum(map(len, view.hands)), len(view.order)
    table.bottom = table.top + view.cards_left
    table.deck[table.bottom - len(view.spent) : table.bottom] = map(CARDS.__getitem__, view.spent)
    table.dealer_from = sum(bool(hand) for seat, hand in enumerate(view.hands) if seat != dealer)
    for seat, hand in enumerate(view.hands):
        table.cards[seat * MAX_HAND : seat * MAX_HAND + len(hand)] = map(CARDS.__getitem__, hand)
        table.sizes[seat], table.scores[seat] = len(hand), view.scores[seat] or scoring.BUST
        table.gains[seat] = view.gains[seat] or 0
    table.chips[:seats], table.bets[:seats] = view.chips, view.bets
    return table
