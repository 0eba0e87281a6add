"""31, the banking game."""

from kaarttafel.thirty_one.chances import Odds, odds
from kaarttafel.thirty_one.rules import Rules

__all__ = ["Odds", "Rules", "odds"]
