"""Sheets that are read without a question."""

import pandas as pd
import pytest

from kaarttafel import analysis
from kaarttafel.president.scorebook.reader.reading import Question
from tests.scorebook.reading import places, read_file, read_text, text
from tests.scorebook.samples import (
    CLEAN,
    LONG,
    NAMES,
    NUMBERED,
    ORDERS,
    PLACES,
    SHEETS,
    beside,
    listed,
    side_by_side,
    spelt,
    turned,
)


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_gives_the_clean_result_however_it_is_laid_out(name):
    (evening,) = read_text(SHEETS[name])
    assert places([evening]) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_sheet_keeps_its_accents_however_it_is_saved(encoding):
    assert places(read_file("a.csv", SHEETS["tabs"].encode(encoding))) == CLEAN


@pytest.mark.parametrize("nothing", ["", "-", "x", "n.v.t.", "0"])
def test_an_empty_cell_is_someone_who_sat_out(nothing):
    found = read_text(text([NAMES, *PLACES, [1, nothing, 3, 2]]))
    assert places(found) == [*CLEAN, {"Zoë": 1, "Mei": 3, "Kees": 2}]


def test_a_player_who_comes_late_is_not_taken_for_a_column_of_notes():
    rows = [[*row, ""] for row in PLACES] + [[2, 3, 4, 5, 1]]
    assert places(read_text(text([[*NAMES, "Burger"], *rows])))[-1]["Burger"] == 1


@pytest.mark.parametrize("rows", [LONG, ORDERS, [["President", "VP", "Vice-beggar", "Beggar"], *ORDERS]], ids=range(3))
@pytest.mark.parametrize("written", ["Jan.", "Jan!", "Jan *", "Jan (late)", "👑 Jan", "Jan\0"])
def test_a_name_with_a_remark_is_the_same_player(rows, written):
    assert places(read_text(text(rows).replace("Jan", written, 1))) == CLEAN


def test_names_that_differ_by_a_remark_are_two_players_if_they_share_a_round():
    found = places(read_text(text(LONG).replace("Kees", "Jan (2)")))
    assert found == [{name.replace("Kees", "Jan (2)"): place for name, place in row.items()} for row in CLEAN]


def test_a_round_of_titles_that_somebody_missed_is_no_total():
    rows = [*spelt(["president", "vp", "vice-beggar", "beggar"]), ["beggar", "", "citizen", "president"]]
    assert places(read_text(text(rows))) == [*CLEAN, {"Kees": 1, "Mei": 2, "Zoë": 3}]


@pytest.mark.parametrize(
    "rows",
    [
        [NAMES, [1, 2, 3, "DNP"], ["DNP", 3, 2, 1]],
        [["President", "Burger 1", "Klootzak", "Sat out"], NAMES, NAMES[::-1]],
        [[1, 2, 3, "Sat out"], NAMES, NAMES[::-1]],
    ],
)
def test_a_sheet_that_says_who_sat_out_needs_no_question(rows):
    assert places(read_text(text(rows))) == [{"Zoë": 1, "Jan": 2, "Mei": 3}, {"Kees": 1, "Mei": 2, "Jan": 3}]


def test_players_in_rows_may_have_a_table_for_each_evening():
    first, second = (
        turned(beside("Naam", [1, 2], [NAMES, *PLACES[:2]])),
        turned(beside("Naam", [1, 2, 3], [NAMES, *PLACES[2:]])),
    )
    evenings = read_text(text([["6 maart"], *first, [], ["13 maart"], second[0], *reversed(second[1:])]))
    assert ([one.title for one in evenings], places(evenings)) == (["6 maart", "13 maart"], CLEAN)


def test_a_heading_may_name_the_week_and_the_round():
    headings = ["Week 1 G1", "Week 1 G2", "Week 2 G1", "Week 2 G2", "Week 2 G3"]
    assert [len(one.rounds) for one in read_text(text(turned(beside("Player", headings))))] == [2, 3]


