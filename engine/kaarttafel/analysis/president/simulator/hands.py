"""A match that notes everyone's cards instead of counting. Like `matches`, it runs at both speeds."""

from kaarttafel.analysis.president.simulator import matches
from kaarttafel.analysis.president.simulator.counting import Counts
from kaarttafel.inlining import not_inlined
from kaarttafel.president.bots.lineup import Search, Sense
from kaarttafel.president.rulebook import dealing
from kaarttafel.president.rulebook.state import CoreRules, TableState

# A row has a player's place in one round, and two hands of three numbers: `held`, `twins` and `jokers`.
DEALT, AFTER_EXCHANGE, ROW = 1, 4, 7


@not_inlined
def note_match(
    rules: CoreRules,
    run: matches.Run,
    number: int,
    counts: Counts,
    rows: list[int],
    sense: Sense,
    search: Search | None,
    own_bots: matches.OwnBots | None,
) -> None:
    table = run.table
    dealing.begin_match(rules, table, run.seed, number)
    for _ in range(run.rounds):
        first = table.round * rules.players * ROW
        # A deal has a stream of its own, so `open_round` deals the same cards again.
        dealing.deal(rules, table, run.deck)
        note_hands(rules, table, rows, first + DEALT)
        matches.open_round(rules, run, counts, sense, search, own_bots)
        note_hands(rules, table, rows, first + AFTER_EXCHANGE)
        matches.play_round(rules, run, counts, sense, search, own_bots)
        if run.stopped:
            return
        for seat in range(rules.players):
            rows[first + table.player_at[seat] * ROW] = table.place[seat]
        dealing.close_round(rules, table)


@not_inlined
def note_hands(rules: CoreRules, table: TableState, rows: list[int], first: int) -> None:
    for seat in range(rules.players):
        at = first + table.player_at[seat] * ROW
        rows[at], rows[at + 1], rows[at + 2] = table.held[seat], table.twins[seat], table.jokers[seat]
