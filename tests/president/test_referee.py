import dataclasses
import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kaarttafel.president import Round, Rules
from kaarttafel.president.notation import read_move, to_play
from kaarttafel.president.referee import Question, find_switches, read_question, rule_on
from kaarttafel.president.referee.as_round import imagined_round
from kaarttafel.president.referee.deciding_rules import candidates
from kaarttafel.president.referee.judging import replay_question
from kaarttafel.president.referee.ruling import legal_plays
from kaarttafel.president.rulebook import order
from kaarttafel.words import BadInput
from tests.president.mixes import HOUSE_RULES, after_a_revolution, random_move, random_rules, tables_with


def asked(trick, play, hand="", *, rules=None, **facts):
    return dataclasses.replace(read_question(Rules.read(rules or {}), trick, play, hand), **facts)


def switches(question):
    found = find_switches(question).verdicts
    return {" ".join(change.key for change in changes): verdict for changes, verdict in found.items()}


def real_positions(seed, game=None, moves=40):
    """Positions of a real round in which nobody is out, each with the question that describes it."""
    dice = random.Random(seed)
    game = game or Round.deal(random_rules(dice), seed)
    trick, leader, was_reversed, last = [], game.turn, game.reversed, len(game.moves) + moves
    while not any(game.places) and len(game.moves) < last:
        hand = game.hand(game.turn)
        tried = dice.choice([random_move(game, dice), " ".join(dice.sample(hand, min(len(hand), dice.randint(1, 3))))])
        facts = {"hand": hand, "called": False, "reversed": was_reversed, "opening": bool(game.view(None).opening)}
        if (jumper := read_move(tried).seat) is not None:
            facts |= {"hand": game.hand(jumper), "seat": (jumper - leader) % game.rules.players}
        yield game, leader, tried, Question(game.rules, tuple(trick), read_move(tried), **facts)
        game = game.play(random_move(game, dice))
        step = game.steps[-1]
        trick.append(read_move(step.move if step.lies else "pass"))
        if not any(earlier.lies for earlier in game.view(None).trick):
            trick, leader, was_reversed = [], game.turn, game.reversed


def ground_holds(reason, game, step):
    """What the referee's sentence claims, checked on the real round."""
    lying = [earlier for earlier in game.view(None).trick if earlier.lies]
    if reason == "pass_when_stuck":
        return "pass" in game.options() and game.rules.must_play
    if reason in ("lead", "pass"):
        return (bool(lying), bool(step.cards)) == (reason == "pass", reason == "lead")
    if reason in ("higher", "lower"):
        core, table = game.rules.core, game._table
        rise = order.strength(core, to_play(core, table, read_move(step.move))) - table.pile_strength
        is_enough = len(step.cards) >= len(lying[-1].cards)
        return is_enough and game.reversed == (reason == "lower") and (rise < 0 if game.reversed else rise > 0)
    if reason == "jokers":
        return set(step.cards) == {"X"}
    if reason in ("equal", "lower_rank"):
        return reason in game.rules.settings() and bool(lying)
    return reason in step.effects


def assert_agrees(positions):
    for game, leader, tried, question in positions:
        ruling, refusal = rule_on(question), game.refusal(tried)
        assert ruling.reversed == game.reversed
        if question.seat is None:
            assert (leader + ruling.seat) % game.rules.players == game.turn
            assert legal_plays(question, 12) == (game.options()[:12], len(game.options()))
            assert set(ruling.readings) <= set(game.readings(tried))
        if refusal:
            assert (ruling.verdict, ruling.reason) == ("refused", refusal.reason)
            assert ruling.why.text("nl") == refusal.text("nl")
        else:
            step = game.play(tried).steps[-1]
            assert (ruling.outcome.step.cards, ruling.outcome.step.effects) == (step.cards, step.effects)
            assert ground_holds(ruling.reason, game, step), ruling.why
            assert ruling.why.text("en") != ruling.why.text("nl")


