"""One evening, as plain functions over integers. It gives a row of numbers for each hand."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from kaarttafel.cards import chance
from kaarttafel.cards.chance import Dice
from kaarttafel.inlining import not_inlined
from kaarttafel.thirty_one import rulebook, state
from kaarttafel.thirty_one.best_play.lookup import Rows
from kaarttafel.thirty_one.bots import lineup, steady, style
from kaarttafel.thirty_one.bots.style import Style, Work
from kaarttafel.thirty_one.shuffles import DEALER_STREAM
from kaarttafel.thirty_one.state import MAX_DECK, MAX_PLAYERS, CoreRules, TableState, zeros

# A hand's row has the dealer, and then these numbers for each seat. It stays 0 if the evening has ended before it.
DEALER, SEATS = 0, 1
PER_SEAT = 6
FIRST_CARD, CARDS, BET, SCORE, GAIN, CHIPS = range(PER_SEAT)


@dataclass(kw_only=True)
class Run:
    """`pack` holds all the cards, sorted. `losses` counts each seat's lost bets in a row, for a bot that doubles."""

    seed: int = 0
    pack: list[int] = zeros(MAX_DECK)
    pack_size: int = 0
    bettings: list[int] = zeros(MAX_PLAYERS)
    losses: list[int] = zeros(MAX_PLAYERS)
    shuffler: Dice = field(default_factory=Dice)
    table: TableState = field(default_factory=TableState)


def bot_seed(seed: int, evening: int, seat: int) -> int:
    """Each seat has its own dice, from a stream that no shuffle uses."""
    return chance.threefry(seed, evening, chance.WORD, seat)[0]


def losses_after(losses: int, gain: int, is_dealer: bool) -> int:
    return losses if is_dealer or not gain else losses + 1 if gain < 0 else 0


@not_inlined
def _shuffle(run: Run, table: TableState) -> None:
    for at in range(run.pack_size):
        table.deck[at] = run.pack[at]
    chance.begin_stream(run.shuffler, table.number)
    chance.shuffle(run.shuffler, table.deck, run.pack_size)


def _sit_down(rules: CoreRules, run: Run, evening: int, dice: Sequence[Dice]) -> None:
    table = run.table
    run.shuffler.seed, run.shuffler.match = run.seed, evening
    chance.begin_stream(run.shuffler, DEALER_STREAM)
    table.number, table.dealer, table.dealt = 1, chance.below(run.shuffler, rules.players), 0
    table.top, table.bottom, table.seen_from = 0, run.pack_size, run.pack_size
    for seat in range(rules.players):
        table.chips[seat], table.bought[seat], run.losses[seat] = rules.chips, 0, 0
        dice[seat].seed = bot_seed(run.seed, evening, seat)
        chance.begin_stream(dice[seat], chance.WORD)


def _play_hand(
    rules: CoreRules, run: Run, styles: Sequence[Style], dice: Sequence[Dice], rows: Rows, work: Work
) -> None:
    table = run.table
    rulebook.begin_hand(rules, table, None)
    while table.phase < state.SETTLED:
        seat = table.turn
        if table.phase != state.BETTING:
            move = lineup.move(rules, table, styles, rows, work, dice[seat])
        elif run.bettings[seat] == style.BEST_BET:
            move = steady.allowed_bet(rules, table, lineup.best_bet(rules, table, styles, rows, work, dice[seat]))
        else:
            wanted = steady.wanted_bet(rules, run.bettings[seat], rulebook.first_value(table, seat), run.losses[seat])
            move = steady.allowed_bet(rules, table, wanted)
        rulebook.play(rules, table, move, None)


def write_row(rules: CoreRules, table: TableState, row: Any) -> None:
    row[DEALER] = table.dealer
    for seat in range(rules.players):
        at = SEATS + seat * PER_SEAT
        row[at + FIRST_CARD] = rulebook.first_value(table, seat) if table.sizes[seat] and seat != table.dealer else 0
        row[at + CARDS], row[at + BET], row[at + SCORE] = table.sizes[seat], table.bets[seat], table.scores[seat]
        row[at + GAIN], row[at + CHIPS] = table.gains[seat], table.chips[seat]


def play_evening(
    rules: CoreRules,
    run: Run,
    evening: int,
    styles: Sequence[Style],
    dice: Sequence[Dice],
    rows: Rows,
    work: Work,
    hands: Any,
) -> None:
    table = run.table
    _sit_down(rules, run, evening, dice)
    for hand in range(len(hands)):
        if hand == 0 or rules.shuffles_every_hand:
            _shuffle(run, table)
        _play_hand(rules, run, styles, dice, rows, work)
        write_row(rules, table, hands[hand])
        if table.phase == state.OVER:
            return
        for seat in range(rules.players):
            run.losses[seat] = losses_after(run.losses[seat], table.gains[seat], seat == table.dealer)
            if steady.buys_in(rules, table.chips[seat]):
                rulebook.buy_in(table, seat, rules.chips, None)
        rulebook.clear_table(rules, table, None)
