"""“Our games”, without a browser."""

from dataclasses import replace
from urllib.parse import parse_qsl

import pytest

from kaarttafel.analysis.scorebook import example, shares
from kaarttafel.president import Match, Rules, bot_move
from kaarttafel.president.scorebook.evening import Evening, Result, code_of
from kaarttafel.table.blocks import Fold, Grid, Text
from kaarttafel.table.president.scorebook_links import pack, unpack
from kaarttafel.words import BadInput
from tests.reports.using import final, opened, shown, use, within

SHEET = "<b>Ann</b>,Bo,Cy\n1,2,3\n1,3,2\n2,1,3\n"


@pytest.fixture(autouse=True)
def few_matches(monkeypatch):
    monkeypatch.setattr(shares, "MATCHES", 20)


def games(link="", **settings):
    return opened("games", link, **settings)


def parts(report, kind):
    found = [inner for part in final(report).parts for inner in (part.blocks if isinstance(part, Fold) else [part])]
    return [part for part in found if isinstance(part, kind)]


def press(report, words):
    use(report, [block for block in within(shown(report)) if "shortcuts" in block], words)


def pick(report, words, value):
    use(report, [block for block in within(shown(report)) if block.get("type") == "field"], words, value)


def link(report):
    return report.query(final(report).fragment)


def reloaded(report):
    return games(dict(parse_qsl(link(report).partition("#")[2])))


def rounds(report):
    frame = final(report).frame
    return dict(zip(frame["name"], frame["rounds"], strict=True))


def test_the_example_is_what_its_bots_play_and_says_that_it_is_simulated():
    match = Match.start(example.RULES[0], example.SEED, rounds=len(example.RULES))
    while not match.over:
        if match.round.over:
            match = match.next_round(**example.RULES[len(match.past) + 1].settings())
        else:
            match = match.play(bot_move(match.round, example.BOTS[match.turn]))
    assert match.results == [result.places for result in example.evening("en").rounds]
    assert final(games(lang="nl")).verdict.startswith("Een gesimuleerd voorbeeld")


def test_files_links_and_a_pasted_table_add_up_and_the_address_keeps_them_all():
    linked = Evening(("bo", "Di"), (Result((2, 1), code_of(Rules())),))
    report = games({"evening": pack(linked)}, files=(("more.csv", SHEET.encode()),), pasted=SHEET)
    assert dict(zip(final(report).frame["name"], final(report).frame["rounds"], strict=True)) == {
        "Di": 1,
        "<b>Ann</b>": 6,
        "bo": 7,
        "Cy": 6,
    }
    assert "<b>Ann" not in str([(chart.traces, chart.layout) for chart in final(report).charts])
    assert link(report).partition("#")[0] == f"?lang=en&rules={code_of(Rules())}"
    again = reloaded(report)
    assert final(again).frame.equals(final(report).frame)
    again.change(files=report.files, pasted=SHEET)
    assert final(again).frame.equals(final(report).frame)


def test_a_wrong_sheet_is_named_with_its_row_and_nothing_entered_is_lost():
    report = games(pasted=SHEET, files=(("bad.csv", f"{SHEET}1,1,3".encode()),))
    assert final(report).verdict.startswith("In “bad.csv”: Row 5:")
    press(report, "bad.csv")
    assert (report.pasted, final(report).frame["rounds"].tolist()) == (SHEET, [3, 3, 3])


def test_the_answer_about_points_holds_only_for_the_sheet_in_doubt():
    report = games(pasted=SHEET, files=(("points.csv", b"Di,Ed,Flo\n2,1,0\n2,0,1\n"),))
    assert "points" in final(report).verdict
    press(report, "They are points")
    presidents = dict(zip(final(report).frame["name"], final(report).frame["presidencies"], strict=True))
    assert (presidents["Di"], presidents["<b>Ann</b>"]) == (2, 2)


def test_a_class_s_tables_give_one_chart_of_people_beside_bots():
    stays, rotates = [(1, 2, 3, 4)] * 7, [(1, 2, 3, 4), (2, 1, 3, 4)] * 3
    sides = [(stays, Rules()), (rotates, Rules(exchange=0, vice_exchange=0))] * 2
    tables = [
        Evening(
            tuple(f"{name}{table}" for name in "ABCD"),
            tuple(Result(row, code_of(rules)) for row in rows),
            id="bcdf"[table],
        )
        for table, (rows, rules) in enumerate(sides)
    ]
    result = final(games(pasted="\n".join(f"http://a.example/?evening={pack(one)}" for one in tables + tables[:1])))
    assert result.verdict.startswith(
        "No exchange, against the base game. The president stayed 0% of the time instead of 100%"
    )
    assert (
        result.csv("en", "", "").splitlines()[1].startswith("People,President stays,the base game,No exchange,1,0,-1,")
    )
    people, weak, strong = result.charts[0].traces
    assert (people["name"], people["y"], people["x"][0][-7:]) == ("People", [100, 0], "(12/12)")
    assert all(bots["y"][0] > bots["y"][1] for bots in (weak, strong))


