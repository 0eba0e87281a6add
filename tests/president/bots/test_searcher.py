import dataclasses
import random
from collections import Counter

import pytest

from kaarttafel.cards import JOKER
from kaarttafel.president import bot_move, notation
from kaarttafel.president.bots import exact_ending, forced_wins, sampling
from kaarttafel.president.bots.ask_bot import BOTS
from kaarttafel.president.bots.seat_state import recall
from kaarttafel.president.rulebook import dealing
from kaarttafel.president.rulebook.state import TableState
from tests.president.bots.positions import can_force, ending, mixed_positions, with_hidden_cards_swapped
from tests.president.mixes import pack_of, played

MANY_RULES = {"jokers": 2, "wild_jokers": True, "eight_cuts": True, "suit_lock": True, "no_finish_on_two": True}


def imagined(game, count):
    """Deals that the seat to move imagines, as each seat's cards."""
    core, world = game.rules.core, game.table_seen_by(game.turn)
    search = recall(game, game.turn, 0)
    sampling.list_hidden(core, world, search.memory, search.hidden, game.turn)
    for _ in range(count):
        sampling.imagine_hands(core, search.memory, search.hidden, world)
        yield [Counter(notation.hand_of(core, world, seat)) for seat in range(core.players)]


def laid_by(game, seat):
    return Counter(card for step in game.steps if step.lies and step.seat == seat for card in step.cards)


def strength(game, card):
    return dealing.gift_strength(game.rules.core, notation.number_of(game.rules.core, card))


def test_imagined_hands_have_the_right_sizes_and_only_unseen_cards():
    for game in mixed_positions(40, 9)[::3]:
        seats = range(game.rules.players)
        deck = Counter(pack_of(game.rules) * game.rules.deck_count + [JOKER] * game.rules.jokers)
        left = deck - sum((laid_by(game, seat) for seat in seats), Counter())
        for hands in imagined(game, 2):
            assert [hand.total() for hand in hands] == [len(game.hand(seat)) for seat in seats]
            assert hands[game.turn] == Counter(game.hand(game.turn))
            assert sum(hands, Counter()) <= left


def test_imagined_hands_fit_the_exchange():
    checked = 0
    for game in mixed_positions(40, 9):
        mine = [gift for gift in game.gifts if gift.seat == game.turn]
        theirs = [gift for gift in game.gifts if gift.to == game.turn]
        for hands in imagined(game, 1 if theirs else 0):
            partner, got = theirs[0].seat, Counter(theirs[0].cards)
            sent = Counter(mine[0].cards if mine else ())
            if theirs[0].returned:
                assert sent - got - laid_by(game, partner) <= hands[partner]
            else:
                assert sent - laid_by(game, partner) <= hands[partner]
                ceiling = min(strength(game, card) for card in got)
                assert all(strength(game, card) <= ceiling for card in hands[partner] - sent)
            checked += 1
    assert checked > 200


def test_cards_that_were_taken_back_stay_in_that_hand():
    game = played("9C 9D KS|3C 4C 5C|6C 7C 8C", "9C 9D", call_last_card=True)
    deals = list(imagined(game, 30))
    assert all(Counter(["9C", "9D"]) <= hands[0] for hands in deals)
    assert len({tuple(sorted(hands[0])) for hands in deals}) > 10


@pytest.mark.parametrize(
    ("jokers", "beggar", "cards"), [(2, "X X 3C 4C 5C", "X X"), (0, "2C 2D 2H 2S 3C", "2C 2D 2H 2S")]
)
def test_an_uprising_tells_what_the_beggar_holds(jokers, beggar, cards):
    game = played(f"6C 7C|8C 9C|{beggar}", "3C", ranking=(0, 1, 2), uprising=True, jokers=jokers)
    assert all(Counter(cards.split()) <= hands[2] for hands in imagined(game, 20))


def test_a_citizen_expects_the_president_to_hold_more_high_cards_than_the_beggar():
    game = played("3C 4C 5C 6C 7C|8C 9C TC JC QC|3D 4D 5D 6D 7D", "3C 4C,3D,5C", ranking=(0, 1, 2))
    high = [[sum(n for card, n in hand.items() if card[0] in "A2") for hand in hands] for hands in imagined(game, 60)]
    assert sum(hands[0] for hands in high) > 3 * sum(hands[2] for hands in high)


def test_a_player_who_passed_is_seldom_imagined_with_a_card_that_would_have_followed():
    def lone_followers(moves):
        game = played("4C 5C 6C|3C 3D 3H 3S 4D 4H|7C 8C 9C TC JC QC|5D 6D", moves)
        ranks = [Counter(card[0] for card in hands[1].elements()) for hands in imagined(game, 60)]
        return sum(counts[rank] == 1 for counts in ranks for rank in "56789TJQKA")

    assert 2 * lone_followers("4C,pass") < lone_followers("")


def test_a_copied_round_misses_nothing_but_the_dice_and_the_seating():
    source, target = TableState(), TableState()
    for field in dataclasses.fields(TableState):
        value = getattr(source, field.name)
        setattr(source, field.name, [7] * len(value) if isinstance(value, list) else 7)
    sampling.copy_round(played("3C|4C").rules.replace(players=16).core, source, target)
    missed = {
        field.name
        for field in dataclasses.fields(TableState)
        if getattr(source, field.name) != getattr(target, field.name)
    }
    assert missed == {"seed", "match", "stream", "drawn", "spare", "player_at", "dealer"}


@pytest.mark.parametrize("bot", BOTS)
def test_a_choice_does_not_depend_on_hidden_cards(bot):
    dice = random.Random(1)
    for game in mixed_positions(40, 9)[::25]:
        swapped = with_hidden_cards_swapped(game, dice)
        assert bot_move(game, bot, playouts=4) == bot_move(swapped, bot, playouts=4)


@pytest.mark.parametrize("rules", [{}, MANY_RULES], ids=["base game", "house rules"])
def test_a_duel_that_can_be_won_is_won_against_any_defence(rules):
    def wins(game):
        if game.over:
            return game.places[0] == 1
        moves = [bot_move(game, "searcher")] if game.turn == 0 else game.options()
        return all(wins(game.play(move)) for move in moves)

    duels = [ending(seed, 2, 4, **rules) for seed in range(40)]
    winnable = [game for game in duels if can_force(game, 0, 1)]
    assert len(winnable) > 10
    assert all(map(wins, winnable))


@pytest.mark.parametrize("players", [2, 3])
def test_a_win_that_is_claimed_is_forced(players):
    claimed = 0
    for seed in range(60):
        game, room = ending(seed, players, 3, **MANY_RULES, equal="skips"), exact_ending.Ending()
        core, table = game.rules.core, game.table_seen_by(0)
        if forced_wins.find_win(core, table, TableState(), room, 300):
            claimed += 1
            assert can_force(game.play(notation.write_play(core, table, forced_wins.move_in(room.line, 0))), 0, 1)
    assert claimed > 5


def test_a_run_of_unbeatable_plays_is_found_while_hands_are_hidden():
    game = played("3C 8C 8D 2C 2D 2H X|4C 5C 6C|4D 5D 6D", jokers=1, eight_cuts=True, no_finish_on_two=True)
    while game.places[0] is None:
        assert game.turn == 0 or game.options() == ["pass"]
        game = game.play(bot_move(game, "searcher"))
    assert game.places[0] == 1
