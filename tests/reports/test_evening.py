"""Debates about 31."""

import pytest

from kaarttafel import BadInput
from kaarttafel.analysis.thirty_one import compare
from kaarttafel.reports import json_forms
from kaarttafel.reports.thirty_one.evening import LINEUPS, QUESTIONS
from kaarttafel.thirty_one import Rules
from tests.reports.using import controls, final, opened, shown, use, words


def asked(link, **more):
    return opened("evening", f"{link}&evenings=100&hands=20", **more)


@pytest.mark.parametrize("lang", ["en", "nl"])
@pytest.mark.parametrize("question", sorted(QUESTIONS.keys() - {"own"}))
def test_every_question_is_answered_with_a_chart_and_names_its_bets_players_and_shuffle(question, lang):
    report = asked(f"question={question}&players=5&max_bet=7", lang=lang)
    named = {"en": "5 at the table, bets of 1 to 7, one shuffle", "nl": "5 aan tafel, een inzet van 1 tot 7, één keer"}
    assert final(report).charts
    assert named[lang] in words(shown(report))
    assert final(report).frame["table"].str.contains(named[lang]).all()


@pytest.mark.parametrize("bots", LINEUPS)
@pytest.mark.parametrize("link", ["question=seat&players=2", "question=size&players=16", "question=max_bet&chips=1"])
def test_any_bots_answer_at_the_smallest_and_the_largest_table(link, bots):
    assert final(asked(f"{link}&bots={bots}")).charts


def test_a_debate_has_the_figures_of_the_same_comparison_in_python():
    result, rules = final(asked("question=max_bet&b.max_bet=2")), Rules(chips=20)
    found = compare(rules, rules.replace(max_bet=2), hands=20, evenings=100)
    frame = result.frame.set_index("measure")[list(found)]
    assert frame.equals(found.loc[frame.index])
    assert result.verdict.startswith("With “Highest bet: 2”, a player's result goes from ")
    assert f"to {found.loc['player', 'b']:+.1f} chips per 100 hands." in result.verdict


@pytest.mark.parametrize(
    ("link", "theirs"),
    [
        ("question=max_bet&min_bet=2", {"max_bet": 2}),
        ("question=max_bet&max_bet=1", {"max_bet": 5}),
        ("question=shuffle&shuffle=every_hand", {"shuffle": "once"}),
        ("question=size&players=7", {"players": 4}),
        ("question=own&b.min_bet=10&b.max_bet=20&chips=99", {"min_bet": 10, "max_bet": 20}),
    ],
)
def test_the_other_rules_follow_ours_and_differ_in_what_is_asked(link, theirs):
    report = asked(link)
    assert (report.notice, report.ours().changes_to(report.theirs(report.b))) == (None, theirs)


def test_a_link_repeats_a_question_with_the_bots_and_changes_that_the_reader_chose():
    report = opened("evening")
    report.edit({"question": "shuffle"})
    assert (report.bots, report.query()) == ("remembers", "?lang=en&question=shuffle")
    report.edit({"bots": "steady", "evenings": "400", "b.max_bet": "3"})
    assert opened("evening", report.query().lstrip("?")).settings() == report.settings()
    report.edit({"question": "seat"})
    assert (report.bots, report.b) == ("best", {})


def test_equal_rules_are_not_played_and_crossed_limits_are_refused():
    report = asked("question=own")
    assert "same rules" in final(report).verdict
    with pytest.raises(BadInput, match="lowest bet"):
        report.edit({"b.min_bet": "9"})
    report.edit({"b.max_bet": "2", "rules.min_bet": "3"})
    with pytest.raises(BadInput, match="lowest bet"):
        final(report)
    use(report, controls(report)[::-1], "Highest bet", "4")
    assert final(report).charts


def test_an_edge_is_said_to_even_out_only_where_all_play_alike():
    assert "evens out when the deal goes round" in words(shown(asked("question=seat")))
    assert "evens out" not in words(shown(asked("question=seat&bots=remembers")))


def test_chance_is_never_called_a_gain_where_all_play_alike():
    fluke = final(asked("seed=38"))
    assert not fluke.frame.mean_low.iloc[-1] < 20 < fluke.frame.mean_high.iloc[-1]
    assert fluke.verdict.endswith("any gain or loss is chance.")
    assert final(asked("bots=remembers")).verdict.endswith("too large to be chance.")
    assert "a player's result" in final(asked("question=shuffle&bots=best")).verdict
    assert final(asked("question=seat")).verdict.startswith("No seat is better")
    assert "No seat is better" not in final(asked("question=seat&bots=remembers")).verdict


def test_a_change_that_was_taken_back_follows_our_rules_again():
    report = asked("b.max_bet=2")
    report.edit({"b.max_bet": "5"})
    report.edit({"rules.max_bet": "10"})
    assert report.theirs(report.b) == report.ours()
    assert asked("b.max_bet=5&max_bet=10").b == {"max_bet": 5}


@pytest.mark.parametrize(("link", "is_told"), [("players=2", True), ("players=2&chips=3", False)])
def test_when_the_deck_is_known_is_told_only_where_evenings_last_that_long(link, is_told):
    told = words(shown(asked(link)))
    assert ("typically knows" in told, "until the deck is known" in told) == (is_told, is_told)


@pytest.mark.parametrize(("bots", "term"), [("steady", "A good first card"), ("best", "proved only")])
def test_the_small_print_explains_only_the_bots_at_the_table(bots, term):
    told = words(shown(asked(f"bots={bots}")))
    assert [one for one in ("A good first card", "proved only") if one in told] == [term]


def test_the_verdict_says_who_remembers():
    assert final(asked("question=shuffle")).verdict.startswith("You remember every card, and the others nothing. With")


def test_the_highest_bet_offers_other_limits_and_the_exact_even_ones_only_where_they_hold():
    report = asked("question=max_bet")
    assert "1.37 times the lowest" in words(shown(report))
    use(report, shown(report), "at most 3")
    assert report.b == {"max_bet": 3}
    assert "times the lowest" not in words(shown(asked("question=max_bet&players=6")))


def test_a_file_is_named_after_the_bots_that_played():
    report = asked("question=shuffle")
    name = json_forms.download(report, final(report))["name"]
    assert ("bots=remembers" in name, "betting" in name) == (True, False)


def test_the_hands_behind_a_debate_can_be_downloaded():
    figures = final(asked("question=max_bet&chips=999")).raw_data.figures()
    assert len(figures.rows) == 2 * 20 * 20 * 4
    assert {"first_card", "bet", "depth", "score", "result"} <= set(figures.columns)
