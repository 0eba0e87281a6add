"""Sheets as people make them. Every sheet here is made up."""

import datetime
import io
import json
from itertools import accumulate, zip_longest

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kaarttafel import BadInput, analysis
from kaarttafel.cli import run
from kaarttafel.president import Match, Rules, bot_move
from kaarttafel.president.scorebook.evening import Evening, Result, code_of
from kaarttafel.president.scorebook.reader.reading import Question
from kaarttafel.president.scorebook.saved import as_csv
from kaarttafel.president.scoring import Scoring
from kaarttafel.table.president.evenings import pack, unpack
from tests.scorebook.reading import places, read_file, read_text, text

NAMES = ["Zoë", "Jan", "Mei", "Kees"]
PLACES = [[1, 2, 3, 4], [1, 3, 2, 4], [2, 1, 4, 3], [4, 1, 3, 2], [3, 2, 1, 4]]
CLEAN = [dict(zip(NAMES, row, strict=True)) for row in PLACES]
ORDERS = [sorted(row, key=row.get) for row in CLEAN]
TOTALS = [sum(column) for column in zip(*PLACES, strict=True)]


def turned(rows):
    return list(zip(*rows, strict=True))


def beside(head, cells, rows=(NAMES, *PLACES)):
    return [[cell, *row] for cell, row in zip([head, *cells], rows, strict=True)]


def spelt(words):
    return [NAMES, *([words[place - 1] for place in row] for row in PLACES)]


def side_by_side(left, right):
    return [[*own, "", *its] for own, its in zip_longest(left, right, fillvalue=[""] * len(left[0]))]


def listed(heads, line):
    return "".join(
        f"{head}\n" + "".join(map(line.format, range(1, 5), row)) for head, row in zip(heads, ORDERS, strict=True)
    )


