"""Playouts that start in or just after the exchange, on hands made by the rulebook's own exchange.

`imagine_hands` only approximates the exchange of two other players, and ignores which cards a seat got back. That
barely changes which move is best, but it makes the expected place too optimistic. Until a card is played, rejection
sampling does it exactly: deal to the others, let them exchange, and keep the deals that fit the seat's own gifts.
"""

from kaarttafel.cards.chance import begin_stream
from kaarttafel.inlining import not_inlined
from kaarttafel.president.bots import careful, searcher, tasks
from kaarttafel.president.bots.lineup import Search, Sense
from kaarttafel.president.bots.memory import CARD_KINDS
from kaarttafel.president.bots.sampling import advance, copy_round, imagine_hands
from kaarttafel.president.bots.tasks import Task
from kaarttafel.president.rulebook import dealing
from kaarttafel.president.rulebook.bits import count_of
from kaarttafel.president.rulebook.state import NOBODY, PASS, CoreRules, TableState

# As `tasks.PLAY_OUT`, given a table and a memory in which no pair but the seat's own has begun to exchange.
EXCHANGE_AND_PLAY_OUT = tasks.SEARCH_ENDING + 1
# A person may return cards that `careful` never would. No deal fits then, so the last try is accepted.
MOST_TRIES = 64


@not_inlined
def perform(
    task: Task, rules: CoreRules, table: TableState, sense: Sense, search: Search, moves: list[int], answers: list[int]
) -> None:
    """`tasks.perform`, with this one kind more."""
    if task.kind == EXCHANGE_AND_PLAY_OUT:
        exchange_and_play_out(task, rules, table, search, moves, answers)
    else:
        tasks.perform(task, rules, table, sense, search, moves, answers)


@not_inlined
def exchange_and_play_out(
    task: Task, rules: CoreRules, table: TableState, search: Search, moves: list[int], answers: list[int]
) -> None:
    searcher.begin_imagining(rules, table, search, task.seat)
    trial = search.trial
    for deal in range(task.deals):
        begin_stream(search.world, task.first + deal)
        deal_again(rules, search, task.seat)
        for number in range(len(moves) // tasks.WORDS):
            copy_round(rules, search.world, trial)
            # A return that is tried brings the others' returns with it.
            if moves[(number + 1) * tasks.WORDS - 1] != tasks.RETURNED:
                tasks.end_exchange(rules, search, NOBODY, PASS)
            tasks.make(rules, search, task.mover, moves, number * tasks.WORDS)
            while trial.place[task.seat] == 0:
                advance(rules, trial, careful.careful_play(rules, trial), True, True)
            answers[number * task.deals + deal] = trial.place[task.seat]


@not_inlined
def deal_again(rules: CoreRules, search: Search, seat: int) -> None:
    """Fill the imagined world, up to the moment at which the other pairs choose their returns."""
    for _ in range(MOST_TRIES):
        imagine_hands(rules, search.memory, search.hidden, search.world)
        if fits_gift(rules, search, seat):
            break
    for pair in range(0 if rules.blind_exchange else min(dealing.PAIRS, rules.players // 2)):
        giver = dealing.lower_seat(rules, search.world, pair)
        for _ in range(dealing.exchange_size(rules, pair) - search.memory.given[giver]):
            dealing.hand_over_highest(rules, search.world, pair)


@not_inlined
def fits_gift(rules: CoreRules, search: Search, seat: int) -> bool:
    """Whether the seat's partner, with the imagined hand, would have given what the seat has received."""
    partner, trial = search.memory.partner[seat], search.trial
    if partner == NOBODY:
        return True
    is_upper = False
    for pair in range(min(dealing.PAIRS, rules.players // 2)):
        is_upper |= dealing.upper_seat(search.world, pair) == seat
    # The partner's hand at the time of choosing. The only cards known to be in it are those that came from the seat.
    copy_round(rules, search.world, trial)
    for number in range(search.hidden.known if is_upper or rules.blind_exchange else 0):
        dealing.remove_card(trial, partner, search.hidden.known_cards[number])
    received, ranks = search.memory.received, 0
    for card in range(CARD_KINDS):
        for _ in range(received[seat * CARD_KINDS + card]):
            dealing.add_card(trial, partner, card)
            ranks += 1 << (card & ~3)
    while ranks:
        card = (
            dealing.highest_card(rules, trial, partner) if is_upper else careful.careful_return(rules, trial, partner)
        )
        # The rules say which suit is highest. The suit of a return is a free choice, and tells nothing.
        if count_of(ranks, card >> 2) == 0 or (is_upper and received[seat * CARD_KINDS + card] == 0):
            return False
        dealing.remove_card(trial, partner, card)
        ranks -= 1 << (card & ~3)
    return True
