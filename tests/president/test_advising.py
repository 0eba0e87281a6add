import dataclasses
import random
from collections import Counter
from functools import cache
from statistics import fmean

import pytest

from kaarttafel import BadInput
from kaarttafel.president import Round, Rules, bot_move, notation
from kaarttafel.president.advice import ROUGH, exchange_playouts, review_further, sure_place, sure_places, weigh_moves
from kaarttafel.president.advice.move_trials import CARRY_ON, Trials
from kaarttafel.president.advice.reasons import why_better
from kaarttafel.president.bots import exact_ending, sampling, searcher, tasks
from kaarttafel.president.rulebook.bits import ALL_CARDS
from kaarttafel.president.rulebook.state import NOBODY, PASS, TableState
from tests.president.bots.positions import ending, mixed_positions, with_hidden_cards_swapped
from tests.president.mixes import played, random_move, random_rules

TINY = dataclasses.replace(ROUGH, cards=1, deals=range(2, 3))


def minimax(game, seat):
    """The seat takes its best move, and everyone else the one that is worst for the seat."""

    @cache
    def place(position):
        if position.places[seat]:
            return position.places[seat]
        return (min if position.turn == seat else max)(place(position.play(move + "!")) for move in position.options())

    return {move: place(game.play(move + "!")) for move in game.options()}


def open_ending(seed, players, most):
    """Few ranks, so that sets and equal cards come up."""
    dice = random.Random(seed)
    rules = random_rules(dice)
    rules = rules.replace(players=players, jump_in=False)
    pack = [card for hand in Round.deal(rules.replace(players=4), seed).start.hands for card in hand]
    ranks = dice.sample(sorted({card[0] for card in pack}), 5)
    cards = [card for card in pack if card[0] in ranks]
    dice.shuffle(cards)
    hands = [[cards.pop() for _ in range(dice.randint(2, most))] for _ in range(players)]
    game = Round.from_hands(rules, hands, reversed=rules.revolution and dice.random() < 0.3, president=players - 1)
    after = game.play(random_move(game, dice))
    return game if after.over or dice.random() < 0.5 else after


@pytest.mark.parametrize(("players", "most", "endings"), [(2, 4, 60), (3, 2, 30)])
def test_every_move_of_an_open_ending_has_the_place_that_minimax_gives(players, most, endings):
    choices = 0
    for seed in range(endings):
        game = open_ending(seed, players, most)
        advice, expected = weigh_moves(game, open=True), minimax(game, game.turn)
        assert advice.exact
        assert {one.move.rstrip("!"): one.place for one in advice.moves} == expected, game.record()
        assert all(one.low == one.place == one.high for one in advice.moves)
        assert sure_place(game, game.turn) == advice.moves[0].place == min(expected.values())
        choices += len(set(expected.values())) > 1
    assert choices > endings / 6


@pytest.mark.parametrize("hands", ["3C 9D|5C 6C|4C AD", "3C 9D|5C KD|6C 7C|4C AD"])
@pytest.mark.parametrize("blind", [False, True])
def test_an_open_ending_may_start_in_the_exchange(hands, blind):
    game = played(hands, ranking=range(hands.count("|") + 1), exchange=1, blind_exchange=blind)
    assert sure_places(game) == minimax(game, 0)


def test_the_exact_ending_lets_a_rival_jump_in():
    hands = "9C 9D 3C|4C 5C|9H 9S"
    assert [sure_places(played(hands, jump_in=rule))["9C 9D"] for rule in (False, True)] == [1, 2]


def test_a_search_that_runs_out_of_positions_claims_nothing():
    assert sure_places(ending(1, 2, 6), positions=20) is None


def test_the_fingerprint_of_a_position_misses_nothing_that_a_move_reads():
    game = played("3C 4C 5C|6C 7C|8C 9C", "3C", straights=True)
    core, table, missed = game.rules.core, game.table_seen_by(None), set()
    for field in dataclasses.fields(TableState):
        other, value = table.copy(), getattr(table, field.name)
        setattr(other, field.name, [part + 1 for part in value] if isinstance(value, list) else value + 1)
        if exact_ending.fingerprint(core, other, ALL_CARDS, 1) == exact_ending.fingerprint(core, table, ALL_CARDS, 1):
            missed.add(field.name)
    dice, past = (
        {"seed", "match", "stream", "drawn", "spare"},
        {"played", "played_twins", "played_jokers", "moves", "skipped"},
    )
    fixed = {"player_at", "round", "ranking", "dealer", "president"}
    following_from_the_rest = {"size", "place", "following_strengths", "following_ranks", "clearing_cards"}
    assert missed == dice | past | fixed | following_from_the_rest


def test_the_last_two_players_can_count_each_others_cards():
    game = ending(3, 2, 4)
    assert weigh_moves(game).exact
    assert not weigh_moves(Round(game.start), effort=TINY).exact


def test_advice_covers_every_legal_move_and_never_reads_a_hidden_card():
    dice = random.Random(4)
    games = [game for game in mixed_positions(40, 9) if sum(game.view().counts) <= 36 and 1 < len(game.options()) <= 12]
    assert len(games[::12]) > 8
    for game in games[::12]:
        advice = weigh_moves(game, effort=TINY)
        assert sorted(one.move.rstrip("!") for one in advice.moves) == sorted(game.options())
        assert [one.place for one in advice.moves] == sorted(one.place for one in advice.moves)
        assert advice == weigh_moves(with_hidden_cards_swapped(game, dice), effort=TINY)


