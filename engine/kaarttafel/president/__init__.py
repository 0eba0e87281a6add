"""Presidenten, also called Klootzakken."""

from kaarttafel.core.games import IllegalMove
from kaarttafel.president.bots.ask_bot import bot_jump
from kaarttafel.president.events import Gift, Step, View
from kaarttafel.president.match import Match
from kaarttafel.president.records import read_match, read_round, replay
from kaarttafel.president.round import Round
from kaarttafel.president.rules import Rules
from kaarttafel.president.view_moves import bot_move

__all__ = [
    "Gift",
    "IllegalMove",
    "Match",
    "Round",
    "Rules",
    "Step",
    "View",
    "bot_jump",
    "bot_move",
    "read_match",
    "read_round",
    "replay",
]
