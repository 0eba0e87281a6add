"""Between rounds: seating, the deal, the exchange and the first lead.

A round goes `deal`; from the second round on, for each pair, `hand_over_highest` and the cards returned with
`hand_over`; `tricks.begin_play` with `first_leader`, and `demand_opening`; the moves; `close_round`.
"""

from kaarttafel.cards.chance import WORD, begin_stream, below, shuffle, threefry
from kaarttafel.inlining import not_inlined
from kaarttafel.president.rulebook import bits, order, plays
from kaarttafel.president.rulebook.bits import ALL_CARDS, HIGHEST, JOKER, count_cards, highest_bit, lowest_bit, of_rank
from kaarttafel.president.rulebook.core import ABOVE_JOKER_STRENGTH
from kaarttafel.president.rulebook.state import DEALER_OPENS, MAX_CARDS, NOBODY, PRESIDENT_LEADS, CoreRules, TableState

TWO_PLAYER_HAND = 15
UPRISING_JOKERS, UPRISING_HIGHEST = 2, 4
# The pairs that exchange: president and beggar, the two vices, and the third with the third-last.
PAIRS = 3
# A round's first stream of chance is the deal's; the others serve its moves.
STREAMS_PER_ROUND = 4096
# The length of the scratch array for a deal: the cards, followed by the random words that shuffle them.
DECK_ROOM = 2 * MAX_CARDS + 16


@not_inlined
def begin_match(rules: CoreRules, table: TableState, seed: int, match: int) -> None:
    table.seed = seed
    table.match = match
    table.round = 0
    table.president = NOBODY
    for seat in range(rules.players):
        table.player_at[seat] = seat


def begin_move_stream(table: TableState) -> None:
    """Start the random stream of this move, so that a bot's choice does not depend on earlier draws."""
    begin_stream(table, table.round * STREAMS_PER_ROUND + 1 + table.moves % (STREAMS_PER_ROUND - 1))


def pack_cards(rules: CoreRules) -> int:
    return ALL_CARDS & ~bits.of_ranks(0, rules.lowest_rank)


def deck_size(rules: CoreRules) -> int:
    return pack_cards(rules).bit_count() * rules.decks + rules.jokers


