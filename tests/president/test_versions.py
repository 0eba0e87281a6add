"""Known versions, and scoring a match."""

import json

import pytest

from kaarttafel import BadInput, cli
from kaarttafel.president import Match, Rules, bot_move, read_match, replay
from kaarttafel.president.codes import read_code, write_code
from kaarttafel.president.house_rules.idle import idle
from kaarttafel.president.house_rules.versions import VERSIONS


def to_the_end(match):
    while not match.over:
        match = match.next_round() if match.round.over else match.play(bot_move(match.round))
    return match


@pytest.mark.parametrize("version", VERSIONS.values(), ids=VERSIONS)
def test_a_version_has_words_a_short_code_and_no_idle_rule(version):
    rules = Rules.preset(version.name, players=5)
    assert rules == Rules.read([*version.rules.split(), "players=5"])
    assert all(Rules.preset(version.title.text(lang), players=5) == rules for lang in ("en", "nl"))
    assert version.about.text("en") != version.about.text("nl")
    assert read_code(write_code(rules)) == rules and len(write_code(rules)) <= 17
    assert idle(rules) == {}


def test_a_version_can_be_changed_and_a_slip_names_the_nearest():
    assert Rules.preset("president") == Rules()
    assert Rules.preset("Piket", blind_exchange=False).settings() == {"pack": "piquet", "opener": "dealers_left"}
    with pytest.raises(BadInput, match="Did you mean tycoon"):
        Rules.preset("tycon")


def test_a_record_may_start_from_a_version_or_a_code():
    record = {"format": 1, "game": "president", "hands": ["8C 3C", "9C"], "moves": ["8C"]}
    for start in ({"preset": "tycoon"}, {"rule_code": write_code(Rules.preset("tycoon", players=6))}):
        assert [replay(record | start | more)["turn"] for more in ({}, {"rules": {"eight_cuts": False}})] == [0, 1]


def test_a_command_puts_its_rules_on_top_of_a_version_or_a_code(capsys):
    def rules(*arguments):
        status = cli.run([*arguments, "--matches", "2", "--rounds", "2", "--json"])
        return json.loads(capsys.readouterr().out)["rules"] if status == 0 else status

    code = write_code(Rules(players=5, cut_rank="T"))
    assert rules("simulate", "--preset", "piket", "--rule", "blind_exchange=no")["pack"] == "piquet"
    assert rules("simulate", "--code", code, "--players", "3") == {"players": 3, "cut_rank": "T"}
    sides = rules("compare", "--code-b", code, "--players", "5", "--rule", "bomb")
    assert sides == {"a": {"players": 5, "bomb": True}, "b": {"players": 5, "bomb": True, "cut_rank": "T"}}
    assert rules("simulate", "--code", code, "--preset", "piket") == rules("simulate", "--code", code[:-1]) == 2


def test_each_place_can_have_its_own_points():
    scoring = VERSIONS["trou_du_cul"].scoring(6)
    match = to_the_end(Match.start(Rules(players=6), 1, rounds=2, place_points=scoring.place_points))
    assert match.scores == tuple(12 - first - second for first, second in zip(*match.results, strict=True))
    assert read_match(json.loads(json.dumps(match.record()))) == match


def test_a_match_to_a_target_ends_with_the_round_in_which_it_is_reached():
    match = to_the_end(Match.start(Rules(), 1, target=13))
    last = [(2, 1, 0, 0)[place - 1] for place in match.results[-1]]
    assert max(score - gain for score, gain in zip(match.scores, last, strict=True)) < 13 <= max(match.scores)
    assert read_match(match.record(), trust_places=True) == match
    with pytest.raises(BadInput, match="over"):
        match.next_round()


@pytest.mark.parametrize("scoring", [{"target": 0}, {"target": "11"}, {"place_points": (3, 2, 1)}])
def test_a_scoring_that_cannot_work_is_refused(scoring):
    with pytest.raises(BadInput, match=next(iter(scoring))):
        Match.start(Rules(), 1, **scoring)
