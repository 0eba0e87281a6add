"""Puzzles from simulated play: endings with open cards, searched to their end, in which one move is the best."""

from collections.abc import Iterator
from dataclasses import dataclass

from kaarttafel.president.advice import sure_place
from kaarttafel.president.bots.ask_bot import bot_move
from kaarttafel.president.notation import read_move
from kaarttafel.president.round import Round
from kaarttafel.president.rules import Rules

LEVELS = range(1, 6)
# An ending must be small enough to think through, and to search within a tap in a browser's own Python.
MOST_CARDS = 13
POSITIONS = 1500
MANY_MOVES, MANY_CARDS = 4, 9


@dataclass(frozen=True)
class Puzzle:
    """The seat on turn can force `place` only by playing the ranks of `best`."""

    game: Round
    best: str
    place: int
    level: int


def puzzles_in_a_round(rules: Rules, seed: int) -> Iterator[Puzzle]:
    """The puzzles that come up while bots play one deal."""
    game = Round.deal(rules, seed)
    while not game.over:
        if _cards_in_play(game) <= MOST_CARDS and (puzzle := as_puzzle(game)):
            yield puzzle
        game = game.play(bot_move(game, "careful", seed=seed))


def as_puzzle(game: Round) -> Puzzle | None:
    """None if the search cannot finish, if two moves are as good, or if the best is simply to go out."""
    seat, moves = game.turn or 0, _moves(game)
    kinds = {ranks_of(move) for move in moves}
    if len(kinds) < 2 or any(game.play(move).places[seat] for move in moves):
        return None
    places: dict[str, int] = {}
    for move in moves:
        if not (found := sure_place(game.play(move), seat, POSITIONS)):
            return None
        places[move] = found
    best = min(places, key=places.__getitem__)
    if any(places[move] == places[best] and ranks_of(move) != ranks_of(best) for move in moves):
        return None
    # Each of these adds a level: `lowest` errs, `careful` errs, there are many choices, there are many cards, or
    # the best move holds back, by passing or by splitting a set.
    hurdles = [places.get(bot_move(game, bot)) != places[best] for bot in ("lowest", "careful")]
    hurdles += [len(kinds) >= MANY_MOVES, _cards_in_play(game) >= MANY_CARDS]
    hurdles += [best == "pass" or any(card[0] in ranks_of(best) for card in game.play(best).hand(seat))]
    return Puzzle(game, best, places[best], min(LEVELS[0] + sum(hurdles), LEVELS[-1]))


def best_for(game: Round, seat: int) -> str:
    """The move that is best for this seat if it is on turn, and else the one that is worst for it."""
    places = {move: sure_place(game.play(move), seat, POSITIONS) for move in _moves(game)}
    known = {move: place for move, place in places.items() if place}
    usual = bot_move(game, "careful")
    if not known:
        return usual
    # Among equals, the move that a player would make looks least odd.
    sign = 1 if game.turn == seat else -1
    return min(known, key=lambda move: (sign * known[move], move != usual))


def is_lost(game: Round, seat: int, place: int) -> bool:
    """Whether the others can now keep this seat from that place."""
    return (game.places[seat] or sure_place(game, seat, POSITIONS) or 0) > place


def ranks_of(move: str) -> str:
    return "".join(sorted(card[0] for card in read_move(move).cards))


def _moves(game: Round) -> list[str]:
    return [move + "!" * game.needs_call(move) for move in game.options()]


def _cards_in_play(game: Round) -> int:
    return sum(len(game.hand(seat)) for seat, place in enumerate(game.places) if not place)
