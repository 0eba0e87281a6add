import pickle
import re
import string
import tomllib

import pytest

from kaarttafel.words import BadInput, Sentence, Series, number, percent, quoted, say
from kaarttafel.words.sentences import CATALOG, LANGUAGES


def entries(table, key):
    if set(table) & set(LANGUAGES):
        yield key, table
    else:
        for name, inner in table.items():
            assert isinstance(inner, dict), f"{key}.{name} is in no language"
            yield from entries(inner, f"{key}.{name}")


def blanks(template):
    forms = (template["one"], template["other"]) if isinstance(template, dict) else [template]
    return {name.lower() for form in forms for _, name, _, _ in string.Formatter().parse(form) if name}


@pytest.mark.parametrize("path", sorted(CATALOG.glob("*.toml")), ids=lambda path: path.stem)
def test_every_sentence_has_both_languages_with_the_same_blanks(path):
    for key, entry in entries(tomllib.loads(path.read_text(encoding="utf-8")), path.stem):
        assert set(entry) == set(LANGUAGES), key
        assert all(entry.values()), key
        assert blanks(entry["en"]) == blanks(entry["nl"]), key
        for forms in (forms for forms in entry.values() if isinstance(forms, dict)):
            assert set(forms) - {"by"} == {"one", "other"}, key
            assert "by" not in forms or forms["by"] in blanks(forms), key


# These speak to someone who writes a command, a program, a record or a sheet, and must name what is to be written.
FOR_PROGRAMMERS = re.compile(
    r"(usage|hosting|sweep|own_bots|documents|figures|game31\.record)\."
    r"|president\.(joker_for_nothing|match\.place_points)|sheets\.faults\.no_rules|scores\.(bad_role|tables\.keywords)"
    r"|simulation\.one_name_each"
)


def test_no_sentence_for_a_reader_holds_an_internal_name():
    internal = re.compile(r"[a-z]_[a-z]|\w=\w|careful\b|searcher|(Bots: |\()lowest")
    found = [
        key
        for path in CATALOG.glob("*.toml")
        for key, entry in entries(tomllib.loads(path.read_text(encoding="utf-8")), path.stem)
        if not FOR_PROGRAMMERS.match(key) and internal.search(re.sub(r"\{\w+\}", "", str(list(entry.values()))))
    ]
    assert found == []


def test_any_blank_can_choose_the_plural_also_when_it_is_a_formatted_number():
    begins = [say("evening.chips_finding", "en", start=number(chips, "en"), low=0, high=9) for chips in (1, 1000)]
    assert [words.partition(", and")[0] for words in begins] == ["You begin with 1 chip", "You begin with 1,000 chips"]


def test_dutch_numbers_have_a_decimal_comma():
    assert number(-1234.56, "en", 1) == "−1,234.6"
    assert number(-1234.56, "nl", 1) == "−1.234,6"
    assert percent(0.125, "nl", signed=True) == "+12,5%"
    assert number(-0.001, "en", 1) == "0.0"


def test_a_sentence_inside_a_sentence_follows_its_language():
    assert Series([1, 2, Sentence("common.yes")], "or").text("nl") == "1, 2 of ja"


def test_what_a_user_typed_is_quoted_on_one_short_line():
    assert quoted("a\nb" + "c" * 99) == "“a b" + "c" * 37 + "…”"


def test_bad_input_keeps_both_languages_between_processes():
    error = pickle.loads(pickle.dumps(BadInput("documents.missing", key="hands")))
    assert (str(error), error.text("nl")) == ("“hands” is missing.", "“hands” ontbreekt.")
