"""Where the order of the cards comes from."""

from collections.abc import Sequence
from typing import NamedTuple

from kaarttafel.cards import chance
from kaarttafel.thirty_one.position import Cards

# Hand n is shuffled from stream n, which leaves stream 0 for choosing the first dealer.
DEALER_STREAM = 0


class Shuffles(NamedTuple):
    """`recorded` holds a record's decks, starting at hand `recorded_from`. Later hands are shuffled from the seed."""

    seed: int
    match: int = 0
    recorded: tuple[Cards, ...] = ()
    recorded_from: int = 2

    def first_dealer(self, players: int) -> int:
        return chance.below(chance.Dice(seed=self.seed, match=self.match, stream=DEALER_STREAM), players)

    def deck(self, number: int, cards: Sequence[str]) -> Cards:
        """The deck for a hand. It does not depend on earlier play, so a class gets the same deals."""
        if 0 <= number - self.recorded_from < len(self.recorded):
            return self.recorded[number - self.recorded_from]
        deck = sorted(cards)
        chance.shuffle(chance.Dice(seed=self.seed, match=self.match, stream=number), deck, len(deck))
        return tuple(deck)
