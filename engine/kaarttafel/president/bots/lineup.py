"""The entry points to all bots, for the table and the simulator. Like the rulebook, they run at both speeds.

`search` is None when no `searcher` is at the table. Numba then drops those branches, and does not compile that bot.
"""

from dataclasses import dataclass

from kaarttafel.president.bots import (
    card_counting,
    careful,
    exact_ending,
    forced_wins,
    habits,
    hand_plan,
    inference,
    memory,
    play_list,
    play_value,
    sampling,
    searcher,
    simple,
)
from kaarttafel.president.bots.searcher import Search
from kaarttafel.president.rulebook import dealing
from kaarttafel.president.rulebook.state import NOBODY, CoreRules, Play, TableState

__all__ = ["BOTS", "MODULES", "Search", "Sense"]

# From weak to strong.
BOTS = ("random", "lowest", "careful", "searcher")
RANDOM, LOWEST, CAREFUL, SEARCHER = range(len(BOTS))
# The modules that the simulator compiles, besides the rulebook and this one.
MODULES = (
    simple,
    card_counting,
    hand_plan,
    play_value,
    careful,
    habits,
    inference,
    memory,
    sampling,
    play_list,
    exact_ending,
    forced_wins,
    searcher,
)


@dataclass(kw_only=True, slots=True)
class Sense:
    """The state of a habit: the number of player 0's `habit`, and the card that this player last `returned`."""

    habit: int = 0
    returned: int = 0


def choose_play(bot: int, rules: CoreRules, table: TableState, sense: Sense, search: Search | None) -> Play:
    """The move of the seat whose turn it is. A bot always calls its last card."""
    habit = sense.habit if table.player_at[table.turn] == 0 and table.interrupted == NOBODY else 0
    if search is not None and bot == SEARCHER:
        return searcher.searcher_play(rules, table, search, habit)
    if bot == CAREFUL:
        usual = careful.careful_play(rules, table)
        return habits.careful_play(habit, rules, table, usual) if habit else usual
    usual = simple.random_play(rules, table) if bot == RANDOM else simple.lowest_play(rules, table)
    return habits.weakest_play(habit, rules, table, usual) if habit else usual


def choose_return(
    bot: int, rules: CoreRules, table: TableState, pair: int, left: int, sense: Sense, search: Search | None
) -> int:
    """The next card that the upper seat of a pair returns, when it still owes `left`."""
    seat = dealing.upper_seat(table, pair)
    # In a blind exchange there is no position yet to play out.
    bot = min(bot, CAREFUL) if rules.blind_exchange else bot
    if not rules.return_lowest:
        if sense.habit and table.player_at[seat] == 0:
            last = sense.returned if left < dealing.exchange_size(rules, pair) else -1
            sense.returned = habits.card_to_return(sense.habit, rules, table, seat, left, last)
            if sense.returned >= 0:
                return sense.returned
        if bot == CAREFUL:
            return careful.careful_return(rules, table, seat)
        if search is not None and bot == SEARCHER:
            return searcher.searcher_return(rules, table, search, seat)
    return dealing.lowest_card(rules, table, seat)


def note_deal(rules: CoreRules, table: TableState, search: Search | None) -> None:
    """A round has been dealt."""
    if search is not None:
        memory.forget(rules, table, search.memory)


def note_gift(rules: CoreRules, giver: int, taker: int, card: int, search: Search | None) -> None:
    """A card has changed hands in the exchange."""
    if search is not None:
        memory.remember_gift(rules, search.memory, giver, taker, card)


def note_choice(rules: CoreRules, table: TableState, seat: int, play: Play, search: Search | None) -> None:
    """A move is about to be made."""
    if search is not None:
        inference.note_move(rules, table, search.memory.penalties, seat, play)


def note_move(seat: int, play: Play, effects: int, search: Search | None) -> None:
    """A move has been made."""
    if search is not None:
        memory.remember_move(search.memory, seat, play, effects)
