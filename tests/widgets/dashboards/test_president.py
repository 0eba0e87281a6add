import dataclasses
import re
from urllib.parse import parse_qsl, urlsplit

import ipywidgets
import pytest

from kaarttafel import analysis
from kaarttafel.analysis.president import changes, figures, finding, runs
from kaarttafel.analysis.president.finding import WISHES
from kaarttafel.analysis.president.measures import HEADLINES
from kaarttafel.president import Rules
from kaarttafel.president.codes import read_code, write_code
from kaarttafel.president.versions import VERSIONS
from kaarttafel.table.blocks import Hand, Link
from kaarttafel.widgets import DebateDashboard, ExchangeDashboard, FindDashboard, visit
from kaarttafel.widgets.dashboard import Dashboard
from kaarttafel.widgets.dashboards import debate, exchange
from kaarttafel.widgets.president import board as shared
from kaarttafel.widgets.president.house_rules import MEASURABLE
from kaarttafel.widgets.results import Shortcuts, Tiles
from kaarttafel.widgets.workers import SHARED
from tests.widgets.looking import control, downloaded, inside, tell, words

BOARDS = [DebateDashboard, ExchangeDashboard, FindDashboard]
OURS = Rules(players=5, exchange=1, bomb=True)
NO_EXCHANGE = Rules(**changes.NO_EXCHANGE)


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setitem(debate.PRECISIONS, "usual", 120)
    monkeypatch.setattr(exchange, "MATCHES", 30)
    for name, matches in {"GLANCE": 4, "SECOND_LOOK": 20, "FRESH": 60}.items():
        monkeypatch.setattr(finding, name, matches)


@pytest.fixture
def no_work(monkeypatch):
    """For tests of settings alone."""
    monkeypatch.setattr(Dashboard, "run", Dashboard._show)


def linked(kind, link, **settings):
    return kind(query=dict(parse_qsl(link, keep_blank_values=True)), **settings)


def parts(within, kind):
    for part in filter(None, within):
        yield from [part] if isinstance(part, kind) else parts(getattr(part, "blocks", ()), kind)


@pytest.mark.usefixtures("no_work")
class TestSettings:
    @pytest.mark.parametrize(
        ("link", "ours", "theirs"),
        [
            # As the first release wrote and documented them.
            ("", Rules(), NO_EXCHANGE),
            ("players=5", Rules(players=5), NO_EXCHANGE.replace(players=5)),
            ("a=&b=", Rules(), Rules()),
            ("b.bomb=true&players=3", Rules(players=3), Rules(players=3, bomb=True)),
            ("b.players=7&a.players=auto", Rules(), Rules(players=7)),
            ("a.players=6&players=3", Rules(players=6), Rules(players=3)),
            ("b=Jokers=2; bom&a=players=6&players=5", Rules(players=6), Rules(players=5, jokers=2, bomb=True)),
            # With codes.
            (f"rules={write_code(OURS)}", OURS, OURS),
            (f"b=bomb=false&rules={write_code(OURS).lower()}", OURS, OURS.replace(bomb=False)),
            (f"a={write_code(OURS)}&b={write_code(Rules())}", OURS, Rules()),
            (f"b={write_code(OURS)}", Rules(players=5), OURS),
            (f"players=3&rules={write_code(OURS)}", OURS.replace(players=3), OURS.replace(players=3)),
        ],
    )
    def test_a_link_gives_both_sides_and_so_does_the_address_that_follows(self, link, ours, theirs):
        board = linked(DebateDashboard, link, b=NO_EXCHANGE)
        assert board.sides() == [ours, theirs]
        assert "could not be used" not in words(board)
        assert linked(DebateDashboard, board.query()[1:], b=NO_EXCHANGE).sides() == [ours, theirs]

    @pytest.mark.parametrize("kind", BOARDS)
    def test_every_dashboard_takes_a_code_and_names_a_mistyped_one(self, kind):
        board = linked(kind, f"rules={write_code(OURS)}")
        assert (board.sides()[0], board.players) == (OURS, 5)
        assert "AKRVM-2HQ17" in words(linked(kind, "rules=AKRVM-2HQ17"))

    def test_the_sliders_and_the_rules_of_the_exchange_follow_each_other(self):
        board = linked(ExchangeDashboard, "players=6&cards=1&bomb=true&bots=lowest")
        assert board.rules == Rules(players=6, exchange=1, bomb=True)
        board.rules = Rules(players=7, three_card_exchange=True)
        assert (board.control("players").value, board.control("cards").value) == (7, 3)
        board.control("cards").value = 2
        assert board.rules == Rules(players=7)
        assert ExchangeDashboard(rules="bomb", players=6).rules == Rules(players=6, bomb=True)

    def test_a_ready_question_is_about_our_rules(self):
        board = DebateDashboard(a=OURS)
        board.ask("jokers")
        assert board.sides() == [OURS, OURS.replace(jokers=4)]
        board.a = OURS.replace(pass_once=True)
        board.ask("pass_once")
        assert board.b == OURS

    def test_every_option_is_behind_a_group_and_none_is_made_before_it_is_needed(self):
        editor = DebateDashboard().control("b")
        assert inside(editor, ipywidgets.Checkbox) == []
        groups = inside(editor, ipywidgets.Accordion)[1]
        for number in range(len(groups.children)):
            groups.selected_index = number
        assert all(control(editor, Rules.options()[name].title.text()) for name in MEASURABLE)

    def test_a_rule_is_found_by_a_word_and_a_version_or_code_sets_them_all(self):
        board = FindDashboard("nl", players=6)
        control(board, "Zoek een regel").value = "bom"
        control(board, "Bom").value = True
        assert board.rules == read_code(control(board, "Regelcode").value) == Rules(players=6, bomb=True)
        control(board, "Begin met").index = 1
        assert (board.rules.bomb, board.players) == (False, 6)
        control(board, "Regelcode").value = write_code(OURS)
        assert (board.rules, board.players) == (OURS, 5)

    def test_a_rule_goes_by_the_name_that_is_true_for_the_pack(self):
        board = FindDashboard(rules="two_clears")
        control(board, "Find a rule").value = "clears"
        assert control(board, "A 2 clears").value
        control(board, "Start from").value = VERSIONS["piket"].title.text()
        control(board, "An ace clears").value = True
        assert board.rules == Rules.preset("piket", two_clears=True)
        assert "An ace clears" in board.summary() and "A 2 clears" not in words(board)

    def test_the_kept_group_is_where_a_bare_link_starts_and_else_only_a_choice(self):
        group = {"code": write_code(OURS), "name": "De <b>Kroeg"}
        bare, shared_link = (linked(DebateDashboard, link, b=NO_EXCHANGE) for link in ("lang=en", "players=3"))
        for board in (bare, shared_link):
            tell(board, group=group)
        assert bare.sides() == [OURS, OURS.replace(**changes.NO_EXCHANGE)]
        assert "your group's rules" in words(bare)
        assert shared_link.a == Rules(players=3)
        control(shared_link.control("a"), "Start from").value = "Our group: De <b>Kroeg"
        assert shared_link.a == OURS.replace(players=3)

    @pytest.mark.parametrize("kind", BOARDS)
    def test_a_class_does_not_see_the_rude_title(self, kind):
        def shown(link):
            board = linked(kind, f"{link}&rules={write_code(Rules.preset('klootzakken'))}", lang="nl")
            for groups in inside(board, ipywidgets.Accordion):
                groups.selected_index = 0
            return words(board).lower()

        assert "klootzak" in shown("")
        assert "klootzak" not in shown("class=4B")


