"""What a device is sent does not depend on cards that its seat may not see, nor on the key of the deal."""

import json
import random
import re
from contextlib import suppress
from copy import copy
from dataclasses import replace

import pytest

from kaarttafel.cards import card_symbol
from kaarttafel.core.games import play_through
from kaarttafel.president import Round
from kaarttafel.president.notation import sort_cards
from kaarttafel.rooms import jump_window
from kaarttafel.site.server.rooms.live import frame_for
from kaarttafel.table.president.screens.match import interlude
from kaarttafel.table.president.screens.match.form import rules_in_short
from kaarttafel.thirty_one import Game
from kaarttafel.words import BadInput
from tests.president.mixes import random_rules
from tests.rooms.party import Party


def swapped(cards, hidden, dice):
    """The cards, with those that are `hidden` in each other's places."""
    others = [card for card in cards if card in hidden]
    dice.shuffle(others)
    return [others.pop() if card in hidden else card for card in cards]


def hidden_from(room, seat):
    if room.game == "president":
        game, seen = room.round, room.round.view(seat)
        dealt = [card for hand in game.start.hands for card in hand]
        shown = [card for told in (*seen.steps, *seen.gifts) for card in told.cards]
        return set(dealt) - {*seen.hand, *shown, game.start.opening}
    seen = room.position.view(seat)
    return set(room.position.history[-1].opening.deck) - {card for hand in (*seen.hands, seen.order) for card in hand}


def twin_of(room, seat, dice):
    """The room after the same moves from another deal with another key, if the seat cannot tell the two apart."""
    hidden = hidden_from(room, seat)
    with suppress(BadInput):
        if room.game == "president":
            start, match = room.round.start, room.record.match
            cards = iter(swapped([card for hand in start.hands for card in hand], hidden, dice))
            hands = tuple(sort_cards([next(cards) for _ in hand]) for hand in start.hands)
            game = play_through(Round(replace(start, hands=hands)), room.round.moves)
            record = room.record.at(replace(match, round=game, seed=match.seed ^ 1, number=match.number ^ 1))
            return replace(room, record=record) if game.view(seat) == room.round.view(seat) else None
        real = room._replayed(room.length)
        opening, moves = real.history[-1]
        opening = opening._replace(deck=tuple(swapped(opening.deck, hidden, dice)))
        game = play_through(Game.from_opening(real.rules, opening, real.shuffles._replace(seed=1, match=2)), moves)
        return (replace(room, table=game), replace(room, table=real)) if game.view(seat) == real.view(seat) else None
    return None


def all_that_is_sent(party, room, key, tries):
    """The device's frame, when the room goes on by itself, and the answers to what the device tries."""
    party = copy(party)
    sent = [frame_for(room, party.visit(key)), room.due()]
    for action in tries:
        party.room, party.private = room, {}
        try:
            party.send(key, **action)
            sent.append(frame_for(party.room, party.visit(key)) if party.room is room else "moved")
        except BadInput as refusal:
            sent.append(refusal.text())
    return sent


def probes(room, dice):
    """Tries that could tell what another seat holds."""
    if room.game != "president":
        return [{"kind": "hint"}, {"kind": "stand", "cards": [dice.choice(room.position.deck)]}, {"kind": "review_own"}]
    other = dice.randrange(len(room.seats))
    card = dice.choice(room.round.hand(other) or ["7H"])
    return [
        {"kind": "choose", "move": f"{other}: {card}"},
        {"kind": "play", "cards": [f"{other}:", card]},
        {"kind": "play", "cards": [card]},
        {"kind": "jump_in", "seat": other},
        *[{"kind": "hint"}] * (dice.random() < 0.2),
    ]


def check(party, dice):
    """Gives whether there was a twin to compare with."""
    room, key = party.room, dice.choice(sorted(party.present))
    member = room.member_with(key)
    seat = member and room.seat_of(member)
    sent = json.dumps(frame_for(room, party.visit(key)), ensure_ascii=False)
    named = {"X"}
    if room.game == "president":
        # A rule's sentence may name cards, and a wild card may stand for a card that someone holds.
        for told in (
            *interlude.new_this_round(room.seated, party.context),
            rules_in_short(room.group.rules, party.context),
        ):
            sent = sent.replace(getattr(told, "text", told), "")
        named |= {"3C", "3S", *(meant for step in room.round.steps for meant in step.stand_for)}
    for card in hidden_from(room, seat) - named:
        assert f'"{card}"' not in sent
        assert not re.findall(rf".{{0,60}}(?<!\d){card_symbol(card).text()}", sent)
    if not (twin := twin_of(room, seat, dice)):
        return False
    twin, room = twin if isinstance(twin, tuple) else (twin, room)
    tries = probes(room, dice)
    assert all_that_is_sent(party, twin, key, tries) == all_that_is_sent(party, room, key, tries)
    if room.game == "president":
        assert jump_window.opened_by(twin.round) == jump_window.opened_by(room.round)
    return True


def play_and_check(party, dice, rounds, share):
    party.join("Screen", how="watch").enter("Ann", "hints", True).send("Ann", "start").join("Late")
    party.present.add("stranger")
    compared = 0
    for _ in range(rounds):
        while party.room.turn is not None:
            compared += dice.random() < share and check(party, dice)
            party.step()
        if party.room.game != "president" and party.room.position.refusal("deal"):
            break
        party.next_round()
    assert compared


@pytest.mark.parametrize("seed", [*range(2), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 20))])
def test_presidenten_under_random_rules(seed):
    dice = random.Random(seed)
    rules = random_rules(dice, players=dice.randint(3, 6), **{"jump_in": True} if seed % 2 else {})
    play_and_check(Party(seed=seed, rules=rules.settings()), dice, rounds=2, share=0.3)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))])
def test_31_under_random_rules(seed):
    dice = random.Random(seed)
    rules = {"players": dice.randint(2, 6), "shuffle": dice.choice(["once", "every_hand"]), "chips": 50}
    play_and_check(Party(game="thirty-one", seed=seed, **rules), dice, rounds=4, share=0.4)


def test_the_best_move_is_the_same_whatever_the_others_hold():
    party, dice = Party(rules={"players": 3, "hand_size": 5}), random.Random(0)
    party.enter("Ann", "hints", True).send("Ann", "start")
    twin = twin_of(party.room, party.room.turn, dice)
    assert twin.round.start != party.room.round.start
    answers = [all_that_is_sent(party, room, party.mover, [{"kind": "advise"}]) for room in (party.room, twin)]
    assert answers[0] == answers[1]
    assert "grid" in json.dumps(answers[0][-1])


def test_each_round_is_dealt_from_a_new_key_of_64_bits():
    party, keys = Party().send("Ann", "start"), set()
    for _ in range(3):
        keys |= {party.room.record.match.seed, party.room.record.match.number}
        party.finish_round().next_round()
    assert len(keys) == 6
    assert min(keys) > 2**16


def test_only_a_round_that_is_over_can_be_reviewed():
    party = Party().send("Ann", "start")
    assert "over" in party.refusal("Bo", "review_own")
    party.finish_round().next_round()
    assert "2" in party.refusal("Bo", "review_own", changed="round", fields={"round": "2"})