STANDINGS = [["Stand"], ["#", "Naam", "Totaal"], *([at + 1, NAMES[at], 9 - at] for at in range(4))]
LONG = [["round", "player", "place"], *([at, *pair] for at, row in enumerate(CLEAN, 1) for pair in row.items())]
NUMBERED = beside("Ronde", range(1, 6))
SHEETS = {
    "commas": text([NAMES, *PLACES]),
    "semicolons, and Excel's hint": "sep=;\n" + text([NAMES, *PLACES], ";"),
    "tabs": text([NAMES, *PLACES], "\t"),
    "spaces": text([NAMES, *PLACES], "  "),
    "commas and spaces": text([NAMES, *PLACES], " , "),
    "markdown": text([["", *row, ""] for row in (NAMES, ["---"] * 4, *PLACES)], "|"),
    "a title with commas": "Presidenten, vrijdag, bij Jan\n\n" + text([NAMES, *PLACES]),
    "a title with a number": "Scores;2026;;\nBijgehouden door;Jan;;\n" + text([NAMES, *PLACES], ";"),
    "empty rows and columns": text([[], ["", *NAMES], [""] * 5, *(row for one in PLACES for row in (["", *one], []))]),
    "round numbers": text(NUMBERED),
    "round numbers without a heading": text(beside("", range(5))),
    "round numbers under any heading": text(beside("Beurt", range(1, 6))),
    "round labels": text(beside("", (f"Round {number}" for number in range(1, 6)))),
    "dates": text(beside("Wanneer", (["06-03-2026", "6-3-2026", "", "idem", "6 maart 2026"]))),
    "dates in words": text(beside("", (f"{day} maart" for day in (8, 8, 8, 8, 8)))),
    "notes": text(
        [[*row, note] for row, note in zip([NAMES, *PLACES], ["Gezellig?", "ja", "", "", "zeker", ""], strict=True)]
    ),
    "a total row": text([*NUMBERED, ["Totaal", *TOTALS], ["Gemiddeld", 2.2, 1.8, 2.6, 3.4]]),
    "a total row without a label": text([NAMES, *PLACES, TOTALS]),
    "a row of points": text([*NUMBERED, ["Punten", 5, 6, 3, 1]]),
    "a closing note": text([NAMES, *PLACES, [], ["Volgende keer", "bij Mei"]]),
    "a repeated header": text([NAMES, *PLACES[:2], NAMES, *PLACES[2:]]),
    "decimals": text(spelt(["1,0", "2,0", "3,0", "4,0"]), ";"),
    "ordinals": text(spelt(["1e", "2nd", "3de", "4th"])),
    "titles": text(spelt(["President", "vice-president", "Vice Beggar", "BEGGAR"])),
    "Dutch titles": text(spelt(["president", "Vicepresident", "vice-klootzak", "Klootzak"])),
    "titles and numbers": text(spelt(["president", 2, 3, "bedelaar"])),
    "players in rows": text(turned(beside("Naam", range(1, 6)))),
    "players in rows, with totals": "Stand\n"
    + text(turned([*beside("", ["R1", "R2", "R3", "R4", "R5"]), ["Total", *TOTALS]])),
    "players in rows, with no header": text(turned([NAMES, *PLACES])),
    "players in rows, under weekdays": text(turned(beside("Speler", ["ma", "di", "wo", "do", "vr"]))),
    "players in rows, with their class": text(
        turned([["Leerling", *NAMES], ["Klas", *["2B"] * 4], *NUMBERED[1:], ["x president", 2, 2, 1, 0]])
    ),
    "a key beside the rounds": text(beside("Notes", ["", "laagste wint", "", "", ""], spelt([0, 2, 5, 9]))),
    "a key under the rounds": text([*beside("Ronde", range(1, 6), spelt([4, 3, 2, 1])), ["4 = president"]]),
    "a form that each fills in": text(
        [["Your name", "Round", "Your place"], *([name, at, row[name]] for at, row in enumerate(CLEAN) for name in row)]
    ),
    "a chat with the time first": "".join(
        f"[11:2{at} PM, 8/20/2026] Jan: {text([row])}" for at, row in enumerate(ORDERS)
    ),
    "finishing order in one cell, with notes": text(
        [["Order", "Notes"], *([", ".join(row), "close one"] for row in ORDERS)], ";"
    ),
    "standings beside the rounds": text(side_by_side(NUMBERED, STANDINGS)),
    "standings beside a long table": text(side_by_side(LONG, STANDINGS)),
    "standings under lists": listed(["Ronde 1", "Ronde 2", "Ronde 3", "Ronde 4", "Ronde 5"], "{}. {}\n")
    + "\nStand (keer president)\n1. Zoë 2\n2. Jan 2\n3. Mei 1\n",
    "a key without signs": text(side_by_side(spelt([10, 6, 2, 0]), [["Telling"], ["President 10"], ["Klootzak", 0]])),
    "players in rows, ranked, with who has paid": text(
        turned([["#", 1, 2, 3, 4], ["Name", *NAMES], ["Paid", "no", "no", "yes", "no"], *NUMBERED[1:]])
    ),
    "headings that say what is counted": text([[f"{name} penalty points" for name in NAMES], *spelt([0, 1, 2, 3])[1:]]),
    "a column for the stakes": text(beside("Pot", [6, 4, 8, 7, 1])),
    "a line for each player": "Lowest score wins\n"
    + "".join(f"{name}: {' '.join(map(str, row))} = {sum(row)}\n" for name, *row in turned([NAMES, *PLACES])),
    "a chat with the sender above": "".join(
        f"Jan, [14.02.2026 23:2{at}]\nGame {at + 1}: {' > '.join(row)}\n"
        f"Mei, [14.02.2026 23:2{at}]\nJan en Kees halen bier\n"
        for at, row in enumerate(ORDERS)
    ),
    "finishing order in one cell, beside the winner": text(
        [["Ronde", "Winnaar", "Volgorde"], *([at, row[0], " - ".join(row)] for at, row in enumerate(ORDERS, 1))]
    ),
    "finishing order, with the winner again": text([["Winner", 1, 2, 3, 4], *([row[0], *row] for row in ORDERS)]),
    "finishing order, after a time": "".join(f"8:1{at}pm {' → '.join(row)}\n" for at, row in enumerate(ORDERS)),
    "finishing order, after R1": "".join(f"R{at} {' > '.join(row)}\n" for at, row in enumerate(ORDERS, 1)),
    "finishing order, under points": text([["0 pts", "1 pt", "2 pts", "3 pts"], *(row[::-1] for row in ORDERS)]),
    "finishing order, a name on each line": listed([f"\nRonde {at}" for at in range(1, 6)], "{1}\n"),
    "titles with their points": text(spelt(["President (+2)", "VP (+1)", "Vice-beggar (-1)", "Beggar (-2)"])),
    "a long table with scores and titles": text(
        [
            ["Round", "Name", "Score", "Became"],
            *([at, name, 5 - place, ["", "Pres", "VP", "VK", "Scum"][place]] for at, name, place in LONG[1:]),
        ]
    ),
    "aligned with spaces": "    " + text([NAMES, *NUMBERED[1:]], "  "),
    "players in rows, after their date": text(beside("Datum", ["6-3-2026"] * 4, turned(beside("Naam", range(1, 6))))),
    "a key in the corner": text(
        beside("punten (hoogste wint)", [f"potje {at}" for at in "12345"], spelt([4, 3, 2, 1]))
    ),
    "a key with the numbers first": text(side_by_side(spelt([4, 3, 2, 1]), [["Key"], [1, "scum"], [4, "president"]])),
    "a chat with times alone": "".join(
        f"{row[0]} — Today at 8:1{at} PM\n{text([row])}" for at, row in enumerate(ORDERS)
    ),
    "finishing order": text(ORDERS),
    "finishing order, with a title": "Presidenten, vrijdag\n" + text(ORDERS, ", "),
    "finishing order, under places": text(beside("round", range(1, 6), [[1, 2, 3, 4], *ORDERS])),
    "finishing order, under titles": text([["President", "Vice-president", "Vice-beggar", "Beggar"], *ORDERS]),
    "finishing order, downwards": text(turned([["President", "VP", "Vicebedelaar", "Bedelaar"], *ORDERS])),
    "finishing order, in any case": text([ORDERS[0], *([name.upper() for name in row] for row in ORDERS[1:])], " > "),
    "one place a row": text(
        [["round", "player", "place"], *([at, *pair] for at, row in enumerate(CLEAN) for pair in row.items())]
    ),
    "points, with a title that says so": "Punten\n" + text(spelt([3, 2, 1, 0])),
    "penalty points": "Strafpunten\n" + text(spelt([0, 1, 2, 3])),
    "cards left": "Kaarten over\n"
    + text([NAMES, *([3 * place - 3 + at * (place > 1) for place in row] for at, row in enumerate(PLACES))]),
    "points, as the key of the last place says": text([*spelt([4, 3, 2, 1]), ["1 = klootzak"]]),
    "counts of titles under the rounds": text([*NUMBERED, ["President", 2, 2, 1, 0], ["Klootzak", 1, 0, 1, 3]]),
    "points, as a key says": "president = 4\n" + text(spelt([4, 3, 2, 1])),
    "points, as a column of winners shows": text(beside("Winnaar", [row[0] for row in ORDERS], spelt([4, 3, 2, 1]))),
    "running totals": "Punten\n"
    + text([NAMES, *turned([accumulate(4 - place for place in one) for one in turned(PLACES)])]),
    "the latest round on top": text([NUMBERED[0], *NUMBERED[:0:-1]]),
    "numbers that are no places": text(beside("Nootjes", [7, 0, 12, 3, 9])),
    "a place and points for each": text(
        [
            [x for name in NAMES for x in (name, "")],
            ["plaats", "punten"] * 4,
            *([x for place in row for x in (place, 4 - place)] for row in PLACES),
        ]
    ),
    "a form's grid": text([[f"Welke plaats? [{name}]" for name in NAMES], *PLACES]),
    "standings under the rounds": text([*NUMBERED, [], ["Eindstand"], [1, "Jan", 9], [2, "Zoë", 11]]),
    "a list for each round": "".join(
        f"Ronde {at}\n" + "".join(f"{n}. {name}\n" for n, name in enumerate(row, 1)) for at, row in enumerate(ORDERS, 1)
    ),
    "a chat with its stamps": "".join(
        f"[06-03-2026 21:{10 * at}] Jan: Ronde {at}: {', '.join(row[:3])} en {row[3]}\n"
        for at, row in enumerate(ORDERS, 1)
    ),
    "each name with its place": text([[f"{name}: {place}" for name, place in row.items()] for row in CLEAN], ", "),
    "points below zero": text(spelt([2, 1, -1, -2])),
}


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