def test_a_table_that_the_rules_do_not_allow_is_refused_until_either_gives_way():
    board = ExchangeDashboard(rules="decks=1", players=4)
    board.players = 12
    assert board.wait() is None and "12" in board.error
    board.rules = board.rules.replace(decks=2)
    assert board.sides() == [Rules(players=12, decks=2)]
    board.close()


def test_a_debate_gives_the_figures_of_compare_however_the_work_is_cut(monkeypatch):
    monkeypatch.setattr(SHARED, "seconds", 0.02)
    sides = Rules(players=5, jokers=2), Rules(players=5, jokers=2, wild_jokers=True)
    board = DebateDashboard(a=sides[0], b=sides[1], seed=4)
    expected = analysis.compare(*sides, bots="careful", matches=120, rounds=20, seed=4).loc["president_stays"]
    assert board.frame.iloc[0][expected.index].tolist() == expected.tolist()
    assert board.result.example.setup["rules"] == sides[1].settings()


def test_every_difference_is_named_with_what_it_adds_and_can_be_removed():
    board = DebateDashboard(b=NO_EXCHANGE.replace(bomb=True))
    assert "No exchange + Bomb" in board.wait().verdict
    listed = next(parts(board.result.parts, Shortcuts)).shortcuts
    alone = {row.label: float(re.search(r"becomes ([\d.]+)%", row.note)[1]) for row in listed}
    assert alone["No exchange"] < 30 and alone["Bomb"] > 50
    for row in listed:
        row.press()
    assert "same rules" in board.wait().verdict


def test_a_stored_head_start_comes_at_once_and_changes_no_result():
    stored = figures.rule_effect("bomb", "lowest")
    longer = dataclasses.replace(stored.experiment, matches=stored.matches + 50)
    growing = runs.growing({"only": longer}, SHARED)
    assert next(growing).outcomes["only"].tally == stored.tally
    *_, last = growing
    assert last.outcomes["only"].tally == next(runs.outcomes([longer], SHARED)).tally


