"""Presidenten in a room. Each round is a match of its own, dealt from a fresh secret key of 64 bits."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from kaarttafel.core import wire
from kaarttafel.core.games import PRESIDENT
from kaarttafel.core.options import Settings
from kaarttafel.core.wire import Json
from kaarttafel.president import Match, Round, Rules
from kaarttafel.president.codes import write_code
from kaarttafel.president.decks import with_enough_decks
from kaarttafel.president.match import MAX_ROUNDS, seating_after
from kaarttafel.president.records import rewound
from kaarttafel.president.round import deal_position
from kaarttafel.president.rulebook.state import NOBODY
from kaarttafel.president.scorebook.evening import code_of, rules_of
from kaarttafel.rooms import actions as own
from kaarttafel.rooms import jump_window, reviews, scores
from kaarttafel.rooms.jump_window import Window
from kaarttafel.rooms.room import Due, Member, Private, Visit
from kaarttafel.rooms.table_room import TableRoom
from kaarttafel.table.actions import Action, Fields, Hint, Undo
from kaarttafel.table.president.group import Agreement, Group
from kaarttafel.table.president.moves import MOVE_ACTIONS, Deal
from kaarttafel.table.president.rule_form import FORM_ACTIONS, edited
from kaarttafel.table.president.rule_words import for_audience
from kaarttafel.table.president.screens.match import interlude, jump_in, play
from kaarttafel.table.president.screens.match.actions import Advise, Draw, JumpIn, LetGo
from kaarttafel.table.president.screens.match.play_view import bot_pause
from kaarttafel.table.president.screens.match.state import PERSON, USUAL_BOT, Player, Record, State
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput

MOST_ROUNDS = 300


@dataclass(frozen=True, kw_only=True)
class PresidentRoom(TableRoom):
    """`record` is the round on the table. `evening` goes up when someone has reached the group's target."""

    game = PRESIDENT
    advising = (Hint, Advise)
    harmless = (Deal, LetGo)
    aimed = (*MOVE_ACTIONS, *advising, *harmless, JumpIn, Draw, Undo, own.Start, own.NewGame, own.Agree, own.Refuse)
    actions = (*aimed, *own.OF_A_TABLE, *FORM_ACTIONS)
    slow = (*advising, *own.REVIEW_ACTIONS)

    group: Group = field(default_factory=Group)
    record: Record | None = None
    window: Window | None = None
    jump_seconds: int = jump_window.SECONDS[0]
    evening: int = 0

    @classmethod
    def new(cls, invitation: str, settings: Json, context: Context) -> Self:
        agreed = wire.read(settings, Agreement)
        group = replace(Group(**vars(agreed)), rules=for_audience(agreed.rules, context.lang))
        return cls(invitation=invitation, class_code=context.lang.class_code, group=group)

    @property
    def seated(self) -> Record:
        """The round, with a person or a bot in each seat as it is now."""
        assert self.record
        people = self.people
        lineup = (Player(PERSON if seat in people else USUAL_BOT) for seat in range(len(self.seats)))
        return replace(self.record, lineup=tuple(lineup))

    @property
    def round(self) -> Round:
        assert self.record
        return self.record.match.round

    @property
    def turn(self) -> int | None:
        return self.round.turn

    @property
    def length(self) -> int:
        return len(self.round.moves)

    @property
    def is_won(self) -> bool:
        return scores.is_won(self.played, self.evening, self.group.scoring)

    @property
    def lawgiver(self) -> int | None:
        """The seat of the person who chooses a law now, and so also deals."""
        seat = None if self.is_won else interlude.lawgiver(self.seated)
        return seat if seat in self.people else None

    def has_finished(self, seat: int) -> bool:
        return self.round.places[seat] is not None

    def rules_for(self, players: int) -> Rules:
        return rules_of(write_code(self.group.rules), players)

    def set_up(self, action: Action, visit: Visit) -> Self:
        if not isinstance(action, FORM_ACTIONS):
            raise action.not_now()
        return replace(self, group=edited(self.group, action, visit.context))

    def with_settings(self, action: Action) -> Self:
        if action.changed == "jump_seconds":
            return replace(self, jump_seconds=action.fields.whole("jump_seconds", range(max(jump_window.SECONDS) + 1)))
        return super().with_settings(action)

    def started(self, visit: Visit) -> Self:
        room = replace(self, evening=self.evening + self.is_won)
        return room._deal(self.first_seats(self.group.rules.players), (), {}, "", visit.context)

    def _deal(self, seats: Sequence[int], places: Sequence[int], added: Settings, law: str, context: Context) -> Self:
        """`places` are those of the last round, by seat, or empty for a first round."""
        if len(self.played) >= MOST_ROUNDS:
            raise BadInput("rooms.refused.too_many_rounds", most=MOST_ROUNDS)
        agreed, in_order = self.rules_for(len(seats)), tuple(range(len(seats)))
        rules = with_enough_decks(agreed, added)
        seed, number = (context.host.random_bits(32) for _ in range(2))
        seating, ranking = seating_after(rules, in_order, places) if places else (in_order, ())
        game = Round(deal_position(rules, seed, number, int(bool(places)), ranking))
        record = Record(
            match=Match(agreed, game, in_order, rounds=MAX_ROUNDS, seed=seed, number=number),
            titles=self.group.titles,
            rule_names=self.group.rule_names,
            written_rules=tuple(filter(None, self.group.notes)),
            laws={"1": law} if law else {},
        )
        return replace(self.dealt([seats[seat] for seat in seating]), record=record, window=None)

    @property
    def is_ready_to_deal(self) -> bool:
        return self.round.over and not self.is_won and self.lawgiver is None

    def next_round(self, context: Context, law: Fields | None = None) -> Self:
        """A latecomer comes in at the middle of the ranking, and does not inherit a bot's title."""
        size, places = len(self.seats), [place or 0 for place in self.round.places]
        seats = self.next_seats(sorted(range(size), key=lambda seat: abs(2 * places[seat] - size - 1)))
        ranking = sorted((seat for seat in range(size) if seats[seat] == self.seats[seat]), key=places.__getitem__)
        middle = (len(ranking) + 1) // 2
        ranking[middle:middle] = [seat for seat in range(len(seats)) if seat not in ranking]
        places = [ranking.index(seat) + 1 for seat in range(len(seats))]
        return self._deal(seats, places, *interlude.for_next_round(self.seated, law or Fields(), context), context)

    def play(self, seat: int, action: Action, visit: Visit) -> Self | Private:
        if isinstance(action, (Deal, Draw)):
            return self._between_rounds(seat, action, visit.context)
        if isinstance(action, (JumpIn, LetGo)):
            return self._about_jumping(seat, action, visit.context)
        if not isinstance(action, play.TURN_ACTIONS):
            raise action.not_now()
        if self.window:
            raise BadInput("rooms.jump.wait")
        move = play.on_turn(State(), self.round, seat, action, visit.context)
        return self._after(move, seat) if isinstance(move, str) else Private(move, self.step)

    def _between_rounds(self, seat: int, action: Action, context: Context) -> Self:
        if not self.round.over or self.is_won:
            raise BadInput("president.match.over" if self.round.over else "president.match.round_not_over")
        has_law = interlude.lawgiver(self.seated) is not None
        if self.lawgiver not in (None, seat) or (has_law and isinstance(action, Draw)):
            raise BadInput("rooms.refused.president_deals")
        if isinstance(action, Draw):
            return replace(self, record=interlude.apply(self.seated, action, context), step=self.step + 1)
        # Only the lawgiver's fields count: anyone else could write a law into the request.
        return self.next_round(context, action.fields if self.lawgiver == seat else None)

    def _about_jumping(self, seat: int, action: Action, context: Context) -> Self | Private:
        if not isinstance(action, JumpIn):
            return replace(self, window=self.window.answered(seat, claims=False)) if self.window else Private()
        if action.seat not in (None, seat) or seat not in self.round.jumpers():
            raise BadInput("match.cannot_jump")
        if self.window:
            return replace(self, window=self.window.answered(seat, claims=True))
        return self._jumped([seat], context)

    def _jumped(self, claims: Sequence[int], context: Context) -> Self:
        """The first in line among those who claim it and the willing bots jumps in, if anyone does."""
        claimant = next((seat for seat in self.round.jumpers() if seat in claims), NOBODY)
        if not (jump := jump_in.first_jump(self.seated, context, claimant)):
            return replace(self, window=None)
        return self._after(jump[1], jump[0] if jump[0] in self.people else None)

    def _after(self, move: str, seat: int | None) -> Self:
        assert self.record
        room = replace(self.moved(seat), record=play.played(self.record, move))
        game = room.round
        if not game.over:
            return replace(room, window=jump_window.opened_by(game))
        places, number = tuple(place or 0 for place in game.places), len(self.played) + 1
        played = room.as_played(reviews.packed(game.record()), number)
        played = replace(played, places=places, rule_code=code_of(game.rules), evening=self.evening)
        return replace(room, window=None, played=(*self.played, played))

    def rewound(self, length: int) -> Self:
        assert self.record
        return replace(self, record=self.record.at(rewound(self.record.match, 0, length)), window=None)

    def bots_due(self) -> Due | None:
        if self.window:
            pause = self.window.pause(self.people, self.jump_seconds)
            return None if pause is None else Due(pause, (self.step, "window"))
        return Due(bot_pause(self.seated), self.step) if self.turn not in (None, *self.people) else None

    def advanced(self, visit: Visit) -> Self:
        if self.window:
            return self._jumped(self.window.claims, visit.context)
        return self._after(play.bots_move(self.seated.match, Player(USUAL_BOT), visit.context), None)

    def waits_for(self, member: Member) -> bool:
        seat = self.seat_of(member)
        if seat is None or self.consent:
            return super().waits_for(member)
        if self.window:
            return not self.jump_seconds and seat in self.window.unanswered(self.people)
        return seat == self.lawgiver if self.turn is None else super().waits_for(member)

    def reviewed(self, member: Member, action: Action, visit: Visit) -> Private:
        return Private(review=reviews.of_president(*reviews.chosen_round(self, member, action, visit), visit))
