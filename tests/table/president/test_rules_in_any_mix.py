"""The rule sheet and the referee's page say what a real round does, under each house rule and in random mixes."""

import re

import pytest

from kaarttafel.cards import card_symbol, rank_symbol
from kaarttafel.president import Match, Round, bot_move
from kaarttafel.president.codes import write_code
from kaarttafel.president.house_rules.idle import chosen
from kaarttafel.table.president.rule_words import setting_line
from tests.president.mixes import HOUSE_RULES, after_a_revolution, pack_of, tables_with
from tests.table.tools import Tool


def page(screen, rules):
    return Tool(screen, {"rules": write_code(rules)})


def someone_plays_after_passing(rules):
    """Whether seat 1 gets another turn in some trick of single cards: it passes, seat 2 plays, and the rest pass."""
    hearts, clubs, diamonds = ([card for card in pack_of(rules) if card[1] == suit] for suit in "HCD")
    hands = [hearts, diamonds[:1], clubs, *([card] for card in diamonds[1 : rules.players - 2])]
    start = Round.from_hands(rules.replace(must_play=False), hands)
    for passed in (game.play("pass") for game in map(start.play, hearts) if game.turn == 1):
        for game in (passed.play(card) for card in clubs if passed.view().trick and not passed.refusal(card)):
            while game.view().trick and game.turn != 1:
                game = game.play("pass")
            if game.view().trick:
                return True
    return False


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_the_sheet_tells_the_deal_the_trick_and_the_exchange_as_they_go(name):
    for rules in tables_with(name):
        text = page("our_rules", rules).text.replace("\u00a0", " ")
        assert all(setting_line(one, getattr(rules, one), under=rules).text("en") in text for one in chosen(rules))
        match = Match.start(rules.replace(uprising=False), 3, rounds=2)
        first, sizes = match.round, match.round.view().counts
        is_all_dealt = sum(sizes) == len(pack_of(rules)) * rules.deck_count + rules.jokers
        assert ("Deal all the cards." if is_all_dealt else f"Deal {sizes[0]} cards each.") in text
        assert is_all_dealt or len(set(sizes)) == 1
        if named := re.search(r"whoever holds (\S+) leads, (and must play it)?", text):
            holds = [named[1] in [str(card_symbol(card)) for card in hand] for hand in first.start.hands]
            assert holds[first.turn] if any(holds) else "If nobody has it" in text
            assert bool(first.view().opening) == bool(named[2] and any(holds))
        ranks = re.search(r"From low to high: ([^.]*)\.", text)[1].split()
        assert sorted(ranks) == sorted({str(rank_symbol(card[0])) for card in pack_of(rules)})
        comes_back = rules.players > 2 and someone_plays_after_passing(rules)
        assert ("After a pass you may play again." in text) == comes_back

        while not match.round.over:
            match = match.play(bot_move(match.round))
        game = match.next_round().round
        if game.owed:
            is_free = game.refusal(" ".join(game.hand(game.turn)[-game.owed :])) is None
            assert ("freely chosen" if is_free else "As many come back: the lowest.") in text
        while game.owed:
            game = game.play(bot_move(game))
        told = [int(count or 1) for count in re.findall(r"gives the [\w -]+? their (\d )?highest card", text)]
        assert told == [len(gift.cards) for gift in game.gifts if not gift.returned]
        assert {0: "The president leads.", rules.players - 1: "The beggar leads."}[
            game.start.ranking.index(game.turn)
        ] in text


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_the_referee_takes_a_revolution_under_the_groups_own_rules_exactly_if_they_can_have_one(name):
    rules = tables_with(name)[0]
    tool = page("allowed", rules).send("change", trick="QH", play="9S", reversed=True)
    assert tool.status.startswith("Yes")
    assert (tool.state.get("tried") is None) == bool(after_a_revolution(rules))
    if after_a_revolution(rules):
        assert setting_line(name, getattr(rules, name)).text("en") in tool.text