@settings(derandomize=True, max_examples=15, deadline=None, database=None)
@given(st.integers(0, 2**32 - 1))
def test_the_referee_agrees_with_a_real_round(seed):
    assert_agrees(real_positions(seed))


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_the_referee_agrees_under_each_rule_also_after_whatever_reverses_the_order(name):
    for seed, rules in enumerate(tables_with(name)):
        assert_agrees(real_positions(seed, Round.deal(rules, seed), moves=8))
        if turned := after_a_revolution(rules):
            assert_agrees(positions := list(real_positions(seed, turned, moves=8)))
            assert imagined_round(positions[0][-1], 1).reversed
        else:
            assert not rule_on(Question(rules, reversed=True)).reversed


@settings(derandomize=True, max_examples=5, deadline=None, database=None)
@given(st.integers(0, 2**32 - 1))
def test_every_switch_that_the_referee_offers_gives_the_verdict_that_it_promises(seed):
    for _, _, _, question in itertools.islice(real_positions(seed), 1, 6):
        fixed = dataclasses.replace(question, seat=rule_on(question).seat)
        for changes, verdict in find_switches(question).verdicts.items():
            switched = dataclasses.replace(fixed, rules=question.rules.replace(**dict(changes)))
            assert rule_on(switched).verdict == verdict


@pytest.mark.parametrize(
    ("question", "reason", "expected"),
    [
        (asked("9 9", "2"), "wrong_shape", ["two_clears=true"]),
        (asked("7", "7"), "too_low", ["equal=allowed", "equal=skips"]),
        (asked("9", "5"), "too_low", []),
        (asked("8 8", "10 joker"), "jokers", ["jokers=2 wild_jokers=true"]),
        (asked("7H", "7H"), "copies", ["decks=2 equal=allowed", "decks=2 equal=skips"]),
        (asked("", "5H 6H X"), "jokers", ["jokers=2 wild_jokers=true straights=true"]),
        (
            asked("A", "5 5 5 5 X"),
            "jokers",
            [
                f"jokers=2 wild_jokers=true {more}"
                for more in ("bomb=true big_sets=true", "big_sets=true count_beats_rank=true")
            ],
        ),
        (
            asked("", "5 5 5 2 X", rules={"jokers": 2}),
            "not_a_combination",
            ["wild_jokers=true big_sets=true wild_twos=true"],
        ),
        (asked("3H/4H", "9S", rules={"suit_lock": True}), "wrong_suit", ["suit_lock=false"]),
        (asked("4/pass/6/7/9", "10", rules={"pass_once": True}, seat=1), "locked_out", ["pass_once=false"]),
        (asked("7/7", "9", rules={"equal": "skips"}, seat=2), "skipped", ["equal=allowed"]),
        (asked("8", "9", rules={"eight_cuts": True}, seat=1), "not_leading", ["eight_cuts=false"]),
        (asked("5", "9", rules={"revolution": True}, reversed=True), "too_low", ["revolution=false"]),
        (asked("5", "9 9 9 9", rules={"bomb": True}, seat=3), "out_of_turn", []),
        (asked("5", "9H", "3C 9S"), "not_held", []),
        (asked("", "pass"), "must_lead", []),
        (
            asked("7", "5", rules={"pack": "piquet"}),
            "not_in_pack",
            ["pack=two_high lower_rank=7", "pack=ace_high lower_rank=7"],
        ),
        (asked("7", "8", rules={"lower_rank": "7"}), "too_high", ["lower_rank=none"]),
        (asked("5", "pass", "9 K", rules={"must_play": True}), "must_play", ["must_play=false"]),
        (asked("5/6", "9", rules={"one_lap": True}, seat=0), "had_turn", []),
        (asked("7", "7 7 7", seat=3), "out_of_turn", ["jump_in=true"]),
        (asked("7", "7 7", rules={"jump_in": True}, seat=3), "out_of_turn", []),
        (asked("X", "3S", rules={"jokers": 2}), "too_low", ["spade_three=true"]),
    ],
)
def test_a_refusal_comes_with_the_fewest_switches_that_lift_it(question, reason, expected):
    ruling = rule_on(question)
    assert (ruling.verdict, ruling.reason) == ("refused", reason)
    assert ruling.why.text("en") != ruling.why.text("nl")
    assert switches(question) == dict.fromkeys(expected, "allowed")


