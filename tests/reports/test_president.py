import csv
import dataclasses
import re
from urllib.parse import urlsplit

import pytest

from kaarttafel import analysis
from kaarttafel.analysis.president import book_figures, changes, find, running_estimates
from kaarttafel.analysis.president.find import WISHES
from kaarttafel.analysis.president.simulator import runs
from kaarttafel.analysis.president.statistics.measures import HEADLINES
from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.president import Rules
from kaarttafel.president.codes import write_code
from kaarttafel.reports import json_forms
from kaarttafel.reports.president import base, debate, exchange
from kaarttafel.reports.president.house_rules import MEASURABLE
from kaarttafel.reports.results import Shortcuts
from kaarttafel.table.blocks import Hand, Link, Tiles
from kaarttafel.widgets.results import Result
from kaarttafel.words import BadInput
from tests.reports.using import controls, final, labelled, opened, shown, use, within, words

NAMES = ["debate", "exchange", "find"]
OURS = Rules(players=5, exchange=1, bomb=True)
NO_EXCHANGE = Rules(**changes.NO_EXCHANGE)


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setitem(debate.PRECISIONS, "usual", 120)
    monkeypatch.setattr(exchange, "MATCHES", 30)
    for name, matches in {"GLANCE": 4, "SECOND_LOOK": 20, "FRESH": 60}.items():
        monkeypatch.setattr(find, name, matches)


def parts(blocks, kind):
    for part in filter(None, blocks):
        yield from [part] if isinstance(part, kind) else parts(getattr(part, "blocks", ()), kind)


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
        report = opened("debate", link, b=NO_EXCHANGE)
        assert report.sides() == [ours, theirs]
        assert report.notice is None
        assert opened("debate", report.query()[1:], b=NO_EXCHANGE).sides() == [ours, theirs]

    @pytest.mark.parametrize("kind", NAMES)
    def test_every_report_takes_a_code_and_names_a_mistyped_one(self, kind):
        report = opened(kind, f"rules={write_code(OURS)}")
        assert (report.sides()[0], report.players) == (OURS, 5)
        assert "AKRVM-2HQ17" in opened(kind, "rules=AKRVM-2HQ17").notice.text

    def test_the_sliders_and_the_rules_of_the_exchange_follow_each_other(self):
        report = opened("exchange", "players=6&cards=1&bomb=true&bots=lowest")
        assert report.rules == Rules(players=6, exchange=1, bomb=True)
        report.change(rules=Rules(players=7, three_card_exchange=True))
        assert (report.players, report.cards) == (7, 3)
        report.edit({"cards": "2"})
        assert report.rules == Rules(players=7)
        assert opened("exchange", rules="bomb", players=6).rules == Rules(players=6, bomb=True)

    def test_a_ready_question_is_about_our_rules(self):
        report = opened("debate", a=OURS)
        use(report, controls(report), "joker")
        assert report.sides() == [OURS, OURS.replace(jokers=4)]
        report.change(a=OURS.replace(pass_once=True))
        report.change(question="pass_once")
        assert report.b == OURS

    def test_the_rule_form_has_every_option_that_moves_a_card_and_no_other(self):
        def listed(side):
            names = (block.get("name", "") for block in within(controls(opened("debate"))))
            return {name.removeprefix(f"{side}.rule_") for name in names if name.startswith(f"{side}.rule_")}

        assert (listed("b"), listed("a")) == (set(MEASURABLE), set(MEASURABLE) - {"players"})

    def test_a_rule_is_found_by_a_word_and_a_version_or_code_sets_them_all(self):
        report = opened("find", lang="nl", players=6)
        use(report, controls(report), "Zoek een andere regel", "bom")
        report.edit({"rules.found_bomb": "true"})
        assert "rules.found_bomb" in str(controls(report))
        assert report.rules == Rules(players=6, bomb=True)
        report.edit({"rules.version": "klootzakken"})
        assert (report.rules.bomb, report.players) == (False, 6)
        report.edit({"rules.code": write_code(OURS)})
        report.edit({"rules.load": ""})
        assert (report.rules, report.players) == (OURS, 5)
        use(report, controls(report), "Bom\u00a0×")
        assert report.rules == OURS.replace(bomb=False)

    def test_a_rule_goes_by_the_name_that_is_true_for_the_pack(self):
        report = opened("find", rules="two_clears")
        assert labelled(controls(report), "A 2 clears")["value"] is True
        report.edit({"rules.version": "piket"})
        use(report, controls(report), "An ace clears", "true")
        assert report.rules == Rules.preset("piket", two_clears=True)
        assert "An ace clears" in report.summary() and "A 2 clears" not in words(controls(report))

    def test_the_kept_group_is_where_a_bare_link_starts_and_else_only_a_choice(self):
        bare, shared_link = (opened("debate", link, b=NO_EXCHANGE) for link in ("lang=en", "players=3"))
        for report in (bare, shared_link):
            report.meet_group(write_code(OURS), "De <b>Kroeg")
        assert bare.sides() == [OURS, OURS.replace(**changes.NO_EXCHANGE)]
        assert "your group's rules" in bare.notice.text
        assert shared_link.a == Rules(players=3)
        use(shared_link, controls(shared_link), "Our group: De <b>Kroeg")
        assert shared_link.a == OURS.replace(players=3)

    @pytest.mark.parametrize("kind", NAMES)
    def test_a_class_does_not_see_the_rude_title(self, kind):
        def seen(class_code):
            report = opened(kind, f"rules={write_code(Rules.preset('klootzakken'))}", lang="nl", class_code=class_code)
            return f"{words(controls(report))} {report.summary()}".lower()

        assert "klootzak" in seen(None)
        assert "klootzak" not in seen("4B")

    def test_the_summary_puts_no_colon_after_a_question(self):
        assert "What is the debate about? President stays" in opened("debate").summary()