def test_the_sheet_is_shown_with_its_columns_marked_and_each_correction_holds_for_its_file():
    report = games(
        files=(
            ("a.csv", b"Ronde,Ann,Bo,Chips\n1,1,2,3\n2,1,2,3\n"),
            ("b.csv", b"Di,Ed,Fen\n1,2,3\n"),
        )
    )
    assert parts(report, Grid)[0].head == ["", "A\na round", "B\na player", "C\na player", "D\na player"]
    pick(report, "Column D", "aside")
    pick(report, "The numbers", "points")
    pick(report, "The rules of this table", code_of(Rules(bomb=True)))
    presidents = dict(zip(final(report).frame["name"], final(report).frame["presidencies"], strict=True))
    assert presidents == {"Ann": 0, "Bo": 2, "Di": 1, "Ed": 0, "Fen": 0}
    assert any("the highest wins" in one.text and "column D (as you chose)" in one.text for one in parts(report, Text))
    linked = unpack(link(report).partition("evening=")[2])
    assert [one.rounds[0].rules for one in linked] == [code_of(Rules(bomb=True)), ""]


FRIDAY = Evening(("Ann", "Bo", "Cy"), (Result((1, 2, 3)), Result((2, 1, 3))), id="bcd", revision="fgh2")


def test_two_copies_that_have_both_changed_are_a_question_and_the_answer_survives_a_reload():
    ours = replace(FRIDAY.with_round(Result((3, 2, 1))), revision="fgh3")
    theirs = replace(FRIDAY.with_round(Result((1, 3, 2)), 1), revision="fgh2 jkl1")
    report = games({"evening": ".".join(map(pack, (FRIDAY, ours, theirs)))})
    assert "both have been changed" in final(report).verdict
    assert "round 2: Bo, Ann, Cy, against Ann, Cy, Bo" in final(report).verdict
    press(report, "Only table 3")
    assert rounds(report) == rounds(reloaded(report)) == {"Ann": 2, "Bo": 2, "Cy": 2}


def test_evenings_without_an_id_both_count_until_the_reader_chooses():
    report = games(
        files=(
            ("monday.csv", b"Ann,Bo,Cy\n1,2,3\n"),
            ("friday.csv", b"Ann,Bo,Cy\n1,2,3\n2,1,3\n"),
        )
    )
    assert (rounds(report)["Ann"], final(report).verdict.endswith("see below.")) == (3, True)
    press(report, "two evenings")
    assert (rounds(report)["Ann"], final(report).verdict.endswith("see below.")) == (3, False)
    pick(report, "Table 1", "leave_out")
    assert rounds(report)["Ann"] == 2


@pytest.mark.parametrize(("later", "emmas"), [(600, {"Emma (1)", "Emma (2)"}), (7 * 86400, {"Emma"})])
def test_one_name_is_two_people_at_tables_that_played_at_the_same_time(later, emmas):
    tables = [
        Evening(("Emma", other), (Result((1, 2)),), id=other.lower(), played=(start, start + 1800))
        for other, start in (("Bo", 10**9), ("Cy", 10**9 + later))
    ]
    report = games({"evening": ".".join(map(pack, tables))})
    assert rounds(report).keys() - {"Bo", "Cy"} == emmas
    pick(report, "Table 2", "same_people" if len(emmas) > 1 else "separate")
    assert len(rounds(report)) == 5 - len(emmas)


@pytest.mark.parametrize(("heading", "people"), [("tafel", 6), ("avond", 5)])
def test_the_tables_of_one_sheet_played_side_by_side_and_its_evenings_did_not(heading, people):
    sheet = f"{heading},ronde,1e,2e,3e\n1,1,Emma,Bo,Cy\n2,1,Di,Emma,Ed\n1,2,Bo,Emma,Cy\n2,2,Ed,Emma,Di\n"
    assert len(rounds(games(pasted=sheet))) == people


def test_a_guest_with_one_round_does_not_head_the_table_above_the_name_of_another():
    report = games(pasted="Ann,Bo,Cy,Guest\n" + "1,2,3,\n1,3,2,\n2,1,3,\n" * 4 + "2,3,4,1\n")
    assert final(report).frame["name"][0] == "Ann" and "Ann is" in final(report).verdict


def test_corrections_that_cannot_be_are_refused_and_all_can_be_forgotten():
    report = games(pasted=SHEET)
    pick(report, "The numbers", "points")
    (source,) = {key.rpartition("|")[0] for key in report.corrections}
    with pytest.raises(BadInput, match="titles"):
        report.edit({f"corrections.{source}|titles": "King"})
    press(report, "Undo my corrections")
    assert report.corrections == {}


def test_the_luck_of_two_rounds_has_no_bar_before_first_place_and_no_tick_past_all():
    chart = final(games(pasted="Ann,Bo,Cy\n1,2,3\n1,2,3\n")).charts[0]
    assert [middle for trace in chart.traces for middle in trace["x"]] == [1]
    assert (chart.layout["xaxis"]["tick0"], chart.layout["yaxis"]["tickvals"][-1]) == (1, 100)
