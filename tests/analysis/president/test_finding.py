import pytest

from kaarttafel import BadInput
from kaarttafel.analysis import find_rules
from kaarttafel.analysis.president import book_figures, changes, find
from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.core.steps import finish
from kaarttafel.president import Rules
from kaarttafel.president.house_rules.idle import idle


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    for name, matches in {"GLANCE": 12, "SECOND_LOOK": 240, "FRESH": 60}.items():
        monkeypatch.setattr(find, name, matches)


@pytest.mark.parametrize(
    ("start", "best"),
    [
        (Rules(), "exchange=0,vice_exchange=0"),
        (Rules(uprising=True), "exchange=0,vice_exchange=0"),
        (Rules(players=3), "exchange=0"),
    ],
)
def test_the_search_finds_that_comebacks_come_from_not_exchanging(start, best):
    table = find_rules("comebacks", start, changes=1)
    assert table.loc[(1, best, "beggar_comes_back"), "low"] > 0.1


def test_with_every_rule_kept_nothing_is_found():
    assert find_rules("shorter", keep=list(Rules.options())).empty


def test_the_winners_are_measured_on_deals_that_the_search_never_saw():
    asked = []

    class Watched(LocalWorkers):
        def ask(self, job, piece, progress=None):
            asked.append(piece)
            return super().ask(job, piece)

    start, keep = Rules(players=3, bomb=True), ("exchange", "pass_once")
    found = finish(find.Search(start, find.read_wishes(["shorter", "skill"]), Watched(), 2, keep).steps())
    searching = [experiment for experiment in asked if len(experiment.sides) == 1]
    seen = max(experiment.first + experiment.matches for experiment in searching)
    assert len(found) == find.WINNERS
    assert all(outcome.experiment.first >= seen for one in found for outcome in (one.strong, one.mixed, one.weak))
    for experiment in searching:
        assert not idle(experiment.sides[0])
        assert set(keep).isdisjoint(start.changes_to(experiment.sides[0]))


@pytest.mark.parametrize("wishes", [[], ["riches"]])
def test_a_search_needs_a_known_wish(wishes):
    with pytest.raises(BadInput, match="wish"):
        find_rules(wishes)


def test_each_house_rule_is_stored_at_a_table_where_it_can_matter():
    for name in {name for name, _ in changes.house_rules()}:
        without, with_it = book_figures.rule_effect(name).experiment.sides
        assert name in without.changes_to(with_it)
        assert not idle(with_it)


@pytest.mark.parametrize("most", [1, 2])
def test_no_proposal_has_more_changes_than_were_allowed(most):
    keep = set(Rules.options()) - {"jokers", "wild_jokers", "bomb"}
    proposed = set(find_rules("skill", changes=most, keep=keep).index.get_level_values("changes"))
    assert max(text.count("=") for text in proposed) == most
