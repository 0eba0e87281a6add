"""Only the rulebook knows what is legal: under any mix of options, bots, counts, refusals and hints agree with it."""

import re
from itertools import combinations

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kaarttafel.analysis.president.simulator.counting import had_choice
from kaarttafel.cards import JOKER, card_symbol
from kaarttafel.president import Round, bot_move, notation
from kaarttafel.president.advice.hints import advise
from kaarttafel.president.bots import careful
from kaarttafel.president.bots.simple import standing
from kaarttafel.president.refusals import play_symbols
from kaarttafel.president.rulebook import bits, dealing, listing, order, plays, tricks
from kaarttafel.president.rulebook.state import PASS, Verdict
from kaarttafel.words import say
from tests.president.bots.positions import ideas, with_rest_played
from tests.president.mixes import random_move, random_rules

USUAL_GROUNDS = range(Verdict.LEAD, Verdict.BOMB)
PROMISE_THE_LEAD = ("unbeatable", "ends_trick", "runs_out", "runs_out_later")


def for_any_round(examples):
    seeded = settings(max_examples=examples, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    return lambda test: seeded(given(small_rounds())(test))


@st.composite
def small_rounds(draw):
    """Every position of a short round on a few ranks, so that sets, straights, locks and powers are common."""
    dice = draw(st.randoms(use_true_random=True))
    rules = random_rules(dice, players=dice.randint(2, 4))
    pack = notation.cards_of(rules.core, dealing.pack_cards(rules.core))
    ranks = "".join(dict.fromkeys(card[0] for card in pack))
    start = dice.randrange(len(ranks))
    ranks, suits = (2 * ranks)[start : start + 5], dice.sample("CDHS", dice.choice([3, 4, 4]))
    # The ranks that a rule may name are those in play.
    named = [
        name for name, value in rules.settings().items() if isinstance(value, str) and value in set("3456789TJQKA2")
    ]
    rules = rules.replace(**{name: dice.choice(ranks) for name in named})
    deck = [card for card in pack if card[0] in ranks and card[1] in suits] * rules.deck_count + [JOKER] * rules.jokers
    dice.shuffle(deck)
    hands = [deck[seat : 6 * rules.players : rules.players] for seat in range(rules.players)]
    games = [Round.from_hands(rules, hands, reversed=dice.random() < 0.3, opening=min(hands[0]).replace(JOKER, ""))]
    while not (game := games[-1].play(random_move(games[-1], dice))).over:
        games.append(game)
    return games


def legal(game):
    """Each legal play with its ground, found by trying every choice of cards in every reading."""
    core, table, hand = game.rules.core, game._table, game.hand(game.turn)
    choices = {cards for size in range(len(hand)) for cards in combinations(hand, size + 1)}
    meant = (notation.to_play(core, table, notation.Move(cards)) for cards in choices)
    verdicts = {way: listing.judge(core, table, way) for play in meant for way in notation.readings(core, table, play)}
    return {play: verdict for play, verdict in verdicts.items() if plays.allows(verdict)}


def holding_only(game, play):
    core, table = game.rules.core, game._table.copy()
    dealing.empty_hand(table, game.turn)
    for card, _ in notation.laid_out(core, play):
        dealing.add_card(table, game.turn, notation.number_of(core, card))
    return game._with(_table=table)


@for_any_round(40)
def test_no_bot_overlooks_a_legal_rank(games):
    for game in games:
        core, table, found = game.rules.core, game._table, legal(game)
        assert set(listing.legal_plays(core, table)) - {PASS} == set(found)
        thought_of = {(play.rank, play.straight) for play in ideas(core, table, careful.WIDE) if play.size}
        assert {(play.rank, 0) for play in found if not play.straight} <= thought_of
        plain = [
            standing(core, table, play)
            for play, ground in found.items()
            if ground in USUAL_GROUNDS and not play.straight and table.pile_size in (0, play.size)
            if play.rank == bits.JOKER_RANK or plays.wild_count(play) == 0
        ]
        move = notation.to_play(core, table, notation.read_move(bot_move(game, "lowest")))
        assert move in found or (move == PASS and listing.may_pass(core, table))
        if plain and table.pile_size:
            assert move.size and standing(core, table, move) <= min(plain)


@for_any_round(25)
def test_a_bot_that_can_go_out_does(games):
    for game in games:
        for play in list(legal(game))[:3]:
            if not plays.is_foul_finish(game.rules.core, game._table, play):
                last = holding_only(game, play)
                assert all(last.play(bot_move(last, bot)).places[game.turn] for bot in ("careful", "searcher"))


@for_any_round(40)
def test_a_turn_counts_as_a_choice_exactly_when_there_are_several_moves(games):
    for game in games:
        moves = list(listing.legal_plays(game.rules.core, game._table))
        assert {had_choice(game.rules.core, game._table, move) for move in moves} == {len(moves) > 1}


def cards_asked(game, sentence):
    """The single cards that `so you need ...: 10s or higher.` describes, read as a person would."""
    core = game.rules.core
    pack = [*notation.cards_of(core, dealing.pack_cards(core)), *[JOKER] * (core.jokers >= game._table.pile_size)]
    level = {card: order.strength(core, notation.single(core, card)) for card in pack}
    found = re.search(
        r"so you need [^:.]*: (?:2s with )?(.*?)( or higher| or lower)?(, or .*?|, but no joker)?\.", sentence
    )
    if not found:
        assert "no rank can follow" in sentence
        return set()
    name, direction, jokers = found.groups()
    named = [
        c
        for c in pack
        if name.split(" or ")[0]
        in (str(card_symbol(c)), say(f"cards.one.{c[0]}", "en"), say(f"cards.many.{c[0]}", "en"))
    ]
    start = min(level[card] for card in named)
    wanted = {" or higher": start.__le__, " or lower": start.__ge__, None: start.__eq__}[direction]
    cards = {card for card in pack if wanted(level[card])}
    return cards if not jokers else cards - {JOKER} if "but no" in jokers else cards | {JOKER}


def assert_names_the_other_plays(game, said):
    """Each legal play that is not of a rank and a size that the refusal asks for is among what it adds."""
    core, table, added = game.rules.core, game._table, said.partition("may go on it too:")[2].partition(".")[0]
    for play in legal(game):
        has_size = play.size == table.pile_size or (play.size > table.pile_size and "or more cards of one" in said)
        if not (has_size and table.following_strengths >> order.strength(core, play) & 1):
            ranks = say(f"cards.many.{notation.rank_letter(core, play.rank)}", "en")
            assert (
                f"any number of {ranks}" in added
                or (play.size == 1 and f"{play_symbols(core, play)} alone" in added)
                or (play.size >= 4 and "a bomb" in added)
                or (play.size > table.pile_size and "any set of" in added)
                or (play.rank == table.pile_rank and "the four" in added)
            ), (said, play)


@for_any_round(20)
def test_a_refusal_is_true_and_what_it_suggests_is_legal(games):
    for game in games:
        core, table, hand = game.rules.core, game._table, game.hand(game.turn)
        suggestions = [
            " ".join(str(card_symbol(c.partition("=")[0])) for c in move.split())
            for move in game.options()
            if move != "pass"
        ]
        for refusal in filter(None, map(game.refusal, {"pass", *hand, " ".join(hand[:2]), " ".join(hand)})):
            said = refusal.text("en")
            assert said != refusal.text("nl")
            way_out = re.search(r"You could (?:play|lead) ([^.]*)\.", said)
            assert way_out[1] in suggestions if way_out else game.options() == ["pass"]
            assert ("Or pass" in said or "so pass" in said) == ("pass" in game.options())
            if direction := re.search(r"you need a (higher|lower) straight", said):
                assert direction[1] == ("lower" if game.reversed else "higher")
            if refusal.reason in ("too_low", "too_high", "wrong_shape") and not table.pile_straight:
                unlocked = table.copy()
                unlocked.locked_suits = 0
                pack = [*notation.cards_of(core, dealing.pack_cards(core)), *[JOKER] * (core.jokers >= table.pile_size)]
                sets = {card: notation.single(core, card)._replace(size=table.pile_size) for card in pack}
                good = {card for card in pack if plays.allows(plays.judge_following(core, unlocked, sets[card]))}
                named_apart = {JOKER} if "any number of jokers" in said else set()
                assert cards_asked(game, said) | named_apart == good | named_apart
                assert_names_the_other_plays(game, said)


@for_any_round(25)
def test_a_hint_is_legal_and_nobody_can_beat_what_it_calls_unbeatable(games):
    for game in (with_rest_played(game._with(_table=game._table.copy())) for game in games):
        move, reason = advise(game)
        key, after = getattr(reason, "parts", [reason])[0].key.removeprefix("president_advice."), game.play(move)
        if key == "pass.only":
            assert game.options() == ["pass"]
        while key in PROMISE_THE_LEAD and after.view().trick:
            assert (after.options(), after.jump_ins()) == (["pass"], [])
            after = after.play("pass")
        assert key not in PROMISE_THE_LEAD or after.turn == game.turn


@for_any_round(15)
def test_the_sets_that_are_planned_as_winning_leads_end_the_trick(games):
    for game in (game for game in games if game._table.pile_size == 0 and not game._table.opening):
        core, table = game.rules.core, game._table
        tally = bits.rank_tally(table.held[game.turn], table.twins[game.turn], 0)
        winning = tricks.winning_leads(core, table.reversed, table.playing & ~(1 << game.turn), tally)
        for play in legal(game):
            is_whole = (
                not play.straight and plays.wild_count(play) == 0 and play.size == bits.count_of(tally, play.rank)
            )
            if is_whole and play.size < table.size[game.turn] and not plays.is_club_three(core, play):
                after = game.play(notation.write_play(core, table, play) + "!")
                assert bool(winning & bits.of_rank(play.rank)) == (after.turn == game.turn)