def test_a_table_that_the_rules_do_not_allow_is_refused_until_either_gives_way():
    report = opened("exchange", rules="decks=1", players=4)
    report.change(players=12)
    with pytest.raises(BadInput, match="12"):
        final(report)
    report.change(rules=report.rules.replace(decks=2))
    assert report.sides() == [Rules(players=12, decks=2)]


def test_a_debate_gives_the_figures_of_compare_however_the_work_is_cut():
    sides = Rules(players=5, jokers=2), Rules(players=5, jokers=2, wild_jokers=True)
    report = opened("debate", a=sides[0], b=sides[1], seed=4)
    report.workers.seconds = 0.02
    result = final(report)
    expected = analysis.compare(*sides, bots="careful", matches=120, rounds=20, seed=4).loc["president_stays"]
    assert result.frame.iloc[0][expected.index].tolist() == expected.tolist()
    assert result.example.setup["rules"] == sides[1].settings()


def test_every_difference_is_named_with_what_it_adds_and_can_be_removed():
    report = opened("debate", b=NO_EXCHANGE.replace(bomb=True))
    result = final(report)
    assert "No exchange + Bomb" in result.verdict
    listed = next(parts(result.parts, Shortcuts)).shortcuts
    alone = {row.label: float(re.search(r"becomes ([\d.]+)%", row.note)[1]) for row in listed}
    assert alone["No exchange"] < 30 and alone["Bomb"] > 50
    for row in listed:
        report.edit(row.press)
    assert "same rules" in final(report).verdict


def test_a_stored_head_start_comes_at_once_and_changes_no_result():
    stored = book_figures.rule_effect("bomb", "lowest")
    longer = dataclasses.replace(stored.experiment, matches=stored.matches + 50)
    growing = running_estimates.growing({"only": longer}, LocalWorkers())
    assert next(growing).outcomes["only"].tally == stored.tally
    *_, last = growing
    assert last.outcomes["only"].tally == next(runs.outcomes([longer], LocalWorkers())).tally


def test_an_estimate_sharpens_and_says_that_it_is_not_final(monkeypatch):
    monkeypatch.setattr(running_estimates, "SECONDS_FOR_A_GLANCE", 0.01)
    first, *_, last = (Result.of(result) for result in opened("debate", b="exchange=0").answers() if result.charts)
    widths = [result.frame["high"][0] - result.frame["low"][0] for result in (first, last)]
    assert widths[0] > 2 * widths[1]
    assert first.verdict.startswith("So far:")
    assert last.verdict.startswith("With their rules (Exchange: 0) the president stays")


