"""The modules that are compiled for Presidenten, or whose constants end up in compiled code."""

from kaarttafel.cards import chance
from kaarttafel.president import declaration
from kaarttafel.president.bots import lineup, weights
from kaarttafel.president.rulebook import bits, core, dealing, listing, order, plays, state, tricks

_RULEBOOK = (declaration, bits, core, dealing, listing, order, plays, state, tricks)
SOURCES = (chance, *_RULEBOOK, *lineup.MODULES, lineup, weights)
