"""What holds in every game: seeded random play under random mixes of all the options."""

import json
import random
from collections import Counter
from itertools import islice, pairwise

import pytest

from kaarttafel.cards import DECK
from kaarttafel.thirty_one import Game, Move, Phase, Rules, bots, read_move, read_record
from kaarttafel.thirty_one.scoring import BUST

SEEDS = range(60)


def random_rules(chance):
    settings = {name: chance.choice(option.values) for name, option in Rules.options().items()}
    low = chance.randint(1, 4)
    return Rules(**settings | {"chips": chance.randint(1, 20), "min_bet": low, "max_bet": low + chance.randint(0, 6)})


def random_game(seed, moves=300):
    chance = random.Random(seed)
    game = Game.start(random_rules(chance), seed=seed)
    yield game
    while not game.over and moves:
        options = game.options()
        weights = [{"draw": 4, "deal": 20, "stop": 0.1}.get(move, 1) for move in options]
        game, moves = game.play(chance.choices(options, weights)[0]), moves - 1
        yield game


@pytest.mark.parametrize("seed", SEEDS)
def test_chips_and_cards_are_conserved(seed):
    for game in random_game(seed):
        rules, seen = game.rules, game.view(game.dealer)
        assert min(game.chips) >= 0
        assert sum(game.chips) == rules.chips * rules.players + sum(seen.bought)
        held = [cards for cards, score in zip(game.hands, seen.scores, strict=True) if score != BUST]
        on_table = [card for cards in held for card in cards] if game.turn is not None else []
        assert Counter([*game.deck, *on_table]) == Counter(DECK * rules.deck_count)


@pytest.mark.parametrize("seed", SEEDS[:25])
def test_a_move_is_accepted_exactly_when_it_is_an_option_and_leaves_the_old_position_alone(seed):
    moves = [Move(kind) for kind in ("draw", "stand", "deal", "stop")]
    moves += [Move(kind, number) for kind in ("bet", "hide") for number in range(-1, 18)]
    for game in random_game(seed, 80):
        before, options = (game.view(game.dealer), game.deck), game.options()
        listed = {move for move in map(read_move, options) if move.kind != "buy"}
        assert {move for move in moves if not game.refusal(move)} == listed
        for move in options:
            game.play(move)
        assert (game.view(game.dealer), game.deck) == before


@pytest.mark.parametrize("seed", SEEDS)
def test_a_record_replays_to_the_same_end_whatever_the_generator_does(seed):
    *_, game = random_game(seed)
    record = json.loads(json.dumps(game.record()))
    assert read_record(record).record() == record
    for again in (read_record(record | {"seed": seed + 1}), read_record(game.record(this_hand=True))):
        assert (again.chips, again.hands, again.deck, again.phase) == (game.chips, game.hands, game.deck, game.phase)
        assert again.options() == game.options()


def test_the_hidden_card_is_in_no_players_view_before_it_is_turned():
    checked = 0
    for seed in SEEDS:
        for game in random_game(seed, 120):
            own = game.view(game.dealer)
            if game.rules.deck_count == 2 or (game.phase is not Phase.DEALER and own.hidden is None):
                continue
            secret = game.hands[game.dealer] if own.hidden is None else [game.hands[game.dealer][own.hidden]]
            for seat in {None, *range(game.rules.players)} - {game.dealer}:
                seen = game.view(seat)
                # What earlier hands showed is no secret; `test_memory` checks that it holds no more.
                told = repr((seen._replace(earlier=(), order=()), game.events))
                assert not any(repr(card) in told for card in secret)
                assert seen.scores[game.dealer] is None
                checked += len(secret)
    assert checked > 1000


def test_a_players_view_is_the_same_when_the_hidden_card_and_the_deck_differ():
    record = {"format": 1, "game": "thirty-one", "turn": 1}
    one, other = (read_record(record | {"hands": [f"{card} TS 9S", "TH 8H"]}) for card in ("7C", "9C"))
    assert one.view(1) == other.view(1)
    assert one.view(0) != other.view(0)


@pytest.mark.parametrize("seed", SEEDS[:20])
def test_bots_make_only_legal_moves_and_every_hand_ends(seed):
    rules = random_rules(random.Random(seed))
    table = [bots.Careful(betting=bots.high_on_a_good_card), bots.Steady(stands_on=31, dealer_stands=20)] * 8
    ends = list(islice(bots.play_hands(Game.start(rules, seed=seed), table), 6))
    assert len(ends) == 6 or ends[-1].over
    assert all(later.number == earlier.number + 1 for earlier, later in pairwise(ends))