@pytest.mark.parametrize("number", ["about 2", "#DIV/0!", "22"])
@pytest.mark.parametrize(("row", "name"), [(2, "Zoë"), (7, "Jan")])
def test_a_slip_in_the_number_of_a_round_is_named_by_its_row(number, row, name):
    with pytest.raises(BadInput, match=f"^Row {row}: “{name}” is the only player"):
        read_text(text([*LONG[: row - 1], [number, *LONG[row - 1][1:]], *LONG[row:]]))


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


def test_running_totals_that_rise_as_places_would_are_a_question():
    with pytest.raises(Question):
        read_text(text([NAMES, *zip(*map(accumulate, turned(PLACES)), strict=True)]))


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


@pytest.mark.parametrize(
    "sheet",
    [
        text([[*NAMES, "Status"], *PLACES[:2], [4, 3, 2, 1, "telt niet"], *PLACES[2:]]),
        text([*NUMBERED[:3], [3, 4, 3, 2, 1], *NUMBERED[3:]]),
        "Ronde 1\n1. Jan\n2. Zoë\n3. Mei\n4. Kees\n" + listed(["Correctie", *"    "], "{}. {}\n"),
    ],
    ids=["a note", "its number again", "a correction"],
)
def test_a_round_that_seems_struck_out_is_a_question(sheet):
    with pytest.raises(Question, match="struck out") as asked:
        read_text(sheet)
    without, whole = (read_text(sheet, **option.choices.given()) for option in asked.value.options)
    assert (places(without), len(places(whole))) == (CLEAN, 6)


