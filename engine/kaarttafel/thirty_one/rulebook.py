"""The course of a hand of 31: who moves, what a move does, and how bets are settled.

These are plain functions over integers, which a table runs as they are, and a simulation compiles. They change a
`TableState` in place and assume that the move is legal; `legality` checks that.
"""

from kaarttafel.inlining import not_inlined
from kaarttafel.thirty_one import scoring, state
from kaarttafel.thirty_one.state import MAX_HAND, NO_CARD, VALUE_BITS, CoreRules, Log, TableState

HANDS_IN_A_ROW = 2


def _note(log: Log, event: int, seat: int, detail: int) -> None:
    if log is not None:
        log.append((event, seat, detail))


def next_seat(rules: CoreRules, seat: int) -> int:
    return seat + 1 if seat + 1 < rules.players else 0


def seat_at(rules: CoreRules, dealer: int, place: int) -> int:
    """The seat that has this place in the playing order, from 1."""
    return dealer + place if dealer + place < rules.players else dealer + place - rules.players


def value_at(table: TableState, seat: int, index: int) -> int:
    return table.cards[seat * MAX_HAND + index] & VALUE_BITS


def first_value(table: TableState, seat: int) -> int:
    return value_at(table, seat, 0)


def cards_left(table: TableState) -> int:
    return table.bottom - table.top


@not_inlined
def begin_hand(rules: CoreRules, table: TableState, log: Log) -> None:
    """Deal one card to each player who has chips, and ask for the first bet. The deck starts at index 0."""
    table.phase, table.turn, table.passing = state.BETTING, table.dealer, state.STAYS
    table.hidden, table.is_sorted, table.spent_from = NO_CARD, False, table.bottom
    for seat in range(rules.players):
        table.sizes[seat] = table.scores[seat] = table.bets[seat] = table.gains[seat] = 0
    _note(log, state.HAND_BEGAN, table.dealer, table.number == 1 or rules.shuffles_every_hand != 0)
    for place in range(1, rules.players):
        seat = seat_at(rules, table.dealer, place)
        if table.chips[seat]:
            _take_card(rules, table, seat)
            _note(log, state.DEALT, seat, 0)
    table.dealer_from = table.top
    _ask_next_bet(rules, table, log)


def _take_card(rules: CoreRules, table: TableState, seat: int) -> None:
    size = table.sizes[seat] + 1
    table.cards[seat * MAX_HAND + size - 1] = table.deck[table.top]
    table.top += 1
    pips = aces = 0
    for index in range(size):
        value = value_at(table, seat, index)
        pips += value
        aces += value == 1
    table.sizes[seat], table.scores[seat] = size, scoring.score(rules.scoring, pips, aces, size)


@not_inlined
def play(rules: CoreRules, table: TableState, move: int, log: Log) -> None:
    """Make the move of the seat in turn."""
    if table.phase == state.BETTING:
        _bet(rules, table, move, log)
    elif table.phase == state.DEALING:
        _dealer_moves(rules, table, move, log)
    else:
        _player_moves(rules, table, move, log)
    if table.phase == state.SETTLED:
        _end_hand(rules, table, log)


def dealer_can_pay(rules: CoreRules, table: TableState) -> int:
    """What the dealer holds beyond the bets made so far."""
    chips = table.chips[table.dealer]
    for seat in range(rules.players):
        chips -= table.bets[seat]
    return chips


def bet_limits(rules: CoreRules, table: TableState) -> tuple[int, int]:
    """The lowest and the highest bet that the player in turn may make."""
    most = min(rules.max_bet, table.chips[table.turn], dealer_can_pay(rules, table))
    return min(rules.min_bet, most), most


def _bet(rules: CoreRules, table: TableState, chips: int, log: Log) -> None:
    seat = table.turn
    capped = chips == dealer_can_pay(rules, table) < min(rules.max_bet, table.chips[seat])
    table.bets[seat] = chips
    _note(log, state.BET, seat, capped)
    _ask_next_bet(rules, table, log)


def _ask_next_bet(rules: CoreRules, table: TableState, log: Log) -> None:
    table.turn = next_seat(rules, table.turn)
    while table.turn != table.dealer:
        if table.sizes[table.turn]:
            if dealer_can_pay(rules, table):
                return
            _note(log, state.SAT_OUT, table.turn, 0)
        table.turn = next_seat(rules, table.turn)
    table.phase = state.DEALING


def _dealer_moves(rules: CoreRules, table: TableState, move: int, log: Log) -> None:
    dealer = table.dealer
    if move == state.DRAW:
        _take_card(rules, table, dealer)
        _note(log, state.DEALER_DREW, dealer, 0)
        if not scoring.ends_hand(table.scores[dealer]):
            return
    if move >= state.SORTED:
        _sort(table, move - state.SORTED)
    elif move >= 0:
        table.hidden = move
    _note(log, state.DEALER_SHOWED if table.hidden == NO_CARD else state.DEALER_HID, dealer, 0)
    if scoring.ends_hand(table.scores[dealer]):
        _settle_open_bets(rules, table, log)
    else:
        _ask_next_player(rules, table, log)


