"""Each player's review of their own play, in a round that is over."""

from dataclasses import dataclass
from itertools import pairwise

from kaarttafel import documents
from kaarttafel.president import read_round
from kaarttafel.president.advice import Review
from kaarttafel.rooms import actions as own
from kaarttafel.rooms.played import Played
from kaarttafel.rooms.room import Member, Visit
from kaarttafel.rooms.table_room import TableRoom
from kaarttafel.table.actions import Action
from kaarttafel.table.blocks import Auto, Blocks, Button, Buttons, Field, Heading, Lines, Panel, Status, Text, View
from kaarttafel.table.president import review
from kaarttafel.table.president.advice import reviewed_further
from kaarttafel.table.thirty_one import narration, player_coach
from kaarttafel.thirty_one.exact_odds.dealer import STANDS_ON
from kaarttafel.thirty_one.records import read_start
from kaarttafel.words import BadInput, say

# Room for the record of the longest round that can be played.
LONGEST_RECORD = 100_000


@dataclass(frozen=True)
class Reviewing:
    """The review of the round with this `number`, as far as it has come."""

    number: int
    status: str
    blocks: Blocks
    unfinished: Review | None = None


def packed(record: object) -> str:
    return documents.pack_link(record, LONGEST_RECORD)


def _own_rounds(room: TableRoom, member: Member) -> dict[int, Played]:
    return {played.number: played for played in room.played if played.was_played_by(member.number)}


def chosen_round(room: TableRoom, member: Member, action: Action, visit: Visit) -> tuple[Played, int]:
    """The round that the action asks for, and the member's seat in it."""
    rounds, so_far = _own_rounds(room, member), visit.private.review
    number = max(rounds, default=0)
    if isinstance(action, own.ReviewFurther) and isinstance(so_far, Reviewing):
        number = so_far.number
    elif action.changed:
        number = action.fields.whole("round", range(number + 1))
    if number not in rounds:
        raise BadInput("advice.round_not_over")
    return rounds[number], rounds[number].seats.index(member.number)


def of_president(played: Played, seat: int, visit: Visit) -> Reviewing:
    """One more step of the coach's review."""
    game, lang = read_round(documents.unpack_link(played.record, LONGEST_RECORD)), visit.context.lang
    so_far = visit.private.review
    begun = so_far.unfinished if isinstance(so_far, Reviewing) and so_far.number == played.number else None
    found = reviewed_further(game, seat, begun, visit.context)
    blocks = review.review_blocks(found, game, lang, lambda turn, position: ())
    return Reviewing(played.number, review.status(found, lang), blocks, None if found.done else found)


def of_thirty_one(played: Played, seat: int, visit: Visit) -> Reviewing:
    """The hand as it went, with the coach's remarks on the seat's own moves."""
    (game, moves), lang = read_start(documents.unpack_link(played.record, LONGEST_RECORD)), visit.context.lang
    games = [game]
    for move in moves:
        games.append(games[-1].play(move))
    dealer = STANDS_ON if played.seats[game.dealer] < 0 else None
    notes = [
        Panel([Text(narration.tell(after.events[0], seat).text(lang)), Text(note.text(lang), "hint")])
        for move, (before, after) in zip(moves, pairwise(games), strict=True)
        if before.turn == seat and (note := player_coach.mistake_note(before.view(seat), move, dealer, lang))
    ]
    log = [narration.tell(event, seat, played.shown_names(lang)).text(lang) for event in games[-1].view(seat).log]
    status = say("rooms.review.remarks", lang, count=len(notes)) if notes else say("rooms.review.no_remarks", lang)
    return Reviewing(played.number, status, [*notes, Lines(log)])


def review_page(room: TableRoom, member: Member, visit: Visit, reviewing: Reviewing) -> View:
    """The game goes on meanwhile, so the page says when the table waits for this member."""
    lang, is_wanted = visit.context.lang, room.waits_for(member)
    rounds = {str(number): say("match.round", lang, number=number) for number in reversed(_own_rounds(room, member))}
    which = say("match.which_round", lang)
    back = Button(own.CloseReview(), say("rooms.review.back", lang), primary=is_wanted)
    blocks = [
        Heading(say("advice.review.title", lang, round=reviewing.number)),
        Text(say("rooms.review.wanted", lang), "goal") if is_wanted else None,
        Buttons([back], small=True),
        Status(),
        *reviewing.blocks,
        Field("choice", "round", which, str(reviewing.number), choices=rounds, sends=own.ReviewOwn),
        Buttons([back]),
    ]
    further = Auto(own.ReviewFurther(), 0) if reviewing.unfinished else None
    return View(blocks, reviewing.status, auto=further, scene="review")