@pytest.mark.parametrize(
    "words", ["Lowest score buys the pizza", "bigger is better", "Winnaar: Kees!", "First to 15", ",,,Champion"]
)
def test_words_about_the_direction_that_are_not_understood_are_a_question(words):
    with pytest.raises(Question, match="places or points"):
        read_text(text([NAMES, *PLACES, [], [words]]))


@pytest.mark.parametrize(
    "sheet",
    [
        text([*ORDERS, ["One more after dinner which Kees won before Jan and then Mei with Zoë last"]]),
        text([[*NAMES, "Notes"], *PLACES, [1, 2, 3, 4, "played one more: Kees Mei Jan Zoë"]]),
        "Round 1: Zoë, Jan, Mei\nRound 2: same again\nRound 3: Jan, Mei, Zoë",
        text([["President", "Burger", "Klootzak"], NAMES[:3], ["idem", "Mei", "Jan"]]),
        text([["Points", *NAMES], ["Brought forward", 3, 2, 0, 1], *([f"Hand {at}", 3, 2, 1, 0] for at in (1, 2, 3))]),
        text(beside("Spel", ["Presidenten"] * 4 + ["Yahtzee"])),
    ],
    ids=range(6),
)
def test_what_may_or_may_not_be_a_round_is_never_passed_over(sheet):
    with pytest.raises(BadInput, match=r"[Rr]ow \d|Cell A3"):
        read_text(sheet)


def test_standings_that_put_the_highest_sum_on_top_make_places_a_question():
    with pytest.raises(Question):
        read_text(text([*NUMBERED, [], ["Stand"], *sorted(zip(NAMES, TOTALS, strict=True), key=lambda row: -row[1])]))


def test_citizens_share_their_places(tmp_path):
    (tmp_path / "six.csv").write_text("A,B,C,D,E,F\npresident,vp,burger,Burger,vice-klootzak,klootzak\n")
    assert analysis.scores(tmp_path / "six.csv").players["mean_place"].tolist() == [1, 2, 3.5, 3.5, 5, 6]


