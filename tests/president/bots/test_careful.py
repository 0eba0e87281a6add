import pytest

from kaarttafel.president import Match, Rules, bot_move
from kaarttafel.president.bots import careful
from kaarttafel.president.bots.ask_bot import BOTS
from kaarttafel.president.bots.card_counting import SURE
from kaarttafel.president.bots.hand_plan import make_plan
from kaarttafel.president.bots.play_value import chance_to_hold
from kaarttafel.president.rulebook import listing, plays, state, tricks
from kaarttafel.words import BadInput
from tests.president.bots.positions import ideas, mixed_positions
from tests.president.mixes import played

OTHERS = "|6C 6D 7D 9D TD JD|6H 7H 9H TH JH QH"


@pytest.mark.parametrize("bot", BOTS)
def test_every_move_is_legal_and_called_under_any_rules(bot):
    for game in mixed_positions(40, 9)[:: 5 if bot == "searcher" else 1]:
        after = game.play(bot_move(game, bot))
        assert game.owed or "taken_back" not in after.steps[-1].effects


def test_every_idea_is_legal_and_comes_once():
    for game in mixed_positions(40, 9):
        core, table = game.rules.core, game.table_seen_by(game.turn)
        found = [] if game.owed else list(ideas(core, table, careful.WIDE))
        assert all(plays.allows(listing.judge(core, table, play)) for play in found)
        assert len(set(found)) == len(found)


def test_a_play_counted_as_unbeatable_has_no_answer():
    checked = 0
    for game in mixed_positions(40, 3):
        core, table = game.rules.core, game.table_seen_by(game.turn)
        plan = make_plan(core, table)
        for play in [] if game.owed else ideas(core, table, careful.USUAL):
            if play.size and chance_to_hold(core, table, plan, play) == SURE:
                after = game._table.copy()
                tricks.make_move(core, after, play, True)
                while after.pile_size and after.playing:
                    assert list(listing.legal_plays(core, after)) == [state.PASS]
                    assert not any(tricks.can_jump(core, after, seat) for seat in range(core.players))
                    tricks.make_move(core, after, state.PASS, True)
                    checked += 1
    assert checked > 300


@pytest.mark.parametrize(
    ("hands", "moves", "rules", "expected"),
    [
        pytest.param("3C 5D 5H 9S KC QS" + OTHERS, "", {}, "3C", id="leads its weakest card"),
        pytest.param("4C 2S 2H" + OTHERS, "", {}, "2H 2S", id="plays the winner before the last loser"),
        pytest.param("3S 4S 5S 9C KC QD" + OTHERS, "", {"straights": True}, "3S 4S 5S", id="leads a straight"),
        pytest.param("3D 5H 7H 9H TH|4C 4D 6S JS KC 3C|3H 5S 7S 9S", "3D", {}, "6S", id="keeps a pair together"),
        pytest.param("5D 5S 7H 9H TH|8C 3C|3H 5H 7S 9S", "5D", {"eight_cuts": True}, "8C", id="cuts to run out"),
        pytest.param("AD 5S 7H|4C 4D 4H 4S 3C|3H 5H 7S", "AD", {"bomb": True}, "4C 4D 4H 4S", id="bombs to run out"),
        pytest.param("AD AS 7H|2C 3C|3H 5H 7S", "AD AS", {"two_clears": True}, "2C", id="clears to run out"),
        pytest.param("5D 5S 7H|9C X|3H 5H", "5D 5S", {"jokers": 1, "wild_jokers": True}, "9C X", id="goes out wild"),
        pytest.param("5D 5S 7H|9C 2C|3H 5H", "5D 5S", {"wild_twos": True}, "9C 2C", id="goes out on a wild 2"),
        pytest.param("4C 2S" + OTHERS, "", {"no_finish_on_two": True, "jokers": 2}, "2S", id="sheds its 2 in time"),
        pytest.param("5D 7H|9C 2C|3H 5H", "5D", {"no_finish_on_two": True}, "2C", id="keeps a fair last card"),
        pytest.param("5D 7H|2C|3H 5H", "5D", {"no_finish_on_two": True}, "pass", id="declines a foul finish"),
        pytest.param("5D 7H 8H|9C 3C|3H 5H", "5D", {"call_last_card": True}, "9C!", id="calls its last card"),
    ],
)
def test_careful_has_card_sense(hands, moves, rules, expected):
    assert bot_move(played(hands, moves, **rules), "careful") == expected


def test_a_revolution_is_for_a_hand_that_gains_by_it():
    def turns(rest):
        game = played(f"9C 9D 9H 9S {rest}|TD JD QD TH JH QH|TS JS QS TC JC QC", revolution=True)
        return game.play(bot_move(game, "careful")).reversed

    assert turns("3C 3D 4C 5D 6H")
    assert not turns("7C KC AC AD 2C 2D")


def test_the_exchange_keeps_a_set_and_returns_loose_cards():
    hands = "3C 3D 3H 4S 5H KC|6C 7C 8C|9C AC 2C"
    assert bot_move(played(hands, ranking=(0, 1, 2)), "careful") == "4S 5H"
    for bot in ("careful", "searcher"):
        assert bot_move(played(hands, ranking=(0, 1, 2), return_lowest=True), bot) == "3C 3D"


def test_a_bot_that_does_not_exist_or_a_budget_out_of_range_is_refused():
    game = Match.start(Rules(), 1).round
    with pytest.raises(BadInput, match="careful or searcher"):
        bot_move(game, "clever")
    with pytest.raises(BadInput, match="playouts"):
        bot_move(game, "searcher", playouts=-1)
