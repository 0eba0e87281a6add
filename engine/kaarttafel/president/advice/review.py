"""A finished round, weighed again from one seat, with only what that seat knew at each move.

The yardstick is the bot `careful` in that seat. Each part of the result is a change of the place that it would expect,
so that luck, which is what remains, is on average the same for good and poor players, and near zero.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import fmean

from kaarttafel.president.advice.effort import ROUGH, Effort
from kaarttafel.president.advice.move_trials import CARRY_ON, Trials
from kaarttafel.president.advice.move_values import gain
from kaarttafel.president.round import Round
from kaarttafel.words import BadInput

# In places. A smaller cost is not worth a word.
LEAST_COST = 0.05
MOST_MISSES = 3
# Shares of the effort of one advice.
FIRST_LOOK, SECOND_LOOK, ONE_VALUE = 0.25, 0.15, 0.04


@dataclass(frozen=True)
class Turn:
    """The round's move `number`, from 0, with the expected `place` after it.

    `change` is the difference from `careful`'s move. `better` is a move that also ended better on fresh deals, by
    `cost` places, give or take `reach`. It was better on the share `ahead` of those deals, and worse on `behind`.
    """

    number: int
    move: str
    place: float
    change: float = 0.0
    better: str = ""
    cost: float = 0.0
    reach: float = 0.0
    ahead: float = 0.0
    behind: float = 0.0
    exact: bool = False


@dataclass(frozen=True)
class Review:
    """`par + deal + exchange + play + luck` is the seat's `place`, so a negative part has helped.

    `turns` grows until it has all `moves` that the seat made on its own turn.
    """

    seat: int
    place: int
    par: float
    deal: float
    exchange: float
    moves: int
    turns: tuple[Turn, ...] = ()
    rough: bool = False

    def fits(self, game: Round) -> bool:
        """Whether this can be a review of that round. One that a browser has stored may be damaged."""
        made = {turn.number: turn.move for turn in self.turns}
        return self.seat in range(game.rules.players) and made.items() <= dict(enumerate(game.moves)).items()

    @property
    def done(self) -> bool:
        return len(self.turns) >= self.moves

    @property
    def play(self) -> float:
        return sum(turn.change for turn in self.turns)

    @property
    def luck(self) -> float:
        return self.place - self.par - self.deal - self.exchange - self.play

    @property
    def cost(self) -> float:
        """Of all the moves that are blamed."""
        return sum(turn.cost for turn in self.turns)

    @property
    def misses(self) -> list[Turn]:
        """The few moves that cost most, the costliest first."""
        return sorted((turn for turn in self.turns if turn.better), key=lambda turn: -turn.cost)[:MOST_MISSES]


def positions(game: Round) -> Iterator[Round]:
    """The position before each move."""
    position = Round(game.start)
    for move in game.moves:
        yield position
        position = position.play(move)


def review_further(
    game: Round, seat: int, so_far: Review | None = None, seed: int = 0, effort: Effort = ROUGH
) -> Review:
    """A short step of the review: the deal and the exchange, or else the moves up to and with the next real choice."""
    if not game.over:
        raise BadInput("advice.round_not_over")
    game.hand(seat)
    before = list(positions(game))
    # A move out of turn starts with its seat.
    own = [number for number, move in enumerate(game.moves) if before[number].turn == seat and ":" not in move]
    if so_far is None:
        return _opening(game, before, seat, len(own), seed, effort)
    review = replace(so_far, rough=so_far.rough or effort.is_rough)
    for number in own[len(review.turns) :]:
        trials = Trials(before[number], seat, effort, seed)
        review = replace(review, turns=(*review.turns, _turn(trials, number, game.moves[number])))
        if len(before[number].options()) > 1:
            break
    return review


def _expected(trials: Trials, move: str = CARRY_ON, share: float = SECOND_LOOK) -> float:
    return fmean(trials.play_out([move], trials.effort.deals_for(1, trials.cards, share))[move])


def _opening(game: Round, before: list[Round], seat: int, moves: int, seed: int, effort: Effort) -> Review:
    par, begun = (game.rules.players + 1) / 2, next(position for position in before if not position.owed)
    # The hands as they were dealt, and the same leader.
    start = replace(game.start, ranking=(), turn=begun.turn or 0, president=begun.view().president)
    # Without gifts the round is valued as it began: an uprising tells something about the beggar's hand.
    dealt = exchanged = _expected(Trials(Round(start) if begun.gifts else begun, seat, effort, seed))
    if begun.gifts:
        # The seat's own return is a move like any other, so the exchange is valued just before it.
        returning = next((position for position in before if position.owed and position.turn == seat), None)
        trials = Trials(returning or begun, seat, effort, seed)
        exchanged = _expected(trials, trials.usual_move() if returning else CARRY_ON)
    return Review(seat, game.places[seat] or 0, par, dealt - par, exchanged - dealt, moves, rough=effort.is_rough)


def _turn(trials: Trials, number: int, made: str) -> Turn:
    effort, kinds = trials.effort, trials.kinds_of_moves()
    # A forgotten call makes a move that no list has.
    chosen = next((move for move, alike in kinds.items() if made in (move, *alike)), made)
    usual, moves = next(iter(kinds)), list(dict.fromkeys([*list(kinds)[: effort.most_moves(trials.cards)], chosen]))
    if sure := trials.sure_places(moves):
        best, turn = (
            min(sure, key=sure.__getitem__),
            Turn(number, made, sure[chosen], sure[chosen] - sure[usual], exact=True),
        )
        return replace(turn, better=best, cost=sure[chosen] - sure[best]) if sure[best] < sure[chosen] else turn
    if len(moves) == 1:
        return Turn(number, made, _expected(trials, chosen, ONE_VALUE))
    places = trials.play_out(moves, effort.deals_for(len(moves), trials.cards, FIRST_LOOK))
    turn = Turn(number, made, fmean(places[chosen]), fmean(places[chosen]) - fmean(places[usual]))
    best = min(places, key=lambda move: sum(places[move]))
    if gain(places[best], places[chosen])[0] < LEAST_COST:
        return turn
    # The best of many looks better than it is, so only fresh deals decide.
    fresh = trials.play_out([best, chosen], effort.deals_for(2, trials.cards, SECOND_LOOK))
    cost, reach = gain(fresh[best], fresh[chosen])
    if cost < max(reach, LEAST_COST):
        return turn
    pairs = list(zip(fresh[best], fresh[chosen], strict=True))
    ahead, behind = fmean(one < other for one, other in pairs), fmean(one > other for one, other in pairs)
    return replace(turn, better=best, cost=cost, reach=reach, ahead=ahead, behind=behind)