@pytest.mark.parametrize(
    "sheet", ["Points per round\n" + text([NAMES, *PLACES]), text(spelt([3, 2, 1, 0])), text(spelt([2, 1, 0, 0]))]
)
def test_where_points_could_be_places_the_maker_is_asked(sheet):
    with pytest.raises(Question):
        read_text(sheet)
    assert places(read_text(sheet, numbers="points")) != places(read_text(sheet, numbers="places"))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ([1, 1, 3, 4], "“Zoë” and “Jan” are each marked as president"),
        (["president", "President", 3, 4], "“Zoë” and “Jan” are each marked as president"),
        ([1, 2, 2, 4], "“Jan” and “Mei” have the same place"),
        ([1, 2, 3, 5], "“Kees” has place 5"),
        ([2, 3, 4, ""], "Nobody came first"),
        ([1, 2, "drie", 4], "“drie” for “Mei” is not a place"),
        ([1, "", "", ""], "A round has 2 to 16 players"),
        (["a", "b", "c", "d"], "“a” for “Zoë” is not a place"),
    ],
)
def test_a_wrong_round_is_named_by_its_row(row, cause):
    with pytest.raises(BadInput, match=f"^Row 6: {cause}"):
        read_text(text([["Vrijdag"], [], NAMES, *PLACES[:2], row, *PLACES[2:]]))


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("", "No rounds"),
        (text([NAMES]), "No rounds"),
        (text(PLACES), "No rounds"),
        (text([["Jan", "jan", "Mei"], [1, 2, 3]]), "“jan” is there twice"),
        (text([*ORDERS, ["Jan", "Mei", "Jan", "Kees"]]), "Row 6: “Jan” is there twice"),
        (text(turned([NAMES, *PLACES, [1, 1, 3, 4]])), "Column G: “Zoë” and “Jan”"),
        (text(spelt([30, 20, 10, 5])), "places or points"),
        (text([["A", "B"]] + [[1, 2]] * 20_001), "20000 rounds"),
        ("a," * 2000 + "\n" + "1\n" * 600, "cells"),
    ],
    ids=range(9),
)
def test_what_is_no_score_sheet_is_refused_with_its_cause(sheet, cause):
    with pytest.raises(BadInput, match=cause):
        read_text(sheet)


CELLS = st.sampled_from(
    [
        *NAMES,
        "1",
        "2",
        "3",
        "0",
        "",
        "",
        "president",
        "burger",
        "round",
        "total",
        "rules",
        "place",
        "player",
        '"',
        "-1",
        "1.5",
    ]
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(CELLS, max_size=5), max_size=6), st.sampled_from(["", "places", "points", "penalties"]))
def test_any_sheet_gives_evenings_or_a_refusal_in_both_languages(rows, numbers):
    try:
        assert all(evening.rounds for evening in read_text(text(rows), numbers=numbers))
    except BadInput as refusal:
        assert refusal.text("en") != refusal.text("nl")


def test_a_workbook_gives_an_evening_for_each_tab_with_rounds():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Only a note"])
    for title in ("March", "April"):
        tab = book.create_sheet(title)
        for row in [["Presidenten"], *beside("Datum", [datetime.date(2026, 3, 6)] * 5), ["Totaal", "=SUM(B3:B7)"]]:
            tab.append(row)
    book.save(saved)
    assert [places([evening]) for evening in read_file("club.xlsx", saved.getvalue())] == [CLEAN, CLEAN]
    with pytest.raises(BadInput, match="cannot be opened as an Excel workbook"):
        read_file("club.xlsx", saved.getvalue()[:500])


def test_a_frame_is_read_like_a_sheet():
    frame = pd.DataFrame([*PLACES, [1, None, 2, 3]], columns=NAMES)
    expected = places(analysis.scores(frame).evenings)
    assert expected == [*CLEAN, {"Zoë": 1, "Mei": 2, "Kees": 3}]
    assert places(analysis.scores(frame.T).evenings) == expected
    assert analysis.scores(pd.DataFrame(PLACES)).players["name"].tolist() == ["1", "0", "2", "3"]


def test_the_record_of_a_match_is_an_evening():
    match = Match.start(Rules(players=3, bomb=True), seed=3, rounds=2)
    while not match.over:
        match = match.next_round(revolution=True) if match.round.over else match.play(bot_move(match.round))
    (evening,) = read_text(
        json.dumps(match.record() | {"lineup": [{"kind": "person", "name": "Zoë"}, {"kind": "lowest"}]})
    )
    assert evening.names == ("Zoë", "Fox", "Player 3")
    assert [result.places for result in evening.rounds] == match.results
    assert [result.rules for result in evening.rounds] == [
        code_of(Rules(bomb=True, revolution=on)) for on in (False, True)
    ]


