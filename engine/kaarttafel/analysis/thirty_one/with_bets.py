"""The bet as a move: what a player wins who bets the most on the good first cards, and the least on the others."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count, takewhile
from typing import Self

from kaarttafel.analysis.thirty_one.best_play.cases import Bracket
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.exact_odds.verdict import kind_text
from kaarttafel.words import Sentence, Series, number, say

BET_OPTIONS = ("min_bet", "max_bet")
# Limits in whole chips count as even when neither side wins this much per chip bet.
EVEN_ENOUGH = 0.001
_POSSIBLE_BETS = Rules.options()["max_bet"].values


@dataclass(frozen=True)
class CardValue(Bracket):
    """The bounds on a first card's value, which are equal if it is exact, and the card's chance."""

    chance: float


@dataclass(frozen=True)
class WithBets:
    """With the best `bets` from `min_bet` to `max_bet`, the player wins between `low` and `high` chips per hand."""

    min_bet: int
    max_bet: int
    bets: Mapping[str, int]
    """By first card: the most where the player is surely ahead, and else the least."""
    low: float
    high: float
    per_chip_bet: float
    even_ratio: float | None
    """The highest bet over the lowest at which neither side is ahead. None if one side is ahead at any limits."""
    even_limits: tuple[int, int] | None
    """The smallest lowest and highest bet in whole chips that come within `EVEN_ENOUGH` of that."""

    @classmethod
    def of(cls, cards: Mapping[str, CardValue], rules: Rules) -> Self:
        """The dealer sees the first card too, so the bet tells nothing, and only multiplies the card's value."""
        least, most = rules.min_bet, rules.max_bet
        bets = {kind: most if card.low > 0 else least for kind, card in cards.items()}
        low = sum(card.chance * card.low * bets[kind] for kind, card in cards.items())
        # Not with `bets`: on a card whose bounds lie either side of 0, the highest bet might do better than ours.
        high = sum(card.chance * max(least * card.high, most * card.high) for card in cards.values())
        per_chip = _per_chip_bet(cards, least, most)
        ratio = _even_ratio(cards)
        return cls(least, most, bets, low, high, per_chip, ratio, _even_limits(cards, ratio) if ratio else None)

    @property
    def per_hand(self) -> float:
        return (self.low + self.high) / 2

    def limits(self) -> Sentence:
        return limits_words(self.min_bet, self.max_bet)

    def outcome(self, lang: str) -> Sentence:
        """Who wins how much, to follow an opening clause. No side is named unless both bounds agree on it."""
        ahead = "player" if self.low > 0 else "dealer" if self.high < 0 else "neither"
        amount = 100 * abs(self.per_hand)
        return Sentence(f"with_bets.ahead.{ahead}", chips=number(amount, lang, 1 if amount >= 0.1 else 2))

    def advice(self, lang: str) -> str:
        """How to bet, and what that gives per chip. Empty if there is no choice."""
        if self.min_bet == self.max_bet:
            return ""
        good = [kind_text(kind, lang) for kind, bet in self.bets.items() if bet == self.max_bet]
        key = "none" if not good else "all" if len(good) == len(self.bets) else "some"
        cards, value = Series(good, "or"), number(100 * self.per_chip_bet, lang, 1, signed=True)
        return say(f"with_bets.advice.{key}", lang, low=self.min_bet, high=self.max_bet, cards=cards, value=value)

    def evenness(self, lang: str) -> str:
        """Which limits make the game even."""
        if self.even_ratio is None:
            return say(f"with_bets.never_even.{'player' if self.per_hand > 0 else 'dealer'}", lang)
        said = say("with_bets.even", lang, ratio=number(self.even_ratio, lang, 2))
        if self.even_limits is None:
            return said
        (low, high), within = self.even_limits, number(100 * EVEN_ENOUGH, lang, 1)
        return f"{said} {say('with_bets.in_whole_chips', lang, low=low, high=high, within=within)}"


def limits_words(least: int, most: int) -> Sentence:
    """`bets of 1 to 5`."""
    return Sentence(f"with_bets.limits.{'fixed' if least == most else 'free'}", low=least, high=most)


def _per_chip_bet(cards: Mapping[str, CardValue], least: int, most: int) -> float:
    stakes = [(card.chance * (most if card.low > 0 else least), card.middle) for card in cards.values()]
    return sum(stake * value for stake, value in stakes) / sum(stake for stake, _ in stakes)


def _even_ratio(cards: Mapping[str, CardValue]) -> float | None:
    gains = sum(card.chance * card.middle for card in cards.values() if card.low > 0)
    losses = -sum(card.chance * card.middle for card in cards.values() if card.low <= 0)
    return losses / gains if 0 < gains <= losses else None


def _even_limits(cards: Mapping[str, CardValue], ratio: float) -> tuple[int, int] | None:
    nearest = ((least, round(least * ratio)) for least in count(1))
    allowed = takewhile(lambda limits: limits[1] in _POSSIBLE_BETS, nearest)
    return next((limits for limits in allowed if abs(_per_chip_bet(cards, *limits)) < EVEN_ENOUGH), None)
