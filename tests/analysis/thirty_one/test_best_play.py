"""Best play on both sides, checked apart from the solver: by brute force on small decks, and by the exact edge."""

import itertools
import json
import random
import re
import signal
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from kaarttafel import cli
from kaarttafel.analysis import jobs
from kaarttafel.analysis import thirty_one as analysis
from kaarttafel.analysis.cache import cache_folder
from kaarttafel.analysis.thirty_one.best_play import packing, unsorted
from kaarttafel.analysis.thirty_one.best_play.duel import Duel, chips
from kaarttafel.analysis.thirty_one.best_play.search import search
from kaarttafel.analysis.thirty_one.best_play.tree import NOTHING, SLOTS
from kaarttafel.core.steps import finish
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.best_play.solution import SOLVE, Solution, stored_solution
from kaarttafel.thirty_one.best_play.strategies import Strategies
from kaarttafel.thirty_one.bots import best
from kaarttafel.thirty_one.exact_odds.win_chance import new_search
from kaarttafel.thirty_one.hands import KINDS, full_deck
from kaarttafel.thirty_one.state import MAX_HAND, TableState, core_of
from tests.analysis.thirty_one.test_brute_force import BUST, THIRTY_ONE, rank
from tests.rig import INTERRUPTIBLE

# The specification's brackets, from another solver.
KNOWN = {"A": (0.205542, 0.205642), "4": (0.149742, 0.149826), "7": (-0.093289, -0.093202), "T": (-0.022017, -0.02192)}
SMALL = [
    ("7", "A2468TTT", {}),
    ("T", "A379TTT", {}),
    ("A", "AA2289TT", {"aces": "one_low", "twos": "beats_fourteen"}),
    ("2", "AA2459TT", {"aces": "alternating", "fourteen": "plain"}),
    ("4", "35TT", {}),
]


def small_duel(first, others, rules, **how):
    return Duel(rules.scoring, tuple((first + others).count(kind) for kind in KINDS), KINDS.index(first), **how)


def solved(first, others, rules):
    duel = small_duel(first, others, rules)
    found = finish(search(duel))
    return Solution(rules, first, found.low, found.high, packing.strategies(duel, found).packed())


def is_shown(hand, rules):
    return rank(hand, rules) == BUST or rank(hand, rules) > 30


def stand_or_draw(hand, worlds, rules):
    """Best play over weighted worlds that the player cannot tell apart."""
    if rank(hand, rules) in (BUST, THIRTY_ONE):
        return sum(worlds.values()) * (1 if rank(hand, rules) else -1)
    stand = sum(weight if rank(hand, rules) > theirs else -weight for (theirs, _), weight in worlds.items())
    by_next = defaultdict(Counter)
    for (theirs, rest), weight in worlds.items():
        by_next[rest[:1]][theirs, rest[1:]] += weight
    if "" in by_next:
        return stand
    return max(stand, sum(stand_or_draw(hand + card, later, rules) for card, later in by_next.items()))


def sorted_with(hand, move):
    return "".join(sorted(hand if move == "show" else hand.replace(move, "?", 1)))


def brute_reply_to_dealer(first, others, rules, dealer, laid=sorted_with):
    orders, seen, settled = set(map("".join, itertools.permutations(others))), defaultdict(Counter), 0
    for order in orders:
        reach = 1 / len(orders)
        for size in range(1, len(order) + 1):
            hand, theirs = order[:size], rank(order[:size], rules)
            if theirs in (BUST, THIRTY_ONE):
                settled += reach if theirs == BUST else -reach
                break
            moves = dealer(hand)
            for move in moves.keys() - {"draw"}:
                seen[laid(hand, move)][theirs, order[size:]] += reach * moves[move]
            if not (reach := reach * moves.get("draw", 0)):
                break
    return settled + sum(stand_or_draw(first, worlds, rules) for worlds in seen.values())


def brute_reply_to_player(first, others, rules, draw_share):
    def after_a_card(hand, rest, value):
        return sum(value(hand + card, rest.replace(card, "", 1)) for card in rest) / len(rest)

    @cache
    def stopped(shown, theirs, deck):
        def player(hand, rest):
            if rank(hand, rules) in (BUST, THIRTY_ONE):
                return 1 if rank(hand, rules) else -1
            draws = draw_share(hand, shown) if rest else 0
            drawing = draws * after_a_card(hand, rest, player) if draws else 0
            return drawing + (1 - draws) * (1 if rank(hand, rules) > theirs else -1)

        return player(first, deck)

    @cache
    def dealer(hand, rest):
        if rank(hand, rules) in (BUST, THIRTY_ONE):
            return -1 if rank(hand, rules) else 1
        showings = [hand] if is_shown(hand, rules) else [hand.replace(card, "?", 1) for card in hand]
        stops = [stopped("".join(sorted(shown)), rank(hand, rules), rest) for shown in showings]
        return min([*stops, *([after_a_card(hand, rest, sorted_dealer)] if rest else [])])

    def sorted_dealer(hand, rest):
        return dealer("".join(sorted(hand)), rest)

    return after_a_card("", others, sorted_dealer)


