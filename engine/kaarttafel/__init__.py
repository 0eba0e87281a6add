"""Presidenten (Klootzakken) and 31: the games, a table to play them at, and their numbers."""

from kaarttafel.words import BadInput

__all__ = ["BadInput"]
