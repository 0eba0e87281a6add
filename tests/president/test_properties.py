"""What must hold under any mix of options."""

import json
import random
from collections import Counter
from itertools import combinations, islice, product

import pytest

from kaarttafel.cards import DECK
from kaarttafel.president import IllegalMove, Round, Rules, read_match, read_round
from kaarttafel.president.position import Position
from kaarttafel.president.records import play_through
from tests.president.mixes import pack_of, random_match, random_move, random_rules


def every_card(game):
    held = [card for seat in range(game.rules.players) for card in game.hand(seat)]
    return Counter(held + [card for step in game.steps if step.lies for card in step.cards])


@pytest.mark.parametrize("seed", range(60))
def test_a_match_ends_keeps_its_cards_and_replays(seed):
    for match in islice(random_match(seed), 5000):
        game, rules = match.round, match.rules
        if not game.moves:
            dealt = every_card(game)
            deck = Counter(pack_of(rules) * rules.deck_count + ["X"] * rules.jokers)
            left_over = deck.total() - 30 if rules.players == 2 else deck.total() % rules.players * rules.even_deal
            if rules.hand_size:
                left_over = max(deck.total() - rules.hand_size * rules.players, deck.total() % rules.players)
            assert dealt <= deck and (deck - dealt).total() == left_over
        if game.over:
            assert every_card(game) == dealt
            assert sorted(game.places) == list(range(1, rules.players + 1))
            assert read_round(json.loads(json.dumps(game.record()))).places == game.places
        else:
            assert game.places[game.turn] is None
            assert game.hand(game.turn)
    assert match.over
    assert read_match(json.loads(json.dumps(match.record()))) == match
    assert read_match(match.record(), trust_places=True) == match


def small_round(dice):
    rules = random_rules(dice, players=3)
    # Few ranks and suits, so that sets, straights, twins and locks are common.
    ranks, suits = dice.choice([("678", "CDHS"), ("KA2", "CDHS"), ("3A2", "DHS"), ("56789", "HS"), ("JQKA2", "DH")])
    ranks = "789A" if rules.pack == "piquet" else ranks
    deck = [rank + suit for rank in ranks for suit in suits] * rules.deck_count + ["X"] * rules.jokers
    dice.shuffle(deck)
    return Round.from_hands(rules, [deck[seat:18:3] for seat in range(3)], reversed=dice.random() < 0.3)


def every_way_to_write(cards):
    yield " ".join(cards)
    natural = [card for card in cards if card != "X"]
    if natural and "X" in cards:
        in_suit = [card for card in DECK if card[1] == natural[0][1]]
        for meant in combinations(in_suit, cards.count("X")) if len({card[1] for card in natural}) == 1 else ():
            yield " ".join(natural + [f"X={card}" for card in meant])


@pytest.mark.parametrize("seed", range(60))
def test_a_play_is_accepted_exactly_when_it_is_an_option(seed):
    dice = random.Random(seed)
    game = small_round(dice)
    while not game.over:
        hand, before = game.hand(game.turn), game.view(game.turn)
        subsets = {cards for size in range(1, len(hand) + 1) for cards in combinations(hand, size)}
        tried = ["pass"] + [text for cards in subsets for text in islice(every_way_to_write(cards), 80)]
        accepted = set()
        for move in tried + game.options():
            try:
                accepted.add(game.play(move).moves[-1])
            except IllegalMove as refusal:
                assert move not in game.options()
                assert refusal.text("en") != refusal.text("nl")
        assert sorted(game.options()) == sorted(accepted)
        assert game.view(game.turn) == before
        game = game.play(random_move(game, dice))


@pytest.mark.parametrize("seed", range(20))
def test_a_view_does_not_change_when_unseen_cards_are_swapped(seed):
    dice = random.Random(seed)
    game = Round.deal(random_rules(dice, players=dice.randint(3, 8)), seed)
    for _ in range(5):
        game = game.play(random_move(game, dice))
    shown = {card for step in game.steps for card in step.cards}
    hands = [list(hand) for hand in game.start.hands]
    unseen = [(seat, at) for seat in range(1, len(hands)) for at, card in enumerate(hands[seat]) if card not in shown]
    for (seat, at), (other, there) in zip(unseen, dice.sample(unseen, len(unseen)), strict=True):
        hands[seat][at], hands[other][there] = hands[other][there], hands[seat][at]
    twin = play_through(
        Round(Position(game.rules, tuple(map(tuple, hands)), game.start.turn, opening=game.start.opening)), game.moves
    )
    assert twin.view(1) != game.view(1)
    assert twin.view(0) == game.view(0)
    assert twin.table_seen_by(0) == game.table_seen_by(0)


def test_the_exchange_of_others_is_not_in_a_view():
    views = []
    for best, worst in product(["2S AS", "KD KH"], ["3C 4C", "3D 4D"]):
        hands = [f"{worst} 9C", "5C 6C", "7C 8C", "5D 6D", f"{best} 3S"]
        game = Round.from_hands(Rules(), hands, ranking=range(5))
        views.append(game.play(worst).play("5C").view(2))
    assert all(view == views[0] for view in views)
