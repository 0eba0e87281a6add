"""A question about the whole game: checked, and normalised so that equal questions share a cached answer."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, Self

from kaarttafel.core.options import plain
from kaarttafel.thirty_one import Rules, scoring
from kaarttafel.thirty_one.exact_odds.chances import ODDS_OPTIONS, too_few_cards
from kaarttafel.thirty_one.exact_odds.dealer import BEST, HIDES, STANDS_ON, check_stopping_point, describe
from kaarttafel.thirty_one.hands import deck_without, kind_of, value_of
from kaarttafel.thirty_one.situation import Cards, check_supply, read
from kaarttafel.words import BadInput, Sentence, quoted

_HIDES = {name: name for name in HIDES} | {"eerste": "first", "laatste": "last", "geen": "none"}


@dataclass(frozen=True)
class Question:
    """One player against the dealer, from a fresh deck less the cards `gone`. `player_stands=None` is best play."""

    rules: Rules
    dealer_stands: int | Literal["best"]
    hides: str
    player_stands: int | None
    gone: tuple[str, ...]

    def __post_init__(self) -> None:
        stands_on = STANDS_ON if self.dealer_stands == BEST else self.dealer_stands
        if not _dealer_can_finish(self.rules.scoring, self.deck, stands_on):
            raise too_few_cards("odds.no_hand_left", self.rules)

    @classmethod
    def of(
        cls,
        rules: Rules | Mapping[str, object] | None = None,
        dealer_stands: int | Literal["best"] = STANDS_ON,
        hides: str = "first",
        player_stands: int | None = None,
        gone: Cards = (),
    ) -> Self:
        rules = rules if isinstance(rules, Rules) else Rules.read(rules or {})
        if dealer_stands != BEST:
            check_stopping_point(dealer_stands)
        if player_stands is not None:
            check_stopping_point(player_stands, "player")
        if plain(str(hides)) not in _HIDES:
            raise BadInput("odds.unknown_hides", typed=quoted(hides))
        cards = read(gone)
        check_supply(cards, rules.deck_count)
        bearing = {name: getattr(rules, name) for name in ODDS_OPTIONS} | {"decks": rules.deck_count}
        kinds = tuple(sorted(map(kind_of, cards), key=value_of))
        return cls(Rules.read(bearing), dealer_stands, _HIDES[plain(str(hides))], player_stands, kinds)

    @property
    def essence(self) -> Self:
        """The cache key. `hides` matters only to best play against a fixed dealer, so it is reset otherwise."""
        return self if self.player_stands is None and self.dealer_stands != BEST else replace(self, hides="first")

    def provenance(self) -> dict[str, object]:
        """The settings to print beside a figure."""
        player = {} if self.player_stands is None else {"player_stands": self.player_stands}
        dealer = {"dealer_stands": self.dealer_stands, "hides": None if self.dealer_stands == BEST else self.hides}
        return {"rules": self.rules.settings(), **dealer, **player, "gone": " ".join(self.gone)}

    @property
    def deck(self) -> tuple[int, ...]:
        return tuple(deck_without(self.gone, self.rules.deck_count))

    @property
    def against(self) -> Sentence:
        return describe(self.dealer_stands, self.hides)


def _dealer_can_finish(rules: scoring.Scoring, deck: tuple[int, ...], stands_on: int) -> bool:
    """Whether some hand stops the dealer and leaves the player a first card."""

    def pips(held: tuple[int, ...]) -> int:
        return sum(value * count for value, count in enumerate(held, 1))

    return pips(deck) - 10 > scoring.TARGET or any(
        scoring.stops(scoring.score(rules, pips(held), held[0], sum(held)), stands_on)
        for held in itertools.product(*(range(count + 1) for count in deck))
        if 0 < sum(held) < sum(deck)
    )
