"""Workbooks, frames, saved evenings and links, and what the command says of them."""

import datetime
import io
import json

import openpyxl
import pandas as pd
import pytest

from kaarttafel import BadInput, analysis
from kaarttafel.cli import run
from kaarttafel.president import Match, Rules, bot_move
from kaarttafel.president.scorebook.evening import Evening, Result, code_of
from kaarttafel.president.scorebook.saved import as_csv
from kaarttafel.president.scoring import Scoring
from kaarttafel.table.president.scorebook_links import pack, unpack
from tests.scorebook.reading import places, read_file, read_text, text
from tests.scorebook.samples import (
    CLEAN,
    NAMES,
    NUMBERED,
    PLACES,
    SHEETS,
    TOTALS,
    beside,
    spelt,
)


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
