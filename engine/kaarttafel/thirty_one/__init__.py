"""31, the banking game."""

from kaarttafel.thirty_one.rules import Rules

__all__ = ["Rules"]