BOMB = code_of(Rules(bomb=True))
EVENING = Evening(
    ("=1+1", "round", "Zoë; <b>", "4", "format"),
    (Result((2, 1, 3), code_of(Rules())), Result((1, 0, 3, 2), BOMB), Result((5, 4, 3, 2, 1), BOMB)),
    "@home, -ish",
    Scoring((3, 2, 1, 0, -1), target=11),
    "bcdfghjklmnp",
    "qrstvw12 xzbcdf3",
    (1_800_000_000, 1_800_007_200),
)


@pytest.mark.parametrize("lang", ["en", "nl"])
def test_a_saved_evening_opens_whole_and_its_names_are_no_formulas(lang):
    other = Evening(("round", "Ann"), (Result((1, 2), BOMB),), EVENING.title, EVENING.scoring)
    saved = as_csv([EVENING, other], lang)
    assert read_file("evening.csv", saved.encode()) == [EVENING, other]
    assert "'=1+1" in saved
    with pytest.raises(BadInput, match=r"Row 2: .*format"):
        read_text(saved.replace("2\r\n", "3\r\n"))


def test_links_are_found_amid_other_words():
    assert read_text(f"Ours: http://a.example/nl/play/scorebook.html?evening={pack(EVENING)}&class=4B.") == [EVENING]
    assert read_text(f"Look, ?evening={pack(EVENING)}. Bye") == unpack(pack(EVENING))


