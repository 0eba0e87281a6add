"""Sheets that get a question, or a refusal that names its cause."""

from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kaarttafel import BadInput
from kaarttafel.president.scorebook.reader.reading import Question
from tests.scorebook.reading import places, read_text, text
from tests.scorebook.samples import CLEAN, LONG, NAMES, NUMBERED, ORDERS, PLACES, TOTALS, beside, listed, spelt, turned


@pytest.mark.parametrize("number", ["about 2", "#DIV/0!", "22"])
@pytest.mark.parametrize(("row", "name"), [(2, "Zoë"), (7, "Jan")])
def test_a_slip_in_the_number_of_a_round_is_named_by_its_row(number, row, name):
    with pytest.raises(BadInput, match=f"^Row {row}: “{name}” is the only player"):
        read_text(text([*LONG[: row - 1], [number, *LONG[row - 1][1:]], *LONG[row:]]))


def test_running_totals_that_rise_as_places_would_are_a_question():
    with pytest.raises(Question):
        read_text(text([NAMES, *zip(*map(accumulate, turned(PLACES)), strict=True)]))


@pytest.mark.parametrize(
    "sheet",
    [
        text([[*NAMES, "Status"], *PLACES[:2], [4, 3, 2, 1, "telt niet"], *PLACES[2:]]),
        text([*NUMBERED[:3], [3, 4, 3, 2, 1], *NUMBERED[3:]]),
        "Ronde 1\n1. Jan\n2. Zoë\n3. Mei\n4. Kees\n" + listed(["Correctie", *"    "], "{}. {}\n"),
        "Ronde 1\nKees\nMei\nJan\nZoë\n" + listed([f"Ronde {at}" for at in range(1, 6)], "{1}\n"),
    ],
    ids=["a note", "its number again", "a correction", "a list of names again"],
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
