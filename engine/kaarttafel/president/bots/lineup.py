"""Where a bot plugs in, for the table and the simulator alike. Like the rulebook, this runs interpreted and compiled.

A bot's memory is None while no such bot sits at the table. Numba then drops that branch, and never compiles the bot.
"""

from dataclasses import dataclass

from kaarttafel.president.bots import simple
from kaarttafel.president.rulebook import dealing
from kaarttafel.president.rulebook.listing import Listing
from kaarttafel.president.rulebook.state import CoreRules, Play, Table

# From weak to strong.
BOTS = ("random", "lowest", "careful", "searcher")
RANDOM, LOWEST, CAREFUL, SEARCHER = range(len(BOTS))
# The modules that the simulator compiles, besides the rulebook and this one.
MODULES = (simple,)


@dataclass(kw_only=True, slots=True)
class Plan:
    """What `careful` thinks on."""

    unused: int = 0


@dataclass(kw_only=True, slots=True)
class Search:
    """What `searcher` thinks on."""

    unused: int = 0


def memories(strongest: int) -> tuple[Plan | None, Search | None]:
    """The memory that a table needs, given its strongest bot."""
    return Plan() if strongest >= CAREFUL else None, Search() if strongest >= SEARCHER else None


def choose_play(
    bot: int, rules: CoreRules, table: Table, listing: Listing, plan: Plan | None, search: Search | None
) -> Play:
    """The move of the seat whose turn it is. A bot always calls its last card."""
    if bot == RANDOM:
        return simple.random_play(rules, table, listing)
    return simple.lowest_play(rules, table)


def choose_return(
    bot: int, rules: CoreRules, table: Table, pair: int, left: int, plan: Plan | None, search: Search | None
) -> int:
    """The next card that the upper seat of a pair returns, when it still owes `left`."""
    return dealing.lowest_card(rules, table, dealing.upper_seat(table, pair))


def note_deal(rules: CoreRules, table: Table, search: Search | None) -> None:
    """A round has been dealt."""


def note_gift(rules: CoreRules, giver: int, taker: int, card: int, search: Search | None) -> None:
    """A card has changed hands in the exchange."""


def note_move(seat: int, play: Play, effects: int, search: Search | None) -> None:
    """A move has been made."""
