"""The options of 31."""

from dataclasses import dataclass
from typing import ClassVar

from kaarttafel.core.options import RuleSet, option
from kaarttafel.thirty_one.scoring import Scoring
from kaarttafel.words import BadInput

MOST_PLAYERS_ON_ONE_DECK = 5


@dataclass(frozen=True, kw_only=True)
class Rules(RuleSet):
    """The rules of one table. `players` counts the dealer."""

    CATALOG: ClassVar[str] = "thirty_one_rules"

    players: int = option(4, range(2, 17), group="table")
    decks: int | None = option(None, range(1, 3), group="table")
    shuffle: str = option("once", ("once", "every_hand"), group="table")
    deal_passes: str = option("on_bust", ("on_bust", "bust_or_two_hands"), group="table")
    chips: int = option(50, range(1, 10_001), group="chips")
    min_bet: int = option(1, range(1, 1_001), group="chips")
    max_bet: int = option(5, range(1, 1_001), group="chips")
    buy_in: bool = option(False, group="chips")
    twos: str = option("fourteen", ("fourteen", "beats_fourteen", "four"), group="scoring")
    aces: str = option("free", ("free", "alternating", "one_low"), group="scoring")
    fourteen: str = option("special", ("special", "plain"), group="scoring")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_bet > self.max_bet:
            raise BadInput("thirty_one_rules.bets_crossed", low=self.min_bet, high=self.max_bet)

    @property
    def deck_count(self) -> int:
        """The number of decks in play: `decks`, or else what suits the number of players."""
        return self.decks or (1 if self.players <= MOST_PLAYERS_ON_ONE_DECK else 2)

    @property
    def scoring(self) -> Scoring:
        return Scoring(
            twos_are_fourteen=self.twos != "four",
            twos_beat_fourteen=self.twos == "beats_fourteen",
            aces_alternate=self.aces == "alternating",
            one_ace_low=self.aces == "one_low",
            fourteen_is_special=self.fourteen == "special",
        )
