import json
from pathlib import Path

import pytest

from kaarttafel.cli import run

FILES = sorted((Path(__file__).parents[1] / "cases").glob("president*.json"))
CASES = [case for file in FILES for case in json.loads(file.read_text(encoding="utf-8"))]


def unordered(options):
    return sorted(sorted(option.split()) for option in options)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_a_case_of_the_specification_replays(case, tmp_path, capsys):
    file = tmp_path / "record.json"
    file.write_text(json.dumps(case["record"]))
    status = run(["replay", str(file), "--json"])
    answer, expected = json.loads(capsys.readouterr().out), dict(case["answer"])
    assert status == (0 if expected["legal"] else 1)
    if "options" in expected or answer.get("turn") is None:
        assert unordered(answer.get("options", [])) == unordered(expected.pop("options", []))
    assert {key: answer[key] for key in expected} == expected
