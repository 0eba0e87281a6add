"""Where the order of the cards comes from."""

from collections.abc import Sequence
from typing import NamedTuple

from kaarttafel.cards import chance
from kaarttafel.thirty_one.position import Cards

# Hand n is shuffled from stream n, which leaves stream 0 for choosing the first dealer.
_DEALER_STREAM = 0


class Shuffles(NamedTuple):
    """The decks that a record `gives` for the hands from number `since` on; after those, the seed decides."""

    seed: int
    match: int = 0
    gives: tuple[Cards, ...] = ()
    since: int = 2

    def first_dealer(self, players: int) -> int:
        return chance.below(chance.Dice(seed=self.seed, match=self.match, stream=_DEALER_STREAM), players)

    def deck(self, number: int, cards: Sequence[str]) -> Cards:
        """The deck for a hand. It does not depend on earlier play, so a class gets the same deals."""
        if 0 <= number - self.since < len(self.gives):
            return self.gives[number - self.since]
        deck = sorted(cards)
        chance.shuffle(chance.Dice(seed=self.seed, match=self.match, stream=number), deck, len(deck))
        return tuple(deck)