def test_an_estimate_sharpens_and_says_that_it_is_not_final(no_work, monkeypatch):
    monkeypatch.setattr(runs, "SECONDS_FOR_A_GLANCE", 0.01)
    first, *_, last = (result for result in DebateDashboard(b="exchange=0").answers() if result.charts)
    widths = [result.frame["high"][0] - result.frame["low"][0] for result in (first, last)]
    assert widths[0] > 2 * widths[1]
    assert first.verdict.startswith("So far:")
    assert last.verdict.startswith("With their rules (Exchange: 0) the president stays")


def test_every_ready_question_is_answered_with_charts(monkeypatch):
    monkeypatch.setitem(debate.PRECISIONS, "usual", 20)
    board = DebateDashboard("nl")
    for question in debate.QUESTIONS:
        board.reset()
        board.ask(question)
        assert "dezelfde regels" not in board.wait().verdict
        assert len([chart.figure for chart in board.result.charts]) == 2


def test_each_measure_has_a_verdict_of_its_own(no_work, monkeypatch):
    monkeypatch.setattr(runs, "SECONDS_FOR_A_GLANCE", 0.02)
    boards = (DebateDashboard(b=NO_EXCHANGE, measure=name) for name in HEADLINES)
    verdicts = {next(result for result in board.answers() if result.charts).verdict for board in boards}
    assert len(verdicts) == len(HEADLINES)


def test_a_rule_that_does_nothing_is_pointed_out():
    result = DebateDashboard(b="wild_jokers=true").wait()
    assert any(getattr(part, "tone", "") == "hint" and "Wild jokers" in part.text for part in result.parts)


@pytest.mark.parametrize(("players", "cards"), [(2, 2), (3, 4), (4, 0), (16, 4)])
def test_the_exchange_is_shown_in_full_at_any_table(players, cards):
    result = ExchangeDashboard("nl", players=players, cards=cards).wait()
    assert len(result.charts) == 6
    assert [sum(row) for row in result.charts[0].figure.data[0].z] == pytest.approx([100] * players)
    assert Rules.read(result.example.setup["rules"]) == Rules(players=players, **changes.exchanging(cards))


def test_the_exchange_shows_the_cards_that_move_and_no_exchange_with_its_interval():
    board = ExchangeDashboard(cards=3)
    hands = parts(board.wait().parts, Hand)
    returned, received, given, got_back = ([card.card for card in hand.shown if card.marked] for hand in hands)
    assert (len(given), given, returned) == (3, received, got_back)
    without = next(parts(board.result.parts, Tiles)).tiles[1]
    rows = board.frame.query("measure == 'president_stays' and bots == 'careful' and randomised == ''")
    plain = rows[rows["rules"].str.contains("vice_exchange=0")].iloc[0]
    assert without.note == f"95% interval: {plain.low:.1%} to {plain.high:.1%}"


def test_the_rounds_download_as_the_rows_of_the_function(monkeypatch):
    monkeypatch.setattr(shared, "RAW_MATCHES", 3)
    board = ExchangeDashboard(players=3, bots="lowest", seed=5)
    board.wait()
    name, (_, *rows) = downloaded(board, "Download the rounds")
    expected = analysis.rounds(Rules(players=3), bots="lowest", matches=3, rounds=20, seed=5)
    assert [int(row[3]) for row in rows] == expected["place"].tolist()
    assert "_rounds_players=3_" in name and write_code(Rules(players=3)) in name and "Seed: 5" in rows[0][-1]


def test_found_rules_lead_to_their_debate_and_keep_the_class(monkeypatch):
    monkeypatch.setenv(visit.ROOT, "/")
    monkeypatch.setenv("QUERY_STRING", "class=4B&changes=1&keep_exchange=false")
    result = FindDashboard().wait()
    assert result.verdict.startswith("Try this: No exchange.")
    links = [urlsplit(link.address).query for link in parts(result.parts, Link)]
    assert len(links) == 9 and all("class=4B" in link for link in links)
    followed = linked(DebateDashboard, links[0])
    followed.close()
    assert (followed.sides(), followed.measure) == ([Rules(), NO_EXCHANGE], "beggar_comes_back")


def test_a_search_without_a_wish_asks_for_one():
    board = FindDashboard("nl", comebacks=False)
    assert (board.wait(), board.error) == (None, "Kies minstens één wens.")


@pytest.mark.parametrize("wish", WISHES)
def test_find_shows_the_base_game_before_any_match_is_played(wish, no_work):
    (chart,) = next(FindDashboard(**{name: name == wish for name in WISHES}).answers()).charts
    assert chart.traces[0]["x"][0] > 0


def test_a_debate_tells_of_a_rare_event_that_doubles(monkeypatch):
    monkeypatch.setitem(debate.PRECISIONS, "usual", 1_000)
    board = DebateDashboard(a=Rules(players=5), b=Rules(players=5, revolution=True))
    board.wait()
    assert re.search(r"the beggar becomes president in 3\.\d% of rounds instead of [12]\.\d%", words(board))
    assert "no other change" not in words(board)
