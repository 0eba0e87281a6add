import csv
import io

import pytest

from kaarttafel.words.spreadsheet import csv_text


def test_a_dutch_file_has_semicolons_and_decimal_commas():
    assert csv_text(["één", "b"], [[-0.125, 3], [True, None]], "nl") == "\ufefféén;b\r\n-0,125;3\r\nja;\r\n"


def test_an_english_file_has_commas_and_decimal_points():
    assert csv_text(["a", "b, c"], [[0.1 + 0.2, float("nan")]], "en") == '\ufeffa,"b, c"\r\n0.3,\r\n'


@pytest.mark.parametrize("lang", ["en", "nl"])
@pytest.mark.parametrize("separator", [",", ";"])
@pytest.mark.parametrize("name", ["=1+1", "+1+1", "-1+1", "@A1", " =1+1", "\t=1+1", "Ann;=1+1", "Ann,=1+1", "a\n=1"])
def test_no_text_becomes_a_formula_in_a_spreadsheet_of_either_language(name, separator, lang):
    rows = csv.reader(io.StringIO(csv_text(["a", "b"], [["x", name]], lang), newline=""), delimiter=separator)
    assert not [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))]


def test_the_score_two_two_does_not_become_a_date():
    assert "2–2" in csv_text(["score"], [["2-2"]], "en")