def _sort(table: TableState, hidden: int) -> None:
    """The hidden card goes first and the others from low to high, which conceals the drawing order."""
    cards, first = table.cards, table.dealer * MAX_HAND
    cards[first], cards[first + hidden] = cards[first + hidden], cards[first]
    for last in range(first + 2, first + table.sizes[table.dealer]):
        at, card = last, cards[last]
        while at > first + 1 and (cards[at - 1] & VALUE_BITS, cards[at - 1]) > (card & VALUE_BITS, card):
            cards[at] = cards[at - 1]
            at -= 1
        cards[at] = card
    table.hidden, table.is_sorted = 0, True


def _player_moves(rules: CoreRules, table: TableState, move: int, log: Log) -> None:
    seat = table.turn
    if move == state.DRAW and cards_left(table):
        _take_card(rules, table, seat)
        _note(log, state.DREW, seat, 0)
        if not scoring.ends_hand(table.scores[seat]):
            return
        is_bust = table.scores[seat] == scoring.BUST
        _settle(table, seat, state.OWN_BUST if is_bust else state.OWN_THIRTY_ONE, not is_bust, log)
        if is_bust:
            _put_under(table, seat)
    else:
        if move == state.DRAW:
            _note(log, state.DECK_EMPTY, seat, 0)
        _note(log, state.STOOD, seat, 0)
    _ask_next_player(rules, table, log)


def _ask_next_player(rules: CoreRules, table: TableState, log: Log) -> None:
    table.phase, table.turn = state.PLAYING, next_seat(rules, table.turn)
    while table.turn != table.dealer:
        if table.bets[table.turn]:
            return
        table.turn = next_seat(rules, table.turn)
    if table.hidden != NO_CARD:
        _note(log, state.TURNED, table.dealer, table.hidden)
        table.hidden = NO_CARD
    _settle_open_bets(rules, table, log)


@not_inlined
def _settle_open_bets(rules: CoreRules, table: TableState, log: Log) -> None:
    against = table.scores[table.dealer]
    for place in range(1, rules.players):
        seat = seat_at(rules, table.dealer, place)
        if table.bets[seat] and not table.gains[seat]:
            score = table.scores[seat]
            won = scoring.beats(score, against)
            if scoring.ends_hand(against):
                cause = state.DEALER_BUST if won else state.DEALER_THIRTY_ONE
            else:
                cause = state.HIGHER if won else state.EQUAL if score == against else state.LOWER
            _settle(table, seat, cause, won, log)
    table.phase = state.SETTLED


def _settle(table: TableState, seat: int, cause: int, won: bool, log: Log) -> None:
    gain = table.bets[seat] if won else -table.bets[seat]
    table.chips[seat] += gain
    table.chips[table.dealer] -= gain
    table.gains[seat] = gain
    table.gains[table.dealer] -= gain
    _note(log, state.BET_SETTLED, seat, cause)


def _put_under(table: TableState, seat: int) -> None:
    for index in range(table.sizes[seat]):
        table.deck[table.bottom + index] = table.cards[seat * MAX_HAND + index]
    table.bottom += table.sizes[seat]


def _end_hand(rules: CoreRules, table: TableState, log: Log) -> None:
    dealer = table.dealer
    for place in range(1, rules.players):
        seat = seat_at(rules, dealer, place)
        if table.scores[seat] != scoring.BUST:
            _put_under(table, seat)
    _put_under(table, dealer)
    if table.scores[dealer] == scoring.BUST:
        table.passing = state.AFTER_BUST
    elif rules.passes_after_two and table.dealt + 1 >= HANDS_IN_A_ROW:
        table.passing = state.AFTER_TWO_HANDS
    for seat in range(rules.players):
        if table.sizes[seat] and not table.chips[seat]:
            _note(log, state.RAN_OUT, seat, 0)
    # Where chips can be bought, the others get the chance to do so before the game ends.
    if one_holds_all(rules, table) and not rules.buy_in:
        end_game(rules, table, log)


def one_holds_all(rules: CoreRules, table: TableState) -> bool:
    holders = 0
    for seat in range(rules.players):
        holders += table.chips[seat] > 0
    return holders == 1


def buy_in(table: TableState, seat: int, chips: int, log: Log) -> None:
    table.chips[seat] += chips
    table.bought[seat] += chips
    _note(log, state.BOUGHT_IN, seat, chips)


def end_game(rules: CoreRules, table: TableState, log: Log) -> None:
    table.phase, richest = state.OVER, 0
    for seat in range(rules.players):
        if table.chips[seat] > table.chips[richest]:
            richest = seat
    _note(log, state.GAME_ENDED, richest, not one_holds_all(rules, table))


def clear_table(rules: CoreRules, table: TableState, log: Log) -> None:
    """Pass the deal if it is due, and move the deck to index 0. It is then ready for a shuffle, or for `begin_hand`."""
    table.number += 1
    table.dealt += 1
    if table.passing or not table.chips[table.dealer]:
        table.dealer, table.dealt = next_seat(rules, table.dealer), 0
        while not table.chips[table.dealer]:
            table.dealer = next_seat(rules, table.dealer)
        _note(log, state.DEAL_PASSED, table.dealer, table.passing or state.WITHOUT_CHIPS)
    size = cards_left(table)
    for index in range(size):
        table.deck[index] = table.deck[table.top + index]
    table.seen_from = size if rules.shuffles_every_hand else max(0, table.seen_from - table.top)
    table.top, table.bottom = 0, size
