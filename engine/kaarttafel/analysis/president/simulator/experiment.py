"""What to simulate, checked before anything is compiled or played."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from kaarttafel.cards.chance import SEEDS
from kaarttafel.core.jobs import cores
from kaarttafel.core.own_bots import OwnBot, name_of
from kaarttafel.core.wire import passing
from kaarttafel.documents import whole
from kaarttafel.president import Rules
from kaarttafel.president.bots.habits import HABITS
from kaarttafel.president.bots.lineup import BOTS
from kaarttafel.president.bots.searcher import PLAYOUTS
from kaarttafel.president.rulebook import dealing
from kaarttafel.words import Amount, BadInput, Series, quoted

# One `careful` among `lowest` bots, at a table of any size.
MIXED = "mixed"
# Stands for any bot that a user wrote.
OWN = "own"
# How many matches it plays, unless told otherwise.
OWN_MATCHES = 100
# A match has no more streams of chance than this many rounds take.
MAX_ROUNDS = 1_000_000
MAX_THREADS = 256
# Rounds in all, by the slowest bot at the table: between an hour and a day of one core.
MOST_ROUNDS = {"lowest": 10**9, "random": 10**8, "careful": 10**8, "searcher": 50_000, OWN: 10**7}
# Rough figures, which only decide how the work is cut up.
SECONDS_PER_MOVE = {"lowest": 5e-8, "random": 5e-7, "careful": 4e-7, "searcher": 2e-2, OWN: 3e-4}


Bots = str | OwnBot | Sequence[str | OwnBot]


def thread_count(threads: int | None) -> int:
    return min(cores(), MAX_THREADS) if threads is None else whole("threads", threads, range(1, MAX_THREADS + 1))


def read_bots(typed: str | Sequence[str]) -> str:
    """`mixed`, one bot's name, or names joined by commas."""
    names = re.findall(r"[^\s,;]+", (typed if isinstance(typed, str) else ",".join(typed)).lower()) or [""]
    if names != [MIXED]:
        for name in names:
            if name not in BOTS:
                raise BadInput("president.unknown_bot", typed=quoted(name), bots=Series(BOTS, "or"))
    return ",".join(names)


@dataclass(frozen=True)
class Experiment:
    """Matches under one set of rules, or under two on the same deals. They are numbered from `first`.

    `randomised` may name the `lead` and the `seats`, which are then drawn anew for each round. `only` names the
    measures to keep, each with all its parts. `playouts` is the budget of `searcher`. `habits` has for each side the
    habit that player 0 takes. `own` has the functions among the bots, by player, and `own_habits` those among the
    habits, by side; they never leave this process.
    """

    sides: tuple[Rules, ...]
    bots: str
    matches: int
    rounds: int
    seed: int = 1
    first: int = 0
    randomised: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    playouts: int = PLAYOUTS
    habits: tuple[str, ...] = ()
    own: Mapping[int, OwnBot] | None = passing(None)
    own_habits: Mapping[int, OwnBot] | None = passing(None)

    def __post_init__(self) -> None:
        object.__setattr__(self, "bots", self.bots if self.own else read_bots(self.bots))
        for habit in set(self.habits) - set(HABITS):
            raise BadInput("habits.unknown", typed=quoted(habit), habits=Series(HABITS[1:], "or"))
        if self.own and any(self.habits):
            raise BadInput("own_bots.named_habit")
        for rules in self.sides:
            if len(self.lineup(rules)) != rules.players:
                raise BadInput("simulation.bots_per_player", bots=len(self.lineup(rules)), players=rules.players)
        for key, allowed in (
            ("rounds", range(1, MAX_ROUNDS + 1)),
            ("matches", range(1, max(MOST_ROUNDS.values()) + 1)),
            ("seed", SEEDS),
        ):
            object.__setattr__(self, key, whole(key, getattr(self, key), allowed))
        whole("first", self.first, range(SEEDS.stop - self.matches + 1))
        self.check_size()

    @classmethod
    def usual(
        cls,
        sides: Sequence[Rules],
        bots: Bots,
        matches: int | None,
        rounds: int | None,
        seed: int,
        only: tuple[str, ...] = (),
    ) -> Self:
        """Without a size, one that takes seconds; with `searcher`, minutes."""
        given = [bots] if isinstance(bots, str) or callable(bots) else list(bots)
        own = {player: bot for player, bot in enumerate(given) if callable(bot)}
        named = [str(bot) for bot in given if not callable(bot)]
        if own and (MIXED in named or any("," in read_bots(name) for name in named)):
            raise BadInput("simulation.one_name_each")
        names = ",".join(OWN if callable(bot) else read_bots(str(bot)) for bot in given)
        usual_matches, usual_rounds = (20, 5) if "searcher" in names else (OWN_MATCHES, 10) if own else (2000, 50)
        matches, rounds = usual_matches if matches is None else matches, usual_rounds if rounds is None else rounds
        return cls(tuple(sides), names, matches, rounds, seed, only=only, own=own)

    def check_size(self, repeats: int = 1, allowance: int = 1) -> None:
        slowest = min(self.lineup(self.sides[0]) + [OWN] * bool(self.own_habits), key=MOST_ROUNDS.__getitem__)
        asked, limit = self.matches * self.rounds * len(self.sides) * repeats, MOST_ROUNDS[slowest] * allowance
        if asked > limit:
            raise BadInput("simulation.too_large", asked=Amount(asked), limit=Amount(limit), bot=slowest)

    def lineup(self, rules: Rules) -> list[str]:
        """The bot of each player."""
        if self.bots == MIXED:
            return ["careful"] + ["lowest"] * (rules.players - 1)
        return self.bots.split(",") if "," in self.bots else [self.bots] * rules.players

    def habit(self, side: int) -> str:
        return self.habits[side] if self.habits else ""

    @property
    def has_functions(self) -> bool:
        return bool(self.own or self.own_habits)

    def is_interpreted(self, side: int) -> bool:
        """A user's function then needs no compiling, unless it is compared with a built-in habit."""
        return self.has_functions and not self.habit(side)

    def matches_in(self, seconds: float) -> int:
        """About how many matches one core plays in this time; at least one."""
        per_round = 0.0
        for rules in self.sides:
            per_move = sum(SECONDS_PER_MOVE[bot] for bot in self.lineup(rules)) / rules.players
            per_move += SECONDS_PER_MOVE[OWN] * bool(self.own_habits)
            per_round += per_move * dealing.cards_dealt(rules.core) * (0.6 + rules.players / 6)
        return max(1, int(seconds / (per_round * self.rounds)))

    def pieces(self, size: int, skip: int = 0) -> Iterator[Self]:
        end = self.first + self.matches
        firsts = range(self.first + skip, end, size)
        return (replace(self, first=first, matches=min(size, end - first)) for first in firsts)

    def provenance(self) -> dict[str, object]:
        """The rules, bots, size and seed, to print beside a figure."""
        settings = [{"players": rules.players, **rules.settings()} for rules in self.sides]
        rules = dict(zip("ab", settings, strict=True)) if len(settings) == 2 else settings[0]
        own = self.own or {}
        bots = ",".join(name_of(own[at]) if at in own else name for at, name in enumerate(self.bots.split(",")))
        functions = {side: name_of(habit) for side, habit in (self.own_habits or {}).items()}
        taken = {"ab"[side]: functions.get(side, habit) for side, habit in enumerate(self.habits)}
        habits = {"habits": taken} if taken else {}
        return {
            "rules": rules,
            "bots": bots,
            **habits,
            "matches": self.matches,
            "rounds": self.rounds,
            "seed": self.seed,
        }