@pytest.mark.parametrize(("first", "others", "settings"), SMALL)
def test_both_ends_of_the_bracket_equal_a_best_reply_by_brute_force(first, others, settings):
    rules = Rules(**settings)
    solution = solved(first, others, rules)
    deck = [(first + others).count(kind) for kind in KINDS]
    core, search = replace(core_of(rules), supply=[0, *deck]), new_search(rules.scoring)

    def draw_share(hand, shown):
        table = TableState(turn=1, hidden=shown.find("?"))
        for seat, cards in enumerate((shown, hand)):
            values = [KINDS.find(card) + 1 for card in cards]
            table.cards[seat * MAX_HAND : seat * MAX_HAND + len(cards)], table.sizes[seat] = values, len(cards)
        return best.draw_share(core, table, solution.row, search)

    assert brute_reply_to_dealer(first, others, rules, solution.dealer) == pytest.approx(solution.high, abs=1e-12)
    assert brute_reply_to_player(first, others, rules, draw_share) == pytest.approx(solution.low, abs=1e-12)
    assert -1e-12 <= solution.high - solution.low <= 0.0002


@pytest.mark.parametrize(("first", "others", "settings"), SMALL[:3])
def test_the_reply_to_a_dealer_who_moves_at_random_equals_brute_force(first, others, settings):
    rules, chance = Rules(**settings), random.Random(31)
    duel = small_duel(first, others, rules)
    share = np.array([chance.random() * (9 if ending < 0 else 1) for ending in duel.tree.ending])
    share /= np.bincount(duel.node, share)[duel.node]
    moves = defaultdict(dict)
    for held, ending, often in zip(duel.hands.held[duel.side.hand[duel.node]], duel.tree.ending, share, strict=True):
        hand = "".join(sorted("".join(kind * count for kind, count in zip(KINDS, held, strict=True))))
        moves[hand]["draw" if ending < 0 else [*KINDS, "show"][ending % SLOTS]] = often
    expected = brute_reply_to_dealer(first, others, rules, lambda hand: moves["".join(sorted(hand))])
    assert chips(duel.against_dealer(share)) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(("first", "others", "settings"), SMALL)
