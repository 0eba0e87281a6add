"""The compiled simulator against the table, which plays the same matches interpreted and is counted here by hand."""

import random
from collections import Counter
from itertools import takewhile

import pytest

from kaarttafel.analysis.president.simulator import threads
from kaarttafel.analysis.president.simulator.compiled import Simulator
from kaarttafel.analysis.president.simulator.counting import USES
from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.president import Match, Rules, bot_jump, bot_move
from kaarttafel.president.rulebook.state import EFFECTS, MAX_PLAYERS
from tests.president.mixes import random_rules


def at_the_table(rules, bots, seed, number, rounds, **budget):
    """The match, its finished rounds, and how many turns offered a choice."""
    match, games, choices = Match.start(rules, seed, rounds=rounds, number=number), [], 0
    while True:
        game = match.round
        if game.over:
            games.append(game)
            if match.over:
                return match, games, choices
            match = match.next_round()
            continue
        asked = {"seed": seed, "match": number, "number": len(match.past), **budget}
        early = takewhile(game.turn.__ne__, game.jumpers())
        jump = next(filter(None, (bot_jump(game, seat, bots[match.seating[seat]], **asked) for seat in early)), None)
        move = jump or bot_move(game, bots[match.seating[game.turn]], **asked)
        if not game.owed:
            choices += bool(jump) or len(game.options()) > 1
        match = match.play(move)


def assert_same_games(rules, bots, seed, number, rounds, **budget):
    match, games, choices = at_the_table(rules, bots, seed, number, rounds, **budget)
    counts = Simulator(rules.core, bots, rounds=rounds, seed=seed, **budget).play(number, 1)[0]
    steps = [step for game in games for step in game.steps]
    places = Counter((player, place - 1) for result in match.results for player, place in enumerate(result))
    assert {divmod(at, MAX_PLAYERS): count for at, count in enumerate(counts["places"]) if count} == places
    assert (counts["moves"], counts["choices"]) == (len(steps), choices)
    assert list(counts["effects"]) == [sum(effect in step.effects for step in steps) for effect in EFFECTS]
    uses = dict(zip(USES, counts["uses"], strict=True))
    assert uses["uprising"] == sum(game.uprising for game in games)
    assert uses["jokers"] == sum("X" in step.cards for step in steps)
    assert uses["call_last_card"] == sum(step.move.endswith("!") for step in steps)


@pytest.mark.parametrize("seed", range(40))
def test_both_speeds_play_the_same_games_under_any_mix_of_rules(seed):
    dice = random.Random(seed)
    rules = random_rules(dice)
    bots = dice.choices(["random", "lowest", "careful"][: 2 + seed % 2], k=rules.players)
    assert_same_games(rules, bots, dice.randrange(2**32), dice.randrange(2**32), rounds=3)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_the_compiled_searcher_sees_no_more_than_its_seat(seed):
    rules = random_rules(random.Random(seed), players=3 + seed, decks=1, jump_in=seed % 2 == 0)
    bots = ["searcher", "careful", "searcher", *["lowest"] * seed]
    assert_same_games(rules, bots, seed, number=seed, rounds=2, playouts=6)


def test_the_measures_are_what_one_would_count_at_the_table():
    rules, bots, rounds = Rules(players=5, reseat=True, jokers=1), ["random", *["lowest"] * 4], 12
    played = [at_the_table(rules, bots, 3, number, rounds) for number in range(3)]
    found = threads.run(Experiment((rules,), ",".join(bots), 3, rounds, seed=3))[0].estimates()

    def mean(values):
        values = list(values)
        return sum(values) / len(values)

    def later(place, after=1):
        pairs = (pair for match, _, _ in played for pair in zip(match.results, match.results[after:], strict=False))
        return [then[now.index(place)] for now, then in pairs]

    def high_cards(hand):
        return sum(card[0] in "A2X" for card in hand)

    results = [result for match, _, _ in played for result in match.results]
    games = [game for _, each, _ in played for game in each]
    titled = [game for game in games if game.start.ranking]
    firsts = [
        (len(hand), place)
        for game in games
        if not game.start.ranking
        for hand, place in zip(game.start.hands, game.places, strict=True)
    ]
    moves = sum(len(game.steps) for game in games)
    watched = sum(len(step.placed) * (len(game.steps) - at) for game in games for at, step in enumerate(game.steps, 1))
    by_size = {size: mean(place for held, place in firsts if held == size) for size in (10, 11)}
    expected = {
        "president_stays": mean(place == 1 for place in later(1)),
        "beggar_stays": mean(place == 5 for place in later(5)),
        "beggar_comes_back": mean(place <= 2 for place in later(5)),
        "beggar_to_president": mean(place == 1 for place in later(5)),
        "reign_length": 1 / mean(place != 1 for place in later(1)),
        "transition.2.4": mean(place == 4 for place in later(2)),
        "president_again.8": mean(place == 1 for place in later(1, 8)),
        "former_president.3": mean(later(1, 3)),
        "former_beggar.2": mean(later(5, 2)),
        "moves_per_round": moves / len(games),
        "tricks_per_round": mean(1 + sum("trick_over" in step.effects for step in game.steps) for game in games),
        "no_choice": 1 - sum(choices for _, _, choices in played) / moves,
        "time_out": watched / (5 * moves),
        "skill": mean(place < result[0] for result in results for place in result[1:]),
        "mean_place.1": mean(result[0] for result in results),
        "points.2": mean(match.scores[1] / rounds for match, _, _ in played),
        "place_by_hand_size.10": by_size[10],
        "extra_card_cost": by_size[11] - by_size[10],
        "place_by_turn.1": mean(each[0].places[each[0].start.turn] for _, each, _ in played),
        "place_behind_president.1": mean(game.places[(game.start.ranking[0] + 1) % 5] for game in titled),
        "high_cards_dealt.5": mean(high_cards(game.start.hands[game.start.ranking[-1]]) for game in titled),
        "fires.jokers": mean(sum("X" in step.cards for step in game.steps) for game in games),
    }
    assert {name: found[name].value for name in expected} == pytest.approx(expected)
