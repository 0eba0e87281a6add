"""A match between bots, as plain functions that `compiled` hands to Numba."""

from dataclasses import dataclass, field
from typing import Protocol

from kaarttafel.analysis.president.simulator import counting
from kaarttafel.analysis.president.simulator.counting import Counts, Past
from kaarttafel.cards.chance import below, shuffle
from kaarttafel.inlining import not_inlined
from kaarttafel.president.bots import lineup
from kaarttafel.president.bots.lineup import Search, Sense
from kaarttafel.president.rulebook import dealing, tricks
from kaarttafel.president.rulebook.state import MAX_PLAYERS, NOBODY, CoreRules, Play, TableState, integers


class OwnBots(Protocol):
    """Chooses all seats' moves when users' bots play. Compiled code passes None, so Numba drops those branches."""

    def note_deal(self, table: TableState) -> None: ...

    def choose_return(self, bot: int, table: TableState, pair: int, left: int) -> int: ...

    def choose_play(self, bot: int, table: TableState) -> Play: ...

    def note_choice(self, table: TableState, seat: int, play: Play) -> None: ...

    def note_move(self, table: TableState, seat: int, play: Play, effects: int) -> None: ...


@dataclass(kw_only=True, slots=True)
class Run:
    """What to play, and scratch space for playing it."""

    seed: int = 0
    rounds: int = 0
    bots: list[int] = integers(MAX_PLAYERS)
    unequal_bots: int = 0
    # These are not house rules: they randomise one cause of the president's advantage, to measure the others.
    random_lead: int = 0
    random_seats: int = 0

    # Set by another thread, to cancel the run.
    stopped: int = 0

    table: TableState = field(default_factory=TableState)
    past: Past = field(default_factory=Past)
    deck: list[int] = integers(dealing.DECK_ROOM)
    by_place: list[int] = integers(MAX_PLAYERS)
    returned: list[int] = integers(MAX_PLAYERS)


@not_inlined
def play_match(
    rules: CoreRules,
    run: Run,
    number: int,
    counts: Counts,
    places: list[int],
    sense: Sense,
    search: Search | None,
    own_bots: OwnBots | None,
) -> None:
    """Unless `places` is empty, it gets each player's place in each round."""
    table = run.table
    dealing.begin_match(rules, table, run.seed, number)
    for _ in range(run.rounds):
        leader = open_round(rules, run, counts, sense, search, own_bots)
        play_round(rules, run, counts, sense, search, own_bots)
        if run.stopped:
            return
        counting.count_round(rules, table, leader, run.past, counts)
        for player in range(rules.players if len(places) else 0):
            places[table.round * rules.players + player] = run.past.place[player]
        if run.unequal_bots:
            counting.count_skill(rules, run.bots, run.past, counts)
        dealing.close_round(rules, table)


@not_inlined
def open_round(
    rules: CoreRules, run: Run, counts: Counts, sense: Sense, search: Search | None, own_bots: OwnBots | None
) -> int:
    """Deal and exchange. Gives the seat that leads."""
    table = run.table
    dealing.deal(rules, table, run.deck)
    if table.round and run.random_seats:
        shuffle_seats(rules, run)
    is_drawn = table.round != 0 and run.random_lead != 0
    leader = below(table, rules.players) if is_drawn else dealing.first_leader(rules, table)
    tricks.begin_play(rules, table, leader)
    dealing.demand_opening(rules, table, rules.opening_card)
    lineup.note_deal(rules, table, search)
    if own_bots is not None:
        own_bots.note_deal(table)
    if table.round:
        counting.count_high_cards(rules, table, counts.high_cards_dealt)
        if not dealing.is_uprising(rules, table):
            exchange(rules, run, sense, search, own_bots)
        elif dealing.exchanges(rules):
            counts.uses[counting.UPRISING] += 1
        counting.count_high_cards(rules, table, counts.high_cards_kept)
    return leader


@not_inlined
def shuffle_seats(rules: CoreRules, run: Run) -> None:
    """Everyone takes their title to a random seat, and picks up the hand that was dealt there."""
    table = run.table
    for place in range(rules.players):
        run.by_place[place] = table.player_at[table.ranking[place]]
    shuffle(table, table.ranking, rules.players)
    for place in range(rules.players):
        table.player_at[table.ranking[place]] = run.by_place[place]
    table.president = table.ranking[0]


@not_inlined
def exchange(rules: CoreRules, run: Run, sense: Sense, search: Search | None, own_bots: OwnBots | None) -> None:
    table = run.table
    for pair in range(0 if rules.blind_exchange else dealing.PAIRS):
        give_highest(rules, table, pair, search)
    for pair in range(dealing.PAIRS):
        upper, size = dealing.upper_seat(table, pair), dealing.exchange_size(rules, pair)
        for at in range(size):
            bot = run.bots[table.player_at[upper]]
            if own_bots is None:
                card = lineup.choose_return(bot, rules, table, pair, size - at, sense, search)
            else:
                card = own_bots.choose_return(bot, table, pair, size - at)
            dealing.remove_card(table, upper, card)
            run.returned[at] = card
            if not rules.blind_exchange:
                give_back(rules, table, pair, card, search)
        if rules.blind_exchange:
            give_highest(rules, table, pair, search)
            for at in range(size):
                give_back(rules, table, pair, run.returned[at], search)


@not_inlined
def give_highest(rules: CoreRules, table: TableState, pair: int, search: Search | None) -> None:
    for _ in range(dealing.exchange_size(rules, pair)):
        card = dealing.hand_over_highest(rules, table, pair)
        lineup.note_gift(rules, dealing.lower_seat(rules, table, pair), dealing.upper_seat(table, pair), card, search)


@not_inlined
def give_back(rules: CoreRules, table: TableState, pair: int, card: int, search: Search | None) -> None:
    dealing.add_card(table, dealing.lower_seat(rules, table, pair), card)
    lineup.note_gift(rules, dealing.upper_seat(table, pair), dealing.lower_seat(rules, table, pair), card, search)


@not_inlined
def play_round(
    rules: CoreRules, run: Run, counts: Counts, sense: Sense, search: Search | None, own_bots: OwnBots | None
) -> None:
    table = run.table
    while table.playing and not run.stopped:
        tricks.offer_jump(rules, table)
        seat = table.turn
        bot = run.bots[table.player_at[seat]]
        if own_bots is None:
            play = lineup.choose_play(bot, rules, table, sense, search)
        else:
            play = own_bots.choose_play(bot, table)
        if play.size == 0 and table.interrupted != NOBODY:
            tricks.make_move(rules, table, play, True)
            continue
        counts.choices += counting.had_choice(rules, table, play)
        counts.moves_watched += rules.players - table.playing.bit_count()
        if play.size:
            counting.count_play(rules, table, play, counts)
        lineup.note_choice(rules, table, seat, play, search)
        if own_bots is not None:
            own_bots.note_choice(table, seat, play)
        effects = tricks.make_move(rules, table, play, True)
        if own_bots is not None:
            own_bots.note_move(table, seat, play, effects)
        lineup.note_move(seat, play, effects, search)
        counting.count_effects(effects, counts)
