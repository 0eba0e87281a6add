"""Trying moves in one position: on imagined deals, or to the end of the round where every hand is known."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from kaarttafel.president import notation
from kaarttafel.president.advice.effort import ROUGH, Effort
from kaarttafel.president.advice.exchange_playouts import EXCHANGE_AND_PLAY_OUT
from kaarttafel.president.bots import forced_wins, tasks
from kaarttafel.president.bots.lineup import Search, Sense
from kaarttafel.president.bots.seat_state import recall, think
from kaarttafel.president.bots.tasks import Task
from kaarttafel.president.round import Round
from kaarttafel.president.rulebook import plays
from kaarttafel.president.rulebook.state import PASS

# In the place of a move: play on from the position as it is.
CARRY_ON = ""
# An ending that starts in the exchange is searched only if the returns lead to no more positions than this.
MOST_EXCHANGES = 400


class Trials:
    """Playouts and searches from one position. Unless it is `open`, they use only cards that `seat` can know."""

    def __init__(self, game: Round, seat: int, effort: Effort, seed: int = 0, open: bool = False) -> None:
        self.game, self.seat, self.effort = game, seat, effort
        self._table = game.table_seen_by(seat)
        is_counted = not game.owed and seat == game.turn and forced_wins.is_open_duel(game.rules.core, self._table)
        self.open = open or is_counted
        if self.open:
            self._table = game.table_seen_by(None)
        self._table.seed, self._table.match, self._dealt = seed, len(game.moves), 0
        self.cards = sum(size for size, place in zip(self._table.size, game.places, strict=False) if not place)
        self._is_before_play = bool(game.gifts) and not game.steps and not self.open
        for other in self._exchanging_anew():
            self._table.size[other] = len(game.start.hands[other])

    def _exchanging_anew(self) -> set[int]:
        """Until a card is played, the other pairs get hands as they were dealt, and exchange on each imagined deal."""
        pairs = [(gift.seat, gift.to) for gift in self.game.gifts if self._is_before_play]
        return {other for pair in pairs if self.seat not in pair for other in pair}

    @cached_property
    def _search(self) -> Search:
        search = recall(self.game, self.seat, 0)
        for other in self._exchanging_anew():
            search.memory.given[other] = 0
        return search

    def usual_move(self) -> str:
        return think(self.game, "careful", (0, 0, 0), 0)

    def kinds_of_moves(self) -> dict[str, list[str]]:
        """The legal moves, `careful`'s first, each with those that differ from it only in suits that no rule reads."""
        game, core = self.game, self.game.rules.core
        suited = set(notation.cards_of(core, plays.suited_cards(core, self._table)))
        options = game.options() if game.owed else [move + "!" * game.needs_call(move) for move in game.options()]
        kinds: dict[tuple[str, ...], list[str]] = {}
        for move in dict.fromkeys([self.usual_move(), *options]):
            kind = sorted(card if card in suited or "=" in card else card[0] for card in move.rstrip("!").split())
            kinds.setdefault(tuple(kind), []).append(move)
        return {first: others for first, *others in kinds.values()}

    def _perform(self, task: Task, moves: Sequence[str], size: int) -> list[int]:
        core, words, answers = self.game.rules.core, list[int](), [0] * size
        for move in moves:
            if move == CARRY_ON:
                words += [*PASS, tasks.NO_MOVE]
            else:
                typed = notation.read_move(move)
                how = tasks.RETURNED if self.game.owed else tasks.CALLED if typed.called else tasks.NOT_CALLED
                words += [*notation.to_play(core, self._table, typed), how]
        self.effort.perform(
            replace(task, mover=self.game.turn or 0), core, self._table, Sense(), self._search, words, answers
        )
        return answers

    def play_out(self, moves: Sequence[str], deals: int) -> dict[str, list[int]]:
        """For each move, the seat's place on each of the same deals."""
        kind = EXCHANGE_AND_PLAY_OUT if self._is_before_play else tasks.PLAY_OUT
        task = Task(kind=kind, seat=self.seat, is_open=self.open, first=self._dealt, deals=deals)
        places = self._perform(task, moves, len(moves) * deals)
        self._dealt += deals
        return {move: places[number * deals : (number + 1) * deals] for number, move in enumerate(moves)}

    def sure_places(self, moves: Sequence[str]) -> dict[str, int] | None:
        """For each move, the place that the seat can make sure of. None if hands are hidden, or it takes too long."""
        if not self.open or self.cards > self.effort.ending:
            return None
        if self.game.owed and self.game.play(moves[0]).owed:
            return self._against_other_returns(moves)
        places = self._perform(
            Task(kind=tasks.SEARCH_ENDING, seat=self.seat, positions=self.effort.positions), moves, len(moves)
        )
        return dict(zip(moves, places, strict=True)) if all(places) else None

    def _against_other_returns(self, moves: Sequence[str]) -> dict[str, int] | None:
        after = {move: self.game.play(move) for move in moves}
        if len(moves) * len(after[moves[0]].options()) > MOST_EXCHANGES:
            return None
        effort, places = replace(self.effort, positions=self.effort.positions // len(moves)), {}
        for move, game in after.items():
            if not (found := Trials(game, self.seat, effort, open=True).sure_places(game.options())):
                return None
            places[move] = max(found.values())
        return places


def sure_places(
    game: Round, positions: int = ROUGH.positions, *, open: bool = True, cards: int = ROUGH.ending
) -> dict[str, int] | None:
    """In plain Python: for every legal move, the place that the seat to move can then make sure of."""
    trials = Trials(game, game.turn or 0, replace(ROUGH, positions=positions, ending=cards), open=open)
    if not trials.open or trials.cards > cards:
        return None
    kinds = trials.kinds_of_moves()
    found = trials.sure_places(list(kinds))
    return found and {move: place for first, place in found.items() for move in (first, *kinds[first])}


def sure_place(game: Round, seat: int, positions: int = ROUGH.positions) -> int | None:
    """In plain Python: the place that any seat can make sure of with open cards, once the exchange is over."""
    found = Trials(game, seat, replace(ROUGH, positions=positions), open=True).sure_places([CARRY_ON])
    return found[CARRY_ON] if found else None
