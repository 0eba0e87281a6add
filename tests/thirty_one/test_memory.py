"""What a view keeps of earlier hands, and the bot that remembers."""

import random
from itertools import islice

import pytest

from kaarttafel import BadInput
from kaarttafel.thirty_one import Game, Move, Phase, Rules, bots, read_record
from tests.thirty_one.test_any_game import random_game

HEAD = {"format": 1, "game": "thirty-one"}


def known(deck, moves=()):
    """Seat 0 deals from a deck that everyone has seen go under."""
    return read_record(HEAD | {"chips": [50, 50], "deck": deck, "seen": len(deck.split()), "moves": [*moves]})


def move(game, **settings):
    return str(bots.Remembers(seed=1, others=[bots.Steady()] * 2, **settings)(game.view(game.turn)))


@pytest.mark.parametrize("seed", range(25))
def test_a_view_knows_just_the_cards_that_went_under_since_the_shuffle(seed):
    unseen, number = 0, 0
    for game in random_game(seed, 200):
        if game.number != number:
            is_shuffled = number == 0 or game.rules.shuffle == "every_hand"
            at_the_start, number = len(game.history[-1].opening.deck) if is_shuffled else unseen, game.number
        unseen = max(0, at_the_start - sum(map(len, game.hands)))
        assert game.view().deck == ("?",) * unseen + game.deck[unseen:]
    assert read_record(game.record(this_hand=True)).view().deck == game.view().deck


def test_a_view_has_every_earlier_hand_as_it_ended():
    ends = list(islice(bots.play_hands(Game.start(seed=3), [bots.Best(seed=3)] * 4), 5))
    assert [(hand.number, hand.dealer, hand.hands, hand.gains) for hand in ends[-1].view(2).earlier] == [
        (end.number, end.dealer, end.hands, end.view().gains) for end in ends[:-1]
    ]


@pytest.mark.parametrize("memory", ["all", "aces", 10])
@pytest.mark.parametrize("seed", range(6))
def test_swapping_cards_that_a_seat_has_never_seen_changes_nothing_that_it_does(seed, memory):
    chance = random.Random(seed)
    game, swapped = Game.start(Rules(players=chance.randint(2, 7)), seed=seed), 0
    start, table = game.record(), bots.Best(seed=seed)
    while sum(len(hand) for shown in game.view().earlier for hand in shown.hands) < len(start["deck"].split()):
        if game.turn is None:
            game = game.play("deal")
            continue
        seen, deck = game.view(game.turn), start["deck"].split()
        dealt = sum(len(hand) for shown in seen.earlier for hand in shown.hands) + sum(map(len, game.hands))
        deck[dealt:] = chance.sample(deck[dealt:], len(deck[dealt:]))
        other = read_record(game.record() | {"deck": " ".join(deck)})
        swapped += other.deck != game.deck
        mine, theirs = (bots.Remembers(seed=seed, memory=memory)(one.view(game.turn)) for one in (game, other))
        assert mine == theirs
        game = game.play(table(seen))
    assert swapped > 20


def test_a_hidden_card_that_was_never_seen_changes_nothing():
    games = (read_record(HEAD | {"hands": [f"{card} TS 9S", "TH 8H 9H"], "turn": 1}) for card in ("7C", "AC"))
    assert len({move(game) for game in games}) == 1


def test_it_bets_high_on_a_poor_card_that_will_win_and_low_on_an_ace_that_will_lose():
    assert move(known("7C KS 5S QS JS 2C 3C")) == "bet 5"
    assert move(known("AC KS QS AS 2C 3C")) == "bet 1"


def test_it_knows_the_hidden_card_and_the_next_one():
    hand = ["bet 1", "draw", "draw", "draw", "hide 3 sorted", "draw", "draw"]
    assert move(known("TC KS QS 6S JC 7C 4C 5C", hand)) == "stand"
    assert move(known("TC KS QS 9S JC 9C AC 5C", hand)) == "draw"


def test_as_dealer_it_stops_before_a_bust_and_draws_to_31():
    assert move(known("TC KS 9S 4S QS JC 2C KD KH", ["bet 1", "draw", "draw", "draw"])).startswith("hide")
    assert move(known("TC KS QS 9S 2S 9C QC", ["bet 1", "draw", "draw", "draw"])) == "draw"


def test_a_memory_for_aces_sees_an_ace_coming_and_no_other_card():
    hand, filler = ["bet 1", "draw", "draw", "draw"], " 5C 6C 7C 8C"
    assert move(known("TC KS QS JS AS" + filler, hand), memory="aces") == "draw"
    assert move(known("TC KS QS 9S 2S" + filler, hand), memory="aces").startswith("hide")


def test_the_best_bot_bets_high_on_an_ace_or_a_four_as_far_as_it_may():
    def bet(card, **fields):
        game = read_record(HEAD | {"hands": ["", card], **fields})
        assert game.phase is Phase.BETTING
        return bots.Best(seed=1)(game.view(1))

    assert [bet(card).number for card in "A23456789T"] == [5, 1, 1, 5, 1, 1, 1, 1, 1, 1]
    assert bet("A", chips=[3, 50]) == Move("bet", 3)


@pytest.mark.parametrize("memory", ["kings", -1, 2.5, True])
def test_an_unknown_memory_is_refused(memory):
    with pytest.raises(BadInput, match="A memory is"):
        bots.Remembers(memory=memory)