def test_every_ready_question_is_answered_with_charts(monkeypatch):
    monkeypatch.setitem(debate.PRECISIONS, "usual", 20)
    for question in debate.QUESTIONS:
        report = opened("debate", f"question={question}", lang="nl")
        result = final(report)
        assert "dezelfde regels" not in result.verdict
        assert len([chart.figure for chart in result.charts]) == 2


def test_each_measure_has_a_verdict_of_its_own(monkeypatch):
    monkeypatch.setattr(running_estimates, "SECONDS_FOR_A_GLANCE", 0.02)
    reports = (opened("debate", b=NO_EXCHANGE, measure=name) for name in HEADLINES)
    verdicts = {next(result for result in report.answers() if result.charts).verdict for report in reports}
    assert len(verdicts) == len(HEADLINES)


def test_a_rule_that_does_nothing_is_pointed_out():
    result = final(opened("debate", b="wild_jokers=true"))
    assert any(getattr(part, "tone", "") == "hint" and "Wild jokers" in part.text for part in result.parts)


@pytest.mark.parametrize(("players", "cards"), [(2, 2), (3, 4), (4, 0), (16, 4)])
def test_the_exchange_is_shown_in_full_at_any_table(players, cards):
    result = final(opened("exchange", lang="nl", players=players, cards=cards))
    assert len(result.charts) == 6
    assert [sum(row) for row in result.charts[0].figure.data[0].z] == pytest.approx([100] * players)
    assert Rules.read(result.example.setup["rules"]) == Rules(players=players, **changes.exchanging(cards))


def test_the_exchange_shows_the_cards_that_move_and_no_exchange_with_its_interval():
    result = final(opened("exchange", cards=3))
    hands = parts(result.parts, Hand)
    returned, received, given, got_back = ([card.card for card in hand.shown if card.marked] for hand in hands)
    assert (len(given), given, returned) == (3, received, got_back)
    without = next(parts(result.parts, Tiles)).tiles[1]
    rows = result.frame.query("measure == 'president_stays' and bots == 'careful' and randomised == ''")
    plain = rows[rows["rules"].str.contains("vice_exchange=0")].iloc[0]
    assert without.note == f"95% interval: {plain.low:.1%} to {plain.high:.1%}"


def test_the_rounds_download_as_the_rows_of_the_function(monkeypatch):
    monkeypatch.setattr(base, "RAW_MATCHES", 3)
    report = opened("exchange", players=3, bots="lowest", seed=5)
    file = json_forms.download(report, final(report), raw=True)
    name, (_, *rows) = file["name"], csv.reader(file["text"].splitlines())
    expected = analysis.rounds(Rules(players=3), bots="lowest", matches=3, rounds=20, seed=5)
    assert [int(row[3]) for row in rows] == expected["place"].tolist()
    assert "_rounds_players=3_" in name and write_code(Rules(players=3)) in name and "Seed: 5" in rows[0][-1]


def test_found_rules_lead_to_their_debate_and_keep_the_class():
    result = final(opened("find", "changes=1&keep_exchange=false", class_code="4B"))
    assert result.verdict.startswith("Try this: No exchange.")
    links = [urlsplit(link.address).query for link in parts(result.parts, Link)]
    assert len(links) == 9 and all("class=4B" in link for link in links)
    followed = opened("debate", links[0])
    assert (followed.sides(), followed.measure) == ([Rules(), NO_EXCHANGE], "beggar_comes_back")


def test_a_search_without_a_wish_asks_for_one():
    with pytest.raises(BadInput) as refusal:
        final(opened("find", comebacks=False))
    assert refusal.value.text("nl") == "Kies minstens één wens."


@pytest.mark.parametrize("wish", WISHES)
def test_find_shows_the_base_game_before_any_match_is_played(wish):
    (chart,) = next(opened("find", **{name: name == wish for name in WISHES}).answers()).charts
    assert chart.traces[0]["x"][0] > 0


def test_a_debate_tells_of_a_rare_event_that_doubles(monkeypatch):
    monkeypatch.setitem(debate.PRECISIONS, "usual", 1_000)
    report = opened("debate", a=Rules(players=5), b=Rules(players=5, revolution=True))
    told = words(shown(report))
    assert re.search(r"the beggar becomes president in 3\.\d% of rounds instead of [12]\.\d%", told)
    assert "no other change" not in told