def test_the_reply_that_reads_the_whole_order_equals_brute_force(first, others, settings):
    rules, chance = Rules(**settings), random.Random(31)
    duel = small_duel(first, others, rules, without="sorting")
    share = np.array([chance.choice([1, 1, 2]) * (9 if ending < 0 else 1) for ending in duel.tree.ending])
    share = share / np.bincount(duel.node, share)[duel.node]
    moves = defaultdict(list)
    for node, ending, often in zip(duel.node, duel.tree.ending, share, strict=True):
        moves[tuple(duel.hands.held[duel.side.hand[node]]), KINDS[duel.side.mark[node]]].append((ending, often))

    def dealer(hand):
        """A move that stops is the cards as they then lie."""
        made = Counter()
        for ending, often in moves[tuple(map(hand.count, KINDS)), hand[-1]]:
            if ending < 0 or ending % SLOTS == NOTHING:
                made["draw" if ending < 0 else hand] = often
                continue
            places = [at for at, card in enumerate(hand[:-1]) if card == KINDS[ending % SLOTS]]
            places = [len(hand) - 1] if duel.side.told[ending // SLOTS] == NOTHING else places
            made.update({f"{hand[:at]}?{hand[at + 1 :]}": often / len(places) for at in places})
        return made

    exact = unsorted.against_dealer(duel, share)
    assert chips(exact) == pytest.approx(brute_reply_to_dealer(first, others, rules, dealer, lambda _, lie: lie))
    assert duel.against_dealer(share) - 1e-12 <= exact <= unsorted.against_dealer(duel, share, 0.01) <= exact + 0.01


def test_the_reply_to_a_dealer_who_stands_on_26_and_hides_nothing_is_the_exact_edge():
    """A player who knows the hidden card plays against each ending apart."""
    first, duel = "7", Duel(Rules().scoring, tuple(full_deck(1)), KINDS.index("7"))
    stops = duel.hands.score[duel.side.hand[duel.node]] >= 2 * 26
    busts, ends = duel.play(duel.pure_strategy(1.0 * (stops == (duel.tree.ending < 0))))
    infosets, slots = np.nonzero(ends)
    worth = duel.worth(infosets, np.eye(SLOTS, 10)[slots])[np.arange(len(slots)), slots]
    expected = analysis.edge(dealer_stands=26, hides="none").by_first_card[first]
    assert chips(busts + worth @ ends[infosets, slots]) == pytest.approx(expected, abs=1e-9)


@pytest.mark.slow
def test_a_freedom_less_never_helps_the_dealer():
    rules, cards = Rules(), "A234567899TTTT"
    deck = tuple(cards.count(kind) for kind in KINDS)

    def value(without):
        found = [finish(search(Duel(rules.scoring, deck, first, without), 0.001)) for first in range(10)]
        assert all(one.low <= one.high + 1e-12 for one in found)
        return np.average([(one.low, one.high) for one in found], axis=0, weights=deck)

    free, blind = value(""), finish(search(Duel(rules.scoring, deck, None), 0.001))
    assert min(value("choosing")[0], value("sorting")[0], blind.low) > free[1]


def test_the_stored_brackets_are_narrow_and_overlap_those_of_the_specification():
    found = analysis.solve()
    assert found.low <= -0.00996 and found.high >= -0.01006 and found.high < 0
    for row in found.by_first_card.itertuples():
        low, high = KNOWN.get(row.first_card, (-1, 1))
        assert 0 <= row.high - row.low <= 0.0002
        assert row.low <= high and row.high >= low


def test_the_stored_dealer_holds_the_player_to_the_high_end():
    best = analysis.edge(dealer_stands="best")
    assert best.by_first_card == pytest.approx({kind: stored_solution(Rules(), kind).high for kind in KINDS}, abs=1e-9)
    assert sum(best.dealer_scores.values()) == pytest.approx(1)
    assert analysis.edge(dealer_stands="best", player_stands=27).player_ev < best.player_ev


def test_the_edge_against_the_best_dealer_with_cards_gone_equals_brute_force():
    cards, rules = "A46789TTT", Rules()
    gone = list((Counter("A23456789TTTT" * 4) - Counter(cards)).elements())
    found = analysis.edge(dealer_stands="best", gone=gone).by_first_card["8"]
    dealer = stored_solution(rules, "8").dealer
    assert found == pytest.approx(brute_reply_to_dealer("8", cards.replace("8", ""), rules, dealer), abs=1e-12)


@pytest.mark.parametrize("shown", ["378", "TT", "77T"])
def test_the_hidden_weights_are_the_belief_of_the_exact_best_reply(shown):
    solution, duel = stored_solution(Rules(), "T"), Duel(Rules().scoring, tuple(full_deck(1)), KINDS.index("T"))
    _, ends = duel.play(packing.dealers_shares(duel, Strategies.unpacked(solution.strategies)))
    is_sight = (duel.hands.held[duel.side.shown[duel.observation]] == [shown.count(kind) for kind in KINDS]).all(axis=1)
    (belief,) = duel.belief(ends, np.flatnonzero(is_sight))
    weights = solution.hidden_weights(shown)
    assert len(weights) > 1
    assert [weights.get(kind, 0) / max(weights.values()) for kind in KINDS] == pytest.approx(belief)


def test_the_command_gives_the_bracket_and_the_dealers_strategy(capsys):
    assert cli.run(["solve", "--json"]) == 0
    assert list(json.loads(capsys.readouterr().out)["by_first_card"]) == list(KINDS)
    assert cli.run(["solve", "--first", "boer", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["dealer"]["4 T"] == {"show": 1} and "2 3" not in answer["dealer"]
    for hand, moves in answer["dealer"].items():
        assert sum(moves.values()) == pytest.approx(1) and moves.keys() <= {"draw", "show", *hand.split()}
    assert cli.run(["solve", "--lang", "nl"]) == 0
    assert "wint de bank 1,0 per 100" in capsys.readouterr().out
    assert cli.run(["solve", "--first", "7"]) == 0
    assert re.search(r"4 10 +show 100%.*10 10 10 +hide 10 100%", capsys.readouterr().out, re.DOTALL)
    assert cli.run(["solve", "--first", "7 8"]) == 2


def test_what_was_solved_is_kept(monkeypatch):
    rules, asked = Rules(twos="four"), []

    def job(case, workers):
        asked.append(case.first)
        yield 0.5
        return solved("7", "A2468TTT", case.rules)

    monkeypatch.setitem(jobs._functions, SOLVE, job)
    shares = []
    assert analysis.solve(rules, "7", progress=shares.append) == analysis.solve(rules.replace(max_bet=9), "7")
    assert asked == ["7"] and shares[-1] == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_the_command_without_waiting_for_the_answer(tmp_path, monkeypatch):
    # The user's cache may hold the answer already, so only its compiled code is shared.
    (compiled := cache_folder() / "compiled").mkdir(parents=True, exist_ok=True)
    (tmp_path / "compiled").symlink_to(compiled)
    monkeypatch.setenv("KAARTTAFEL_CACHE", str(tmp_path))
    command = [*INTERRUPTIBLE, "solve", "--rule", "decks=2", "--rule", "aces=one_low", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert "%" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        answer, said = process.communicate()
    assert (process.returncode, answer) == (130, "") and "Traceback" not in said
