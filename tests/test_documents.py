import random

import pytest

from kaarttafel import BadInput, documents


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_is_read_however_an_editor_saved_it(encoding):
    assert documents.read_json('{\r\n"name": "Zoë"\r\n}\r\n'.encode(encoding)) == {"name": "Zoë"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ('{"a":\n1,,}', "line 2, column 3"),
        ("[" * 100_000, "16 levels"),
        ("1" * 5000, "not a number"),
        ("[NaN]", "not a number"),
        ('{"a": 1, "a": 2}', "twice"),
        (" " * 5_000_001, "5 MB"),
    ],
    ids=range(7),
)
def test_a_broken_file_names_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        documents.read_json(text)


def test_brackets_in_text_are_not_nesting():
    assert documents.read_json('["' + "[" * 50 + '"]') == ["[" * 50]


def test_a_link_of_format_1_still_opens():
    assert documents.unpack_link("1eNqrVkpUsjKsBQAIKgIJ") == {"a": 1}


def test_a_damaged_link_gives_its_value_or_a_refusal():
    value = {"hands": ["3C 4D", "X"], "name": "<b>&é"}
    token, dice = documents.pack_link(value), random.Random(1)
    assert documents.unpack_link(token) == value
    for _ in range(2000):
        cut = dice.randrange(len(token))
        damaged = token[:cut] + dice.choice(["", "A", "é", "%", "="]) + token[cut + dice.randrange(4) :]
        try:
            assert documents.unpack_link(damaged) == value
        except BadInput as error:
            assert "link" in str(error)