def test_the_opening_card_is_demanded_of_the_first_play_of_round_one_only():
    rules = Rules(open_with_card=True)
    assert rule_on(read_question(rules, "", "5H", opening=True)).reason == "must_open"
    assert rule_on(read_question(rules, "5H", "6H", opening=True)).verdict == "earlier"
    assert rule_on(read_question(rules, "", "3C 3H", opening=True)).verdict == "allowed"
    assert rule_on(read_question(rules, "", "5H", "5H 9S", opening=True)).verdict == "allowed"
    assert rule_on(read_question(rules, "", "5H")).verdict == "allowed"


def test_out_of_turn_a_hand_may_only_jump_in():
    question = asked("7H", "7S 7D 7C", "7S 7D 7C KH", rules={"jump_in": True}, seat=3)
    ruling = rule_on(question)
    assert (ruling.reason, ruling.outcome.step.next_turn, legal_plays(question, 9)) == ("jump_in", 3, (["7C 7D 7S"], 1))


def test_whether_you_may_pass_under_must_play_depends_on_your_hand():
    rules = {"must_play": True}
    assert [rule_on(asked("K", "pass", hand, rules=rules)).verdict for hand in ("", "4 5", "4 A")] == [
        "depends",
        "allowed",
        "refused",
    ]


def test_an_article_is_no_ace():
    question = asked("een 7", "a 9")
    assert (rule_on(question).verdict, len(question.play.cards)) == ("allowed", 1)
    assert [str(reading) for reading in question.readings] != []


@settings(derandomize=True, max_examples=10, deadline=None, database=None)
@given(st.integers(0, 2**32 - 1))
def test_the_round_that_is_imagined_for_advice_has_the_real_options(seed):
    for game, _, _, question in itertools.islice(real_positions(seed), 8):
        imagined = imagined_round(dataclasses.replace(question, seat=None, hand=game.hand(game.turn)), 1)
        assert (imagined.hand(imagined.turn), imagined.options()) == (game.hand(game.turn), game.options())


def test_nobody_plays_on_their_own_cards():
    assert rule_on(asked("5", "9", seat=0)).reason == "own_cards"


def test_the_search_finds_what_trying_all_pairs_of_switches_finds():
    dice, found = random.Random(6), 0
    cards = ["5H", "5S", "6H", "7H", "8H", "8C", "2D", "2S", "X", "9C", "9D", "9H", "9S"]
    for _ in range(60):
        rules = random_rules(dice).replace(call_last_card=False)
        trick, play = (" ".join(dice.sample(cards, dice.choice([1, 1, 2]))) for _ in range(2))
        question = read_question(rules, trick, play)
        before = replay_question(rules.core, question)
        if before.stop is None:
            continue
        # Another order of the cards is offered by itself, and not as half of a pair.
        changes = [change for change in candidates(question) if change.name not in ("pack", "twos_rank")]
        values = {change: getattr(change.applied_to(rules).core, change.name) for change in changes}
        fixed = dataclasses.replace(question, seat=before.seat)
        offered = [set(changes) for changes in find_switches(question).verdicts]
        for pair in itertools.combinations(values, 2):
            if (
                replay_question(rules.core._replace(**{change.name: values[change] for change in pair}), fixed).stop
                is None
            ):
                found += 1
                assert any(changes <= set(pair) for changes in offered), (question, pair)
        for changes in offered:
            assert rule_on(dataclasses.replace(fixed, rules=rules.replace(**dict(changes)))).outcome
    assert found > 50


def test_a_legal_play_comes_with_what_would_forbid_or_punish_it():
    question = asked("9 9", "2", rules={"two_clears": True}, left=0)
    assert switches(question) == {
        "pack=ace_high": "refused",
        "two_clears=false": "refused",
        "no_finish_on_two=true": "costly",
    }


