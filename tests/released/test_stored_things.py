"""What users stored with a release opens whole. The samples were made by that release: never edit them."""

import json

from kaarttafel import president, thirty_one, widgets
from kaarttafel.president.codes import read_code, write_code
from kaarttafel.table import present
from tests.released.seeing import assert_covers, each, parts, samples, settings, shown


def test_every_released_code_gives_its_rules():
    for _, (code, options) in samples("stored", "codes"):
        rules = president.Rules(**options)
        assert (read_code(code), write_code(rules)) == (rules, code)


def test_every_released_record_replays_to_the_same_position():
    for _, case in samples("stored", "records"):
        game = president if case["record"]["game"] == "president" else thirty_one
        assert_covers(game.replay(case["record"]), case["answer"])


@each("case", "stored", "tables", lambda case: case["about"])
def test_a_released_link_or_kept_table_shows_what_it_showed(case):
    answer = json.loads(json.dumps(present(case["request"])))
    assert "error" not in answer, answer
    now, then = shown(answer["view"]), case["shown"]
    assert now["cards"] == then["cards"]
    assert all(rules in now["rules"] for rules in then["rules"])
    # A form may have been laid out anew, but a field that is still there holds what was entered.
    assert all(now["fields"].get(name, value) == value for name, value in then["fields"].items())
    texts = " ".join(str(value) for part in parts(answer["view"]) for value in part.values() if isinstance(value, str))
    for words in case["words"]:
        assert words in texts


def test_every_released_lesson_keeps_the_name_that_progress_is_kept_under():
    for _, name in samples("stored", "lessons"):
        assert "error" not in present({"screen": "lesson", "setup": {"id": name}}), name


@each("case", "stored", "dashboards", lambda case: case["class"])
def test_a_released_link_to_a_dashboard_gives_the_same_settings(case):
    board = getattr(widgets, case["class"])(query=case["query"])
    board.stop()
    assert json.loads(json.dumps(settings(board, case["settings"]))) == case["settings"]
    assert all(board.has_trait(name) for name in case["settings"])