def test_the_command_adds_up_several_files_and_counts_a_saved_evening_once(tmp_path, capsys):
    shorter = Evening(EVENING.names, EVENING.rounds[:2], id=EVENING.id, revision="qrstvw12")
    contents = [SHEETS["commas"], SHEETS["players in rows"], as_csv([shorter], "nl"), as_csv([EVENING], "en")]
    for number, content in enumerate(contents):
        (tmp_path / f"{number}.csv").write_text(content, encoding="utf-8", newline="")
    assert run(["scores", *(str(tmp_path / f"{number}.csv") for number in range(4)), "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    jan = next(player for player in answer["players"] if player["name"] == "Jan")
    assert (answer["rounds"], answer["doubles"], answer["president_stays"]["value"]) == (13, 1, 4 / 9)
    assert [jan[key] for key in ("rounds", "mean_place", "presidencies", "longest_reign")] == [10, 1.8, 4, 2]


def test_the_command_names_the_file_the_row_and_the_way_out(tmp_path, capsys):
    (tmp_path / "a.csv").write_text(text(spelt([3, 2, 1, 0])), encoding="utf-8")
    assert run(["scores", str(tmp_path / "a.csv")]) == 2
    assert "“a.csv”" in (said := capsys.readouterr().err) and "--numbers points" in said
    assert run(["scores", str(tmp_path / "a.csv"), "--numbers", "points", "--lang", "nl"]) == 0
    assert "2 van de 4 keer" in capsys.readouterr().out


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


@pytest.mark.parametrize(
    "sheet",
    [
        text(spelt([3, 2, 1, ""])),
        text(spelt(["Sultan", "Vizier", "Boer", "Slaaf"])),
        text([["Sultan", "Vizier", "Boer", "Voetveeg"], *ORDERS]),
        "Van klootzak naar president\n" + text([row[::-1] for row in ORDERS]),
        text([*NUMBERED, ["Erelijst", 2, 1, 3, 4]]),
        text([*NUMBERED, [6, "", 1, "", 2]]),
        text([[*row, "kroeg"] for row in ORDERS]),
        "1 = president\n" + text(beside("President", [row[0] for row in ORDERS], spelt([4, 3, 2, 1]))),
    ],
    ids=range(8),
)
def test_where_several_readings_fit_each_answer_gives_the_reading_that_it_shows(sheet):
    with pytest.raises(Question) as asked:
        read_text(sheet)
    for option in asked.value.options:
        assert read_text(sheet, **option.choices.given()) == list(option.reading.evenings)
    offered = [places(option.reading.evenings) for option in asked.value.options]
    assert CLEAN in offered or places(read_text(sheet, titles=("Sultan", "Vizier", "Boer", "Slaaf"))) == CLEAN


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


def test_the_reading_names_the_numbers_the_players_the_size_and_all_that_was_left_aside(tmp_path, capsys):
    rows = [["Strafpunten"], ["Ronde", "Ann", "Bo", "Waar"], [1, 0, 3, "kroeg"], [2, 3, 0], [3, 0, 0], ["Totaal", 3, 3]]
    (tmp_path / "a.csv").write_text(text(rows), encoding="utf-8")
    assert run(["scores", str(tmp_path / "a.csv"), "--json"]) == 0
    assert (
        json.loads(capsys.readouterr().out)["readings"]
        == analysis.scores(tmp_path / "a.csv").readings
        == [
            "a.csv: Read with a column for each player. The numbers: they are penalty points, and the lowest wins. "
            "Players: Ann and Bo. In all 2 rounds, on one evening. Left aside: row 1 “Strafpunten” (a title); "
            "row 5 (not played); row 6 “Totaal” (totals); column D “Waar” (notes)."
        ]
    )


def test_a_flag_with_a_file_s_name_holds_for_that_file_alone(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text(text(spelt([3, 2, 1, 0])), encoding="utf-8")
    (tmp_path / "b.csv").write_text(text([["Ann", "Bo", "Bier"], [1, 2, 3], [1, 2, 3]]), encoding="utf-8")
    assert run(["scores", "a.csv", "b.csv"]) == 2
    assert "--numbers a.csv:points" in capsys.readouterr().err
    flags = ["--numbers", "a.csv:points", "--role", "b.csv:Bier=aside", "--sheet-rules", "b.csv:bomb"]
    assert run(["scores", "a.csv", "b.csv", *flags, "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert {one["name"]: one["presidencies"] for one in answer["players"]} == {
        "Ann": 2,
        "Bo": 0,
        "Zoë": 2,
        "Jan": 2,
        "Mei": 1,
        "Kees": 0,
    }
    assert [one["code"] for one in answer["by_rules"]] == [BOMB]
    for wrong in (["--numbers", "c.csv:points"], ["--role", "Wijn=aside"], ["--role", "C=beer"], ["--leave-out", "3"]):
        assert run(["scores", "a.csv", "b.csv", *flags, *wrong]) == 2


def workbook(change=None, **tabs):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    if change:
        change(tab)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "standings",
    [
        {"Stand": [NAMES, [2, 1, 3, 4]]},
        {"Blad2": [NAMES, TOTALS]},
        {"Blad2": [["Plaats", "Naam", "Punten"], *([at, name, 20 - at] for at, name in enumerate(NAMES, 1))]},
        {"Klassement": [["Speler", "Maart", "April"], *([name, "=1+1", "=2+2"] for name in NAMES)]},
    ],
    ids=range(4),
)
def test_a_tab_of_standings_is_left_aside(standings):
    assert places(read_file("club.xlsx", workbook(**standings, Maart=NUMBERED))) == CLEAN


def test_a_merged_evening_holds_for_its_rows_and_formatting_far_away_is_nothing():
    def change(tab):
        tab.merge_cells("A2:A4")
        for far in ("XFD1", "A1048576", "XFD1048576"):
            tab[far].number_format = "0.0"

    evenings = read_file("club.xlsx", workbook(change, Blad1=beside("Avond", ["Kerst", None, None, "Pasen", None])))
    assert [(one.title, len(one.rounds)) for one in evenings] == [("Kerst", 3), ("Pasen", 2)]


def test_a_formula_without_a_value_drops_no_player():
    rows = [["Ann", "Bo", "Cy"], [1, 2, "=6-A2-B2"], [2, 1, "=6-A3-B3"]]
    with pytest.raises(BadInput, match=r"Cell C2: .* formula without a stored value"):
        read_file("club.xlsx", workbook(Blad1=rows))


def test_a_tab_that_repeats_another_in_points_is_a_question(tmp_path):
    (path := tmp_path / "club.xlsx").write_bytes(workbook(Plaatsen=NUMBERED, Punten=spelt([3, 2, 1, 0])))
    answer = {"club.xlsx/Punten": {"layout": "none"}}
    with pytest.raises(BadInput, match=f"same rounds as “Plaatsen”.*only={answer}"):
        analysis.scores(path)
    assert places(analysis.scores(path, only=answer).evenings) == CLEAN
