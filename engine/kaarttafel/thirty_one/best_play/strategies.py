"""The storage format of both sides' strategies.

The player's strategy is a mix of *plans*. A plan is a pure strategy, stored as the *belief* (a weight for each kind of
hidden card) to which it is the best response.
"""

import base64
import json
import zlib
from dataclasses import dataclass
from typing import Self

# A probability is stored as an integer out of `WHOLE`, and a belief's weights as integers from 0 to `SURE`.
WHOLE = 10_000
SURE = 255
# Added to every weight, so that a plan still plays well against a hidden card that it does not expect.
DOUBT = 1 / 128


@dataclass(frozen=True)
class Strategies:
    """Both sides' strategies. A hand is written as its kinds of card from low to high: `A47T`."""

    hands: str
    """The dealer's hands, separated by spaces."""
    shares: list[int]
    """For each of those hands in turn, how often the dealer draws, and then shows or hides each kind."""
    wins: list[int]
    """In the same order, the player's chance of winning after that move, as a percentage."""
    plans: dict[str, list[list[int]]]
    """For each set of open cards, a row for each plan: its probability, followed by its belief."""

    def packed(self) -> str:
        return base64.b64encode(zlib.compress(json.dumps(vars(self), separators=(",", ":")).encode(), 9)).decode()

    @classmethod
    def unpacked(cls, text: str) -> Self:
        return cls(**json.loads(zlib.decompress(base64.b64decode(text))))
