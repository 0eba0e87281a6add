"""What to simulate, checked before anything is compiled or played."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from kaarttafel.cards.chance import SEEDS
from kaarttafel.core.own_bots import OwnBot, name_of
from kaarttafel.core.wire import passing
from kaarttafel.documents import whole
from kaarttafel.thirty_one import Rules, bots
from kaarttafel.thirty_one.best_play.solution import solved_for
from kaarttafel.thirty_one.bots.style import BETTINGS
from kaarttafel.thirty_one.exact_odds.dealer import STANDS_ON, check_stopping_point
from kaarttafel.words import BadInput, Series, quoted

LAST_CARDS = 10
# Each bot's class, and what it remembers.
BOTS: dict[str, tuple[type[bots.Steady], dict[str, Any]]] = {
    "steady": (bots.Steady, {}),
    "careful": (bots.Careful, {}),
    "best": (bots.Best, {}),
    "remembers": (bots.Remembers, {"memory": "all"}),
    "remembers_aces": (bots.Remembers, {"memory": "aces"}),
    "remembers_last": (bots.Remembers, {"memory": LAST_CARDS}),
}
MOST_HANDS = 100_000
# Hands in all: under an hour of one core for four bots that play best.
MOST_IN_ALL = 10**8
# Rough microseconds for one seat in one hand, which only decide how the work is cut up.
_COSTS = {"steady": 2, "careful": 8, "best": 8, "remembers": 40, "remembers_aces": 25, "remembers_last": 25}
_OWN_COST, _PIECE_COST = 2_000, 250_000

Bots = str | OwnBot | Sequence[str | OwnBot]


@dataclass(frozen=True)
class Player:
    """One of `BOTS`, or a function that a user wrote, which never leaves this process."""

    bot: str
    betting: str
    stands_on: int = STANDS_ON
    dealer_stands: int = STANDS_ON
    own: OwnBot | None = passing(None)

    def __post_init__(self) -> None:
        if self.bot not in BOTS:
            raise BadInput("evening.unknown_bot", typed=quoted(self.bot), known=Series(BOTS, "or"))
        if self.betting not in BETTINGS:
            raise BadInput("evening.unknown_betting", typed=quoted(self.betting), known=Series(BETTINGS, "or"))
        check_stopping_point(self.stands_on, "player")
        check_stopping_point(self.dealer_stands)

    @classmethod
    def of(cls, bot: str | OwnBot) -> Self:
        """The bots that play best choose their bets, and the others bet the least. A user's counts as `best`."""
        if callable(bot):
            return cls("best", "best", own=bot)
        return cls(bot, "lowest" if bot in ("steady", "careful") else "best")

    @property
    def name(self) -> str:
        return name_of(self.own) if self.own else self.bot

    def made(self, **more: Any) -> bots.Steady:
        """The built-in bot, with those of these arguments that its class takes."""
        kind, arguments = BOTS[self.bot]
        taken = {name: value for name, value in more.items() if name in kind.__dataclass_fields__}
        return kind(stands_on=self.stands_on, dealer_stands=self.dealer_stands, **arguments, **taken)


@dataclass(frozen=True)
class Side:
    """Evenings of so many `hands` under one set of rules. Evening k is match k of the seed in `Game.start`."""

    rules: Rules
    players: tuple[Player, ...]
    hands: int
    seed: int = 1

    def __post_init__(self) -> None:
        if len(self.players) != self.rules.players:
            raise BadInput("simulation.bots_per_player", bots=len(self.players), players=self.rules.players)
        object.__setattr__(self, "hands", whole("hands", self.hands, range(1, MOST_HANDS + 1)))
        object.__setattr__(self, "seed", whole("seed", self.seed, SEEDS))

    @classmethod
    def of(cls, rules: Rules, given: Bots, hands: int, seed: int) -> Self:
        """One bot for all seats, or one for each: as a list, or as names with commas."""
        seats: list[str | OwnBot] = []
        for bot in [given] if isinstance(given, str) or callable(given) else given:
            seats += [bot] if callable(bot) else re.findall(r"[^\s,;]+", str(bot).lower().replace("-", "_")) or [""]
        return cls(rules, tuple(map(Player.of, seats * rules.players if len(seats) == 1 else seats)), hands, seed)

    @property
    def has_own_bots(self) -> bool:
        return any(player.own for player in self.players)

    @property
    def all_play_alike(self) -> bool:
        """Every seat then expects to win nothing, since the first dealer is chosen by lot."""
        return len(set(self.players)) == 1 and not self.has_own_bots

    @property
    def solved_for(self) -> Rules | None:
        """The rules whose solution the bots need, if any. That for one deck serves for two as well."""
        built_in = (player for player in self.players if not player.own)
        is_needed = any(player.betting == "best" or player.bot not in ("steady", "careful") for player in built_in)
        return solved_for(self.rules.replace(decks=1)) if is_needed else None

    def pieces(self, evenings: int) -> list["Piece"]:
        evenings = whole("evenings", evenings, range(1, MOST_IN_ALL // max(self.hands, 100) + 1))
        cost = sum(_OWN_COST if player.own else _COSTS[player.bot] for player in self.players)
        size = max(1, _PIECE_COST // (self.hands * cost))
        return [Piece(self, first, min(size, evenings - first)) for first in range(0, evenings, size)]

    def provenance(self) -> dict[str, object]:
        """What to print beside a figure. The players, the bets and the shuffle are always named."""
        named = {name: getattr(self.rules, name) for name in ("players", "min_bet", "max_bet", "shuffle")}
        bots_used = ",".join(player.name for player in self.players)
        return {"rules": named | self.rules.settings(), "bots": bots_used, "hands": self.hands, "seed": self.seed}


@dataclass(frozen=True)
class Piece:
    side: Side
    first: int
    count: int
