"""31, the banking game."""

from kaarttafel.core.games import IllegalMove
from kaarttafel.thirty_one import bots, coach, events
from kaarttafel.thirty_one.exact_odds.chances import Odds, odds
from kaarttafel.thirty_one.game import Game
from kaarttafel.thirty_one.moves import Move, read_move
from kaarttafel.thirty_one.position import Phase
from kaarttafel.thirty_one.records import read_record, replay
from kaarttafel.thirty_one.rules import Rules
from kaarttafel.thirty_one.seat_view import View

__all__ = [
    "Game",
    "IllegalMove",
    "Move",
    "Odds",
    "Phase",
    "Rules",
    "View",
    "bots",
    "coach",
    "events",
    "odds",
    "read_move",
    "read_record",
    "replay",
]
