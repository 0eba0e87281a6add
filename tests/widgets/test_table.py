import pytest

from kaarttafel import thirty_one
from kaarttafel.president import Match, Round, Rules
from kaarttafel.widgets import Table
from kaarttafel.words import BadInput
from tests.widgets.looking import ask


def test_the_kernel_answers_a_move_under_the_number_it_was_asked_by():
    assert tap(Table.lesson("follow-a-pair", "NL"), "hint")["view"]["status"]["tone"] == "hint"


def test_an_anywidget_syncs_nothing_after_it_is_made(monkeypatch):
    """One whose script was slow to load would drop it."""
    table, sent = Table("match"), []
    monkeypatch.setattr(table, "_send", lambda *message, **_: sent.append(message))
    table.match = Match.start(Rules(players=5), 3)
    assert (sent, table.get_state()["channel_id"]) == ([], table._channel.model_id)


@pytest.mark.parametrize(
    ("screen", "lang", "cause"), [("nowhere", "en", "no table called"), ("odds", "fr", "en or nl")]
)
def test_a_table_that_cannot_be_laid_says_why_at_once(screen, lang, cause):
    with pytest.raises(BadInput, match=cause):
        Table(screen, lang)


def tap(table, kind, **more):
    setup, state = table._channel.setup, table._channel.view["state"]
    return ask(table, **setup["request"], visit=setup["visit"], state=state, action={"type": kind, **more})


def test_a_table_shows_a_given_round_and_its_match_follows_the_play():
    game = Round.from_hands(Rules(), ["3C 9S", "4H KS", "5D 6D"]).play("3C")
    table, heard = Table(game, seat=1), []
    table.observe(lambda change: heard.append(change["new"].round.moves), "match")
    assert table.match.round == game
    tap(table, "play", cards=["4H"])
    tap(table, "undo")
    assert heard == [("3C", "4H"), ("3C",)]


def test_setting_the_match_lays_the_table_with_it():
    table, match = Table("match"), Match.start(Rules(players=5), 3)
    assert table.match is None
    table.match = match
    assert table._channel.view["state"]["record"]["rounds"] == match.record()["rounds"]


def test_a_function_plays_beside_a_built_in_bot_and_its_faults_are_named():
    def highest(view):
        return "KS" if "KS" in view.hand else "AS"

    game = Round.from_hands(Rules(), ["3C 9S", "4H KS", "5D AD"]).play("3C")
    table = Table(game, bots=["person", highest, "lowest"])
    assert tap(table, "bot")["view"]["status"]["text"] == "highest plays K♠."
    table = Table(game.play("4H"), bots=highest)
    assert table._channel.view["view"]["status"]["text"] == "highest 2 plays 4♥."
    assert "highest" in tap(table, "bot")["error"]
    assert table.match.round.moves == ("3C", "4H")
    with pytest.raises(BadInput, match="3 seats"):
        Table(game, bots=["person", highest])


def test_a_game_of_31_is_played_on_with_a_function_in_the_other_seats():
    game = thirty_one.Game.start(thirty_one.Rules(players=3), seed=1, dealer=0)
    table = Table(game, bots=lambda view: view.options[-1])
    assert (table.game, table.match) == (game, None)
    tap(table, "bot")
    assert table.game == game.play(game.options()[-1])