def test_rough_advice_says_so_and_counts_the_moves_that_it_left_out():
    game = played("3C 4C 5C 6C 7C 8C|9C TC|JC QC KC", ranking=(0, 1, 2))
    advice = weigh_moves(game, effort=TINY)
    assert advice.rough
    assert 0 < advice.left_out == len(game.options()) - len(advice.moves)


def test_a_round_is_reviewed_only_when_it_is_over():
    with pytest.raises(BadInput, match="once it is over"):
        review_further(played("3C 4C|5C", "3C"), 0)


@pytest.mark.parametrize(
    ("game", "made", "better", "told"),
    [
        (played("3C 9C|5C 6C", call_last_card=True), "3C", "9C!", "did not call"),
        (played("4C 9C|5C|6C 7C", "4C"), "pass", "5C", "go out, in place 1"),
        (played("4C 9C|5C 2C 3C|6C 7C", "4C"), "5C", "2C", "Nobody can answer"),
        (played("4C 9C|5C 5D 7C|6C 8C", "4C"), "5C", "7C", "broke up your 5s"),
        (played("4C 9C|5C 5D 7C|6C 8C", "4C"), "pass", "7C", "a pass gets rid of nothing"),
        (played("4C 9C|5C KD 3C|6C 8C", "4C"), "KD", "pass", "keeps K♦ for later"),
        (played("4C 9C|5C KD 3C|6C 8C", "4C"), "KD", "5C", "weaker cards"),
        (played("4C 9C 9D|5C|6C 8C"), "4C", "9C 9D", "holds only 1 card"),
        (played("3C 4C|5C 6C|7C 8C", ranking=(0, 1, 2)), "3C 8C", "3C 4C", "keep 8♣, and part with 4♣"),
    ],
)
def test_a_reason_names_a_true_difference(game, made, better, told):
    assert told in why_better(game, made, better).text("en")


def test_any_two_moves_have_a_reason_in_both_languages():
    dice = random.Random(5)
    for game in mixed_positions(40, 9)[::4]:
        if len(options := game.options()) > 1:
            made, better = (move + "!" * game.needs_call(move) for move in dice.sample(options, 2))
            reason = why_better(game, made, better)
            assert reason.text("en") != reason.text("nl")
            assert "  " not in reason.text("en") and " ." not in reason.text("en")
            if reason.key.endswith("splits"):
                rank = reason.values["ranks"].key[-1]
                held = [
                    Counter(card[0] for card in one.hand(game.turn))[rank]
                    for one in (game.play(made), game.play(better), game)
                ]
                assert 0 < held[0] < held[1] == held[2]


def imagined_before_play(game, seat, deals, seed):
    """The hands that each imagined deal gives to all seats, once the exchange is over."""
    found = []

    def perform(task, core, table, _sense, search, _moves, _answers):
        assert task.kind == exchange_playouts.EXCHANGE_AND_PLAY_OUT
        searcher.begin_imagining(core, table, search, seat)
        for _ in range(deals):
            exchange_playouts.deal_again(core, search, seat)
            sampling.copy_round(core, search.world, search.trial)
            tasks.end_exchange(core, search, NOBODY, PASS)
            found.append([notation.hand_of(core, search.trial, other) for other in range(game.rules.players)])

    Trials(game, seat, dataclasses.replace(ROUGH, perform=perform), seed).play_out([CARRY_ON], 1)
    return found


def exchanged(rules, hands):
    game = Round.from_hands(rules, hands, ranking=range(len(hands)))
    while game.owed:
        game = game.play(bot_move(game, "careful"))
    return game


@pytest.mark.parametrize(("seat", "blind"), [(0, False), (1, False), (2, False), (3, False), (3, True)])
def test_before_play_the_imagined_hands_are_on_average_the_real_ones(seat, blind):
    """A review's luck is unbiased only if this holds. Lone low cards are what an exchange moves most."""

    def lone_low_cards(hand):
        return sum(count == 1 for rank, count in Counter(card[0] for card in hand).items() if rank in "34567")

    rules, errors = Rules(blind_exchange=blind), []
    for seed in range(150):
        game = exchanged(rules, Round.deal(rules, seed).start.hands)
        (hands,) = imagined_before_play(game, seat, 1, seed)
        assert list(map(len, hands)) == list(game.view().counts)
        errors.append([lone_low_cards(hand) - lone_low_cards(game.hand(other)) for other, hand in enumerate(hands)])
    assert all(abs(fmean(column)) < 0.35 for column in zip(*errors, strict=True))


def test_a_president_imagines_no_card_with_the_beggar_above_those_received():
    rules = Rules()
    for seed in range(20):
        game = exchanged(rules, Round.deal(rules, seed).start.hands)
        received, returned = (gift.cards for gift in game.gifts if 0 in (gift.seat, gift.to))
        lowest = min(notation.number_of(rules.core, card) for card in received)
        for hands in imagined_before_play(game, 0, 3, seed):
            assert all(notation.number_of(rules.core, card) < lowest for card in set(hands[3]) - set(returned))
