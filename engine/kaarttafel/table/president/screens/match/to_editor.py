"""“Change this hand” in a match: the position in view, with only the hands that may be shown."""

from kaarttafel.president.records import MAX_MOVES, rewound
from kaarttafel.table.drafts import ChangeHand, Draft
from kaarttafel.table.president.drafts import draft_of
from kaarttafel.table.president.screens.match import replay, visibility
from kaarttafel.table.president.screens.match.state import State
from kaarttafel.words import BadInput


def draft(state: State, number: int | None, seed: int, *, opens_files: bool) -> Draft:
    """A review names the move by its `number`. A round that is over is taken from its first lead."""
    if not (record := state.record):
        raise ChangeHand().not_now()
    match, own = record.match, visibility.viewer(state, record)
    index, game, peeks = len(match.past), match.round, False
    if state.coaching:
        index, own = state.coaching.round, state.coaching.seat
        game = rewound(match, max(0, index), max(0, number or 0)).round
    elif state.stage == "review":
        (index, game), peeks = replay.in_view(state, record), state.peeks or opens_files
    # The editor keeps its hand, where the friend who gets the screen next could look at it.
    if visibility.is_secret(record, index):
        raise BadInput("match.still_secret")
    if game.over or (game.owed and not visibility.is_running(record, index)):
        game = rewound(match, index, sum(gift.returned for gift in rewound(match, index, MAX_MOVES).round.gifts)).round
    shown = set(visibility.looking_back(record, index, game, peeks=peeks).open_hands)
    if state.stage == "play" and not state.coaching and visibility.is_running(record, index):
        shown = {*visibility.in_play(record, own).open_hands, *([] if own is None else [own])}
    return draft_of(game, shown, seed, first=own or 0)
