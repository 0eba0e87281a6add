"""Positions for the bots to think about."""

import copy
import random
from functools import cache

from kaarttafel.president import Round, Rules
from kaarttafel.president.notation import NUMBERS, hand_of
from kaarttafel.president.round import copy_table
from kaarttafel.president.rulebook import dealing
from kaarttafel.president.rulebook.bits import JOKER
from tests.president.mixes import random_match


@cache
def _all_positions(seeds):
    return [match.round for seed in range(seeds) for match in random_match(seed) if not match.round.over]


def mixed_positions(seeds, every):
    """Positions of random play under random rules: every exchange, and some of the turns."""
    return [game for number, game in enumerate(_all_positions(seeds)) if game.owed or number % every == 0]


def ending(seed, players, cards, **rules):
    """Small hands, late in a round: all other cards count as played, so that the unseen ones are the others' hands."""
    dice = random.Random(seed)
    rules = Rules(players=players, **rules)
    deck = [card for hand in Round.deal(rules.replace(players=4), seed).start.hands for card in hand]
    dice.shuffle(deck)
    game = Round.from_hands(rules, [deck[seat * cards : (seat + 1) * cards] for seat in range(players)])
    return with_rest_played(game)


def with_rest_played(game):
    table = game._table
    table.played = (1 << JOKER) - 1
    for seat in range(game.rules.players):
        table.played &= ~table.held[seat]
    table.played_jokers = game.rules.jokers - sum(table.jokers)
    return game


def with_hidden_cards_swapped(game, dice):
    """The same position for the seat to move, with the other hands shuffled together and dealt again."""
    table = copy_table(game._table)
    others = [seat for seat in range(game.rules.players) if seat != game.turn]
    cards = [card for seat in others for card in hand_of(table, seat)]
    dice.shuffle(cards)
    for seat in others:
        size = table.size[seat]
        dealing.empty_hand(table, seat)
        for _ in range(size):
            dealing.add_card(table, seat, NUMBERS[cards.pop()])
    swapped = copy.copy(game)
    swapped._table = table
    return swapped


def can_force(game, seat, place, known=None):
    """By brute force over the public API: whether a seat can take this place whatever the others do."""
    known = {} if known is None else known
    if game.places[seat] or place in game.places:
        return game.places[seat] == place
    key = repr(copy_table(game._table)).replace(f"moves={game._table.moves},", "")
    if key not in known:
        outcomes = (can_force(game.play(move + "!"), seat, place, known) for move in game.options())
        known[key] = any(outcomes) if game.turn == seat else all(outcomes)
    return known[key]
