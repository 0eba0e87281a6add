"""Presidenten (Klootzakken) and 31: the games, a table to play them at, and their numbers."""

from kaarttafel.core.own_bots import BotError
from kaarttafel.words import BadInput

__all__ = ["BadInput", "BotError"]
