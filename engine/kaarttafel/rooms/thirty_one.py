"""31 in a room. The shuffles come from a secret key of 64 bits, and no record leaves the server: it holds the deck."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from kaarttafel.core.games import THIRTY_ONE, play_through
from kaarttafel.core.wire import Json
from kaarttafel.rooms import actions as own
from kaarttafel.rooms import reviews
from kaarttafel.rooms.room import Due, Member, Private, Visit
from kaarttafel.rooms.table_room import TableRoom
from kaarttafel.table.actions import Action, Change, Hint, Undo
from kaarttafel.table.blocks import Blocks
from kaarttafel.table.screen import Context
from kaarttafel.table.thirty_one import player_coach
from kaarttafel.table.thirty_one.actions import MOVES, Buy, Deal, Stop, move_of
from kaarttafel.table.thirty_one.best_play import OnRequest
from kaarttafel.table.thirty_one.drawing import bot_pause
from kaarttafel.table.thirty_one.fields import read_rules
from kaarttafel.thirty_one import Game, Move, Rules, bots
from kaarttafel.thirty_one.exact_odds.dealer import STANDS_ON
from kaarttafel.thirty_one.moves import DEAL
from kaarttafel.words import BadInput, Sentence

HANDS_TO_REVIEW = 50


class Advice(NamedTuple):
    said: Sentence
    reasons: Blocks


@dataclass(frozen=True, kw_only=True)
class ThirtyOneRoom(TableRoom):
    """`table` has no more than this hand and the one before it."""

    game = THIRTY_ONE
    harmless = (Deal,)
    aimed = (*(move for move in MOVES if move is not Buy), Hint, Undo, own.Start, own.NewGame, own.Agree, own.Refuse)
    actions = (*aimed, Buy, *own.OF_A_TABLE, Change)
    slow = (Hint, *own.REVIEW_ACTIONS)

    rules: Rules = field(default_factory=Rules)
    table: Game | None = None

    @classmethod
    def new(cls, invitation: str, settings: Json, context: Context) -> Self:
        return cls(invitation=invitation, class_code=context.lang.class_code, rules=Rules.read(settings))

    @property
    def position(self) -> Game:
        assert self.table
        return self.table

    @property
    def turn(self) -> int | None:
        return self.position.turn

    @property
    def length(self) -> int:
        return len(self.position.history[-1].moves)

    def set_up(self, action: Action, visit: Visit) -> Self:
        if not isinstance(action, Change) or action.changed not in action.fields:
            raise action.not_now()
        return replace(self, rules=read_rules({action.changed: action.fields[action.changed]}, self.rules))

    def started(self, visit: Visit) -> Self:
        seats = self.first_seats(self.rules.players)
        return replace(self.dealt(seats), table=self._new_game(len(seats), visit.context))

    def _new_game(self, players: int, context: Context) -> Game:
        bits = context.host.random_bits
        return Game.start(self.rules.replace(players=players), seed=bits(32), match=bits(32))

    def play(self, seat: int, action: Action, visit: Visit) -> Self | Private:
        game, context = self.position, visit.context
        if game.turn not in (seat, None) or (isinstance(action, Hint) and game.turn is None):
            raise BadInput("play31.not_your_turn")
        if isinstance(action, Hint):
            dealer = None if game.dealer in self.people else STANDS_ON
            hint = player_coach.hint(game.view(seat), dealer, context.lang, OnRequest(context.host))
            return Private(Advice(*hint), self.step)
        if not isinstance(action, MOVES) or isinstance(action, Stop):
            raise action.not_now()
        move = move_of(action, game.view(seat))
        if isinstance(action, Buy):
            # The step stays, so that several people can buy at once.
            return replace(self, table=game.play(move))
        return self.next_round(context) if move == DEAL else self._after(move, seat)

    def _after(self, move: Move, seat: int | None) -> Self:
        room = replace(self.moved(seat), table=self.position.play(move))
        if room.turn is not None:
            return room
        record, number = reviews.packed(room.position.record(this_hand=True)), room.position.number
        earlier = [played for played in self.played if played.number < number][1 - HANDS_TO_REVIEW :]
        return replace(room, played=(*earlier, room.as_played(record, number)))

    @property
    def is_ready_to_deal(self) -> bool:
        return self.turn is None and not self.is_won

    @property
    def is_won(self) -> bool:
        return self.position.over

    def waits_for(self, member: Member) -> bool:
        """If no hand can be dealt, the table waits for those who can buy in."""
        seat = self.seat_of(member)
        if seat is None or seat not in self.people or not self.is_ready_to_deal:
            return super().waits_for(member)
        return not self.position.chips[seat] and self._with_rebuys(self.position).refusal(DEAL) is not None

    def _with_rebuys(self, game: Game) -> Game:
        """Bots that are broke buy in."""
        rebuys = bots.rebuys(game.view()) if game.turn is None else []
        return play_through(game, [buy for buy in rebuys if buy.seat not in self.people])

    def next_round(self, context: Context) -> Self:
        game = self._with_rebuys(self._replayed(self.length)).play(DEAL)
        seats = self.next_seats(sorted(range(len(self.seats)), key=lambda seat: seat == game.dealer))
        return replace(self.dealt(seats), table=game if seats == self.seats else self._reseated(game, seats, context))

    def _reseated(self, game: Game, seats: tuple[int, ...], context: Context) -> Game:
        """The hand just dealt, dealt again with the latecomers. They start with the chips that all began with."""
        fresh, opening = self._new_game(len(seats), context), game.history[-1].opening
        stays = [at < len(self.seats) and sitter == self.seats[at] for at, sitter in enumerate(seats)]
        opening = opening._replace(
            chips=tuple(opening.chips[at] if stay else self.rules.chips for at, stay in enumerate(stays)),
            bought=tuple(opening.bought[at] if stay else 0 for at, stay in enumerate(stays)),
        )
        if fresh.rules.deck_count != game.rules.deck_count:
            opening = opening._replace(deck=fresh.history[0].opening.deck, seen=0)
        return Game.from_opening(fresh.rules, opening, fresh.shuffles)

    def _replayed(self, length: int) -> Game:
        """This hand alone, up to so many moves."""
        game = self.position
        opening, moves = game.history[-1]
        return play_through(Game.from_opening(game.rules, opening, game.shuffles._replace(recorded=())), moves[:length])

    def rewound(self, length: int) -> Self:
        return replace(self, table=self._replayed(length))

    def bots_due(self) -> Due | None:
        is_bots_turn = self.turn not in (None, *self.people)
        return Due(round(bot_pause(self.position.view())), self.step) if is_bots_turn else None

    def advanced(self, visit: Visit) -> Self:
        bot = bots.Careful(betting=bots.high_on_a_good_card, people=tuple(self.people))
        return self._after(bots.move_by(bot, self.position), None)

    def reviewed(self, member: Member, action: Action, visit: Visit) -> Private:
        return Private(review=reviews.of_thirty_one(*reviews.chosen_round(self, member, action, visit), visit))