def test_a_list_keeps_names_of_two_words_and_a_player_called_king():
    names = {"Zoë": "Zoë de Wit", "Jan": "Jan Willem", "Mei": "King", "Kees": "Kees B"}
    sheet = listed([f"Ronde {at}" for at in range(1, 6)], "{}. {}\n").replace("4.", "💩").replace("1.", "🥇")
    for short, long in names.items():
        sheet = sheet.replace(short, long)
    assert places(read_text(sheet)) == [{names[name]: place for name, place in row.items()} for row in CLEAN]


OTHERS = ["Ann", "Bo", "Cy", "Di"]


@pytest.mark.parametrize(
    "rows",
    [
        side_by_side(NUMBERED, [["Ronde", *OTHERS], *NUMBERED[1:]]),
        [
            ["Tafel", "Leerling", "R1", "R2", "R3", "R4", "R5"],
            *([table, *row] for table, names in enumerate((NAMES, OTHERS), 1) for row in turned([names, *PLACES])),
        ],
    ],
    ids=["side by side", "a row for each pupil"],
)
def test_the_tables_of_a_class_stay_apart(rows):
    first, second = read_text(text(rows))
    assert (places([first]), places([second])) == (CLEAN, [dict(zip(OTHERS, row, strict=True)) for row in PLACES])


def test_citizens_share_their_places(tmp_path):
    (tmp_path / "six.csv").write_text("A,B,C,D,E,F\npresident,vp,burger,Burger,vice-klootzak,klootzak\n")
    assert analysis.scores(tmp_path / "six.csv").players["mean_place"].tolist() == [1, 2, 3.5, 3.5, 5, 6]


@pytest.mark.parametrize(
    ("stamps", "sizes"),
    [
        (["1-3-2026", "", "8-3-2026", "", "15-3-2026"], [2, 2, 1]),
        (["2026-03-06 23:40", "2026-03-07 00:10", "2026-03-07 06:09", "2026-03-07 20:00", "2026-03-07 20:30"], [3, 2]),
        (
            ["3/31/2026 11:50 PM", "4/1/2026 12:10 AM", "4/1/2026 6:10 AM", "4/1/2026 6:20 AM", "4/8/2026 6:30 AM"],
            [2, 2, 1],
        ),
        (["23:20", "23:40", "00:05", "00:20", "00:50"], [5]),
    ],
)
def test_a_new_date_starts_an_evening_unless_the_rounds_are_under_six_hours_apart(stamps, sizes):
    evenings = read_text(text(beside("Wanneer", stamps)))
    assert ([len(one.rounds) for one in evenings], places(evenings)) == (sizes, CLEAN)


def test_a_date_above_a_block_holds_for_the_times_under_it():
    rows = beside("Tijd", ["20:00", "21:00", "20:30", "21:00", "21:30"])
    evenings = read_text(text([rows[0], ["6 maart"], *rows[1:3], ["13 maart"], *rows[3:]]))
    assert [len(one.rounds) for one in evenings] == [2, 3]


def test_where_only_the_ends_have_a_title_the_blanks_may_be_citizens():
    sheet = text(spelt(["President", "", "", "Klootzak"]))
    with pytest.raises(Question, match="blanks"):
        read_text(sheet)
    assert places(read_text(sheet, blanks="citizen"))[0] == {"Zoë": 1, "Jan": 2, "Mei": 2, "Kees": 4}


def test_equal_points_share_a_place_and_a_shared_first_place_makes_no_president():
    found = analysis.scores(pd.DataFrame({"Ann": [3, 2, 3], "Bo": [1, 2, 2], "Cy": [1, 0, 0]}), numbers="points")
    assert places(found.evenings)[:2] == [{"Ann": 1, "Bo": 2, "Cy": 2}, {"Ann": 1, "Bo": 1, "Cy": 3}]
    assert (found.players["presidencies"].tolist(), found.president_stays.value) == ([2, 0, 0], None)
    assert "In one round the first place is shared" in found.readings[0]
