"""An agreed number of cards for each player."""

from collections import Counter

import pytest

from kaarttafel import BadInput
from kaarttafel.president import Match, Round, Rules, bot_move
from kaarttafel.president.bots import forced_wins, sampling, searcher
from kaarttafel.president.bots.seat_state import recall
from kaarttafel.president.house_rules.idle import idle
from kaarttafel.president.notation import hand_of


@pytest.mark.parametrize(
    ("rules", "each"),
    [
        ({"hand_size": 8}, 8),
        ({"hand_size": 5, "players": 2}, 5),
        ({"hand_size": 26, "players": 2}, 26),
        ({"hand_size": 26, "players": 2, "pack": "piquet"}, 16),
        ({"hand_size": 11, "players": 5}, 10),
        ({"hand_size": 11, "players": 5, "jokers": 3}, 11),
        ({"hand_size": 20, "players": 9}, 11),
        ({"hand_size": 7, "players": 5, "even_deal": True}, 7),
    ],
)
def test_everyone_gets_that_many_or_as_many_as_go_round(rules, each):
    assert set(Round.deal(Rules(**rules), 1).view().counts) == {each}


@pytest.mark.parametrize(("typed", "nearest"), [(4, 5), (27, 26), (-1, 0)])
def test_a_hand_has_five_to_twenty_six_cards(typed, nearest):
    with pytest.raises(BadInput, match=f"nearest value is {nearest}"):
        Rules(hand_size=typed)


def test_it_is_idle_where_it_gives_the_usual_deal_and_otherwise_replaces_the_even_deal():
    assert list(idle(Rules(hand_size=20))) == list(idle(Rules(hand_size=15, players=2))) == ["hand_size"]
    assert list(idle(Rules(hand_size=10, players=5, even_deal=True))) == ["even_deal"]


def test_the_last_rival_is_not_taken_to_hold_the_cards_that_lie_face_down():
    game = Round.deal(Rules(hand_size=5, players=2), 1)
    assert not forced_wins.is_open_duel(game.rules.core, game.table_seen_by(game.turn))
    game = Round.deal(Rules(hand_size=26, players=2), 1)
    assert forced_wins.is_open_duel(game.rules.core, game.table_seen_by(game.turn))


def test_imagined_hands_have_the_real_sizes_and_may_hold_cards_that_were_not_dealt():
    match = Match.start(Rules(hand_size=6), 2, rounds=2)
    while not match.past or len(match.round.steps) < 5:
        match = match.next_round() if match.round.over else match.play(bot_move(match.round, "careful"))
    game, core, imagined = match.round, match.rules.core, set()
    search = recall(game, game.turn, 0)
    searcher.begin_imagining(core, game.table_seen_by(game.turn), search, game.turn)
    for _ in range(40):
        sampling.imagine_hands(core, search.memory, search.hidden, search.world)
        hands = [hand_of(core, search.world, seat) for seat in range(4)]
        cards = Counter(card for cards in (*hands, *(step.cards for step in game.steps)) for card in cards)
        assert (tuple(map(len, hands)), max(cards.values())) == (game.view().counts, 1)
        imagined |= set(cards)
    assert imagined - {card for hand in game.start.hands for card in hand}