def test_a_play_that_two_rules_allow_is_forbidden_only_without_both():
    question = asked("9", "2 2 2 2", rules={"two_clears": True, "bomb": True})
    assert switches(question) == {"two_clears=false bomb=false": "refused"}


def test_a_rule_that_changes_only_what_happens_is_named_apart():
    found = find_switches(asked("5", "A", left=0, president_in=True))
    assert (found.verdicts, [change.key for change in found.effects]) == (
        {},
        ["out_clears=true", "president_falls=true"],
    )


def test_a_low_card_is_said_to_be_fine_in_a_revolution():
    assert find_switches(asked("9", "5")).fine_in_revolution
    assert not find_switches(asked("9", "5 5")).fine_in_revolution


def test_a_forgotten_call_and_a_foul_finish_are_legal_but_costly():
    forgot = rule_on(asked("5", "9", rules={"call_last_card": True}, left=1, called=False))
    foul = rule_on(asked("5", "2", "2", rules={"no_finish_on_two": True}))
    assert [(r.verdict, r.reason) for r in (forgot, foul)] == [("costly", "taken_back"), ("costly", "foul_finish")]
    assert foul.outcome.step.placed == ((1, 4),)


def test_a_trick_that_cannot_have_been_played_names_the_turn():
    ruling = rule_on(asked("7 / 7", "9"))
    assert (ruling.verdict, str(ruling.why)[:7]) == ("earlier", "Turn 2 ")
    assert set(switches(asked("7 / 7", "9"))) == {"equal=allowed", "equal=skips"}


def test_without_a_hand_a_refusal_does_not_tell_you_to_pass():
    assert str(rule_on(asked("9", "5")).why) == "A 9 lies on the table, so you need one card: a 10 or higher."
    assert str(rule_on(asked("9", "5", "5 K")).why).endswith("You could play K♣. Or pass.")


def test_a_joker_that_can_be_read_in_two_ways_gives_the_other():
    rules = {"jokers": 2, "wild_jokers": True, "straights": True}
    assert rule_on(asked("", "5H 6H X", rules=rules)).readings == ("X=4H 5H 6H",)


@pytest.mark.parametrize(
    "typed",
    [
        "5H/pass/7S",
        "5♥ pas 7♠",
        "harten 5, ik pas, schoppen zeven",
        "5h > PASS > 7s /",
        "5 h; pas; 7 s",
        "5H\npass then 7S",
    ],
)
def test_a_trick_is_read_as_people_type_it(typed):
    assert [move.cards for move in read_question(Rules(), typed).trick] == [("5H",), (), ("7S",)]


@pytest.mark.parametrize(("trick", "play"), [("K K", "A A"), ("H H", "aas aas"), ("9 9", "10 10"), ("9C 9", "2 2")])
def test_ranks_alone_will_do(trick, play):
    assert rule_on(asked(trick, play)).verdict == "allowed"


def test_ranks_alone_never_make_the_same_card_twice_and_a_run_gets_one_suit():
    assert rule_on(asked("7 7", "7C 7", rules={"equal": "allowed"})).verdict == "allowed"
    assert rule_on(asked("4 5 6", "5 6 7", rules={"straights": True})).verdict == "allowed"
    assert rule_on(asked("4", "9H", "9 K")).verdict == rule_on(asked("4", "9", "9H KS")).verdict == "allowed"


@pytest.mark.parametrize(
    ("rules", "play"),
    [
        ({"suit_lock": True}, "9"),
        ({"red_twos": True}, "2"),
        ({"twos_rank": "black_highest"}, "2"),
        ({"club_three": True}, "3"),
    ],
)
def test_suits_are_never_guessed_where_they_count(rules, play):
    with pytest.raises(BadInput, match="Suits count"):
        asked("5H", play, rules=rules)


def test_input_past_the_limits_is_refused():
    for trick, hand in (("3 " + "/ pass" * 40, ""), ("", "3 " * 41)):
        with pytest.raises(BadInput, match="at most"):
            asked(trick, "", hand)
