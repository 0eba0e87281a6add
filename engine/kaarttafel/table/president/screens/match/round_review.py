"""The coach's review of a finished round, computed a step per request, and trying again from a costly move."""

from dataclasses import replace

from kaarttafel.president import Round
from kaarttafel.president.advice import Turn
from kaarttafel.president.records import MAX_MOVES, rewound
from kaarttafel.table.actions import Action
from kaarttafel.table.blocks import Auto, Blocks, Button, Buttons, Field, Heading, Status, View
from kaarttafel.table.drafts import change_button
from kaarttafel.table.president import review
from kaarttafel.table.president.advice import reviewed_further
from kaarttafel.table.president.kept_puzzles import keep_as_puzzle
from kaarttafel.table.president.screens.match.state import Coaching, Record, State
from kaarttafel.table.president.screens.match.visibility import is_running
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput, say


class Coach(Action):
    """Review the round with this index, for the first person in it."""

    round: int


class CoachSeat(Action): ...


class CoachFurther(Action):
    """Compute the next step of the review. The browser sends this by itself."""


class CloseCoach(Action): ...


class TryAgain(Action):
    move: int


ACTIONS = (Coach, CoachSeat, CoachFurther, CloseCoach, TryAgain)


def button(record: Record, index: int, lang: str) -> Button | None:
    """Only for a round that is over, so that a review never shows a hand that is still in play."""
    if is_running(record, index):
        return None
    return Button(Coach(index), say(f"advice.review.{'open' if len(record.people) == 1 else 'open_any'}", lang))


def _finished(record: Record, index: int) -> Record:
    if index not in range(len(record.match.past) + record.match.round.over):
        raise BadInput("advice.round_not_over")
    return record.at(rewound(record.match, index, MAX_MOVES))


def apply(state: State, record: Record, action: Action, context: Context) -> State:
    if isinstance(action, Coach):
        coaching = Coaching(action.round, next(iter(_finished(record, action.round).people), 0))
    elif state.coaching is None:
        raise action.not_now()
    else:
        coaching = state.coaching
    finished = _finished(record, coaching.round)
    game = finished.match.round
    match action:
        case CloseCoach():
            return replace(state, coaching=None)
        case TryAgain(move):
            again = record.branched(context.seed)
            again = again.at(rewound(again.match, coaching.round, max(0, move)))
            if coaching.seat not in finished.people:
                again = again.played_by(finished.match.seating[coaching.seat % game.rules.players])
            return state.playing(again)
        case CoachSeat():
            coaching = Coaching(coaching.round, action.fields.whole("coach_seat", range(game.rules.players)))
    return replace(
        state, coaching=replace(coaching, review=reviewed_further(game, coaching.seat, coaching.review, context))
    )


def view(coaching: Coaching, record: Record, context: Context) -> View:
    lang, finished, found = context.lang, _finished(record, coaching.round), coaching.review
    game, names = finished.match.round, finished.company(context).names
    if found and not found.fits(game):
        raise BadInput("table.bad_request")

    def ways_on(turn: Turn, position: Round) -> Blocks:
        again = Button(TryAgain(turn.number), say("advice.review.again", lang), primary=True)
        return [Buttons([again]), change_button(lang, turn.number), keep_as_puzzle(position, turn.better, context)]

    seats = {str(seat): name for seat, name in enumerate(names)}
    whose = Field(
        "choice", "coach_seat", say("advice.review.whose", lang), str(coaching.seat), choices=seats, sends=CoachSeat
    )
    has_person, back = len(finished.people) == 1, Button(CloseCoach(), say("advice.review.back", lang))
    # The review addresses the seat as "you", so the heading names it if it is not the reader's.
    title = "title" if [*finished.people] == [coaching.seat] else "title_for"
    return View(
        [
            Heading(say(f"advice.review.{title}", lang, round=coaching.round + 1, name=names[coaching.seat])),
            Buttons([back], small=True),
            None if has_person else whose,
            Status(),
            *(review.review_blocks(found, game, lang, ways_on) if found else ()),
            whose if has_person else None,
            change_button(lang),
            Buttons([back]) if found and found.done else None,
        ],
        review.status(found, lang),
        auto=None if found and found.done else Auto(CoachFurther(), 0),
    )