def cards_dealt(rules: CoreRules) -> int:
    if rules.hand_size:
        return rules.players * min(rules.hand_size, deck_size(rules) // rules.players)
    if rules.players == 2:
        return 2 * TWO_PLAYER_HAND
    return deck_size(rules) - (deck_size(rules) % rules.players if rules.even_deal else 0)


@not_inlined
def deal(rules: CoreRules, table: TableState, deck: list[int]) -> None:
    """Shuffle and deal, one card at a time from the dealer's left. `deck` is `DECK_ROOM` long."""
    begin_stream(table, table.round * STREAMS_PER_ROUND)
    table.dealer = below(table, rules.players) if table.round == 0 else table.ranking[rules.players - 1]
    fill_deck(rules, deck)
    shuffle_deck(table, deck, deck_size(rules))
    seat, count = table.dealer, cards_dealt(rules)
    for first in range(rules.players):
        seat = left_of(rules, seat)
        held = twins = jokers = size = 0
        for position in range(first, count, rules.players):
            card = 1 << deck[position]
            held, twins, jokers, size = held | card, twins | held & card, jokers + (card >> JOKER), size + 1
        table.held[seat], table.twins[seat] = held & ALL_CARDS, twins & ALL_CARDS
        table.jokers[seat], table.size[seat] = jokers, size


@not_inlined
def shuffle_deck(table: TableState, deck: list[int], count: int) -> None:
    """The same result as `chance.shuffle` in half the time: drawing all words first lets the compiler vectorise."""
    seed, match, stream, drawn = table.seed, table.match, table.stream, table.drawn
    for at in range((drawn + count + 7) // 8 * 4):
        deck[MAX_CARDS + 2 * at], deck[MAX_CARDS + 2 * at + 1] = threefry(seed, match, stream, at)
    while count > 1:
        product = deck[MAX_CARDS + drawn] * count
        if product & WORD < count:
            # About once in a million deals a word may need rejection sampling. `shuffle` then does the rest.
            break
        count, drawn, other = count - 1, drawn + 1, product >> 32
        deck[count], deck[other] = deck[other], deck[count]
    table.drawn, table.spare = drawn, deck[MAX_CARDS + drawn]
    shuffle(table, deck, count)


@not_inlined
def fill_deck(rules: CoreRules, deck: list[int]) -> None:
    """In printed order, so that a seed deals the same cards whichever rank is highest."""
    count = pack_cards(rules).bit_count()
    first = 4 * max(rules.rank_of_three, rules.lowest_rank)
    for position in range(count):
        card = first + position
        deck[position] = deck[position + count] = card if card < JOKER else card - JOKER
    for joker in range(rules.jokers):
        deck[count * rules.decks + joker] = JOKER


def left_of(rules: CoreRules, seat: int) -> int:
    return seat + 1 if seat + 1 < rules.players else 0


def empty_hand(table: TableState, seat: int) -> None:
    table.held[seat] = table.twins[seat] = table.jokers[seat] = table.size[seat] = 0


def add_card(table: TableState, seat: int, card: int) -> None:
    table.size[seat] += 1
    if card == JOKER:
        table.jokers[seat] += 1
    else:
        table.twins[seat] |= table.held[seat] & (1 << card)
        table.held[seat] |= 1 << card


def remove_card(table: TableState, seat: int, card: int) -> None:
    table.size[seat] -= 1
    if card == JOKER:
        table.jokers[seat] -= 1
    elif table.twins[seat] >> card & 1:
        table.twins[seat] ^= 1 << card
    else:
        table.held[seat] ^= 1 << card


def gift_strength(rules: CoreRules, card: int) -> int:
    """A card's strength in the exchange, where a 2 always ranks above the aces."""
    if plays.is_club_three(rules, plays.single(card)):
        return ABOVE_JOKER_STRENGTH + 4
    return max(order.strength(rules, plays.single(card)), card & ~3)


@not_inlined
def extreme_card(rules: CoreRules, table: TableState, seat: int, sign: int) -> int:
    """The highest card of a hand for a `sign` of 1, the lowest for -1."""
    hand = table.held[seat] | min(table.jokers[seat], 1) << JOKER
    cards, plain = hand & rules.displaced_cards, hand & ~rules.displaced_cards
    if plain:
        cards |= 1 << (highest_bit(plain) if sign > 0 else lowest_bit(plain))
    extreme = lowest_bit(cards)
    while cards & (cards - 1):
        cards &= cards - 1
        if sign * (2 * (gift_strength(rules, lowest_bit(cards)) - gift_strength(rules, extreme)) + 1) > 0:
            extreme = lowest_bit(cards)
    return extreme


def highest_card(rules: CoreRules, table: TableState, seat: int) -> int:
    return extreme_card(rules, table, seat, 1)


def lowest_card(rules: CoreRules, table: TableState, seat: int) -> int:
    return extreme_card(rules, table, seat, -1)


def is_uprising(rules: CoreRules, table: TableState) -> bool:
    """Whether the beggar's hand, as dealt, stops the exchange."""
    beggar = table.ranking[rules.players - 1]
    highest = count_cards(table.held[beggar] & of_rank(HIGHEST), table.twins[beggar] & of_rank(HIGHEST))
    return rules.uprising != 0 and (table.jokers[beggar] >= UPRISING_JOKERS or highest >= UPRISING_HIGHEST)


def exchange_size(rules: CoreRules, pair: int) -> int:
    """How many cards a pair swaps, unless there is an uprising."""
    if pair == 1:
        return rules.vice_exchange if rules.players >= 4 else 0
    if pair == 2:
        return rules.third_exchange if rules.players >= 6 else 0
    if rules.players == 2 and not rules.duel_exchange:
        return 0
    return 3 if rules.three_card_exchange and rules.players >= 6 else rules.exchange


def exchanges(rules: CoreRules) -> bool:
    return exchange_size(rules, 0) + exchange_size(rules, 1) + exchange_size(rules, 2) > 0


def upper_seat(table: TableState, pair: int) -> int:
    return table.ranking[pair]


def lower_seat(rules: CoreRules, table: TableState, pair: int) -> int:
    return table.ranking[rules.players - 1 - pair]


def hand_over(table: TableState, giver: int, taker: int, card: int) -> None:
    remove_card(table, giver, card)
    add_card(table, taker, card)


def hand_over_highest(rules: CoreRules, table: TableState, pair: int) -> int:
    """Move the lower player's highest card to the upper player of a pair, and return that card."""
    giver = lower_seat(rules, table, pair)
    card = highest_card(rules, table, giver)
    hand_over(table, giver, upper_seat(table, pair), card)
    return card


def demand_opening(rules: CoreRules, table: TableState, card: int) -> None:
    """Require the first play of round one to hold `card`, a mask, if the rules say so and the leader has it."""
    table.opening = card & table.held[table.turn] if rules.open_with_card and table.round == 0 else 0


@not_inlined
def first_leader(rules: CoreRules, table: TableState) -> int:
    if table.round:
        return table.ranking[0 if rules.first_lead == PRESIDENT_LEADS else rules.players - 1]
    seat = table.dealer
    for _ in range(rules.players):
        seat = left_of(rules, seat)
        if table.held[seat] & rules.opening_card:
            return seat
    return table.dealer if rules.opener == DEALER_OPENS else left_of(rules, table.dealer)


@not_inlined
def close_round(rules: CoreRules, table: TableState) -> None:
    """Turn this round's places into the next round's ranking and seating."""
    for seat in range(rules.players):
        table.ranking[table.place[seat] - 1] = seat
    if rules.reseat:
        for position in range(rules.players):
            table.ranking[position] = table.player_at[table.ranking[position]]
        for seat in range(rules.players):
            table.player_at[seat] = table.ranking[seat]
            table.ranking[seat] = seat
    table.president = table.ranking[0]
    table.round += 1
