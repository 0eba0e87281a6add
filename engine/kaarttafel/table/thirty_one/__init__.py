"""Drawing and narrating a game of 31, for its table, its drill and its lessons."""

from kaarttafel.core import wire
from kaarttafel.thirty_one import Game, read_record

wire.register(Game, read_record, Game.record)
