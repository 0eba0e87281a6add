"""The samples of each release, and what the tests compare with them: parameters, settings, and what a table shows."""

import inspect
import json
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from kaarttafel.president.codes import read_code


def samples(file, key):
    """The cases under `key` of every release that has them, each with its release. A folder is named for its commit."""
    for path in sorted(Path(__file__).parent.glob(f"*/{file}.json")):
        cases = json.loads(path.read_bytes()).get(key, [])
        for case in cases.items() if isinstance(cases, dict) else cases:
            yield path.parent.name, case


def each(name, file, key, about):
    """Run a test once for each of those cases. `about` gives a case's id."""
    cases = [pytest.param(case, id=f"{release}-{about(case)}") for release, case in samples(file, key)]
    assert cases, key
    return pytest.mark.parametrize(name, cases)


def assert_covers(now, then, where="answer"):
    """Everything from then is still there. A table may have gained keys."""
    if isinstance(then, dict):
        assert then.keys() <= now.keys(), where
        for key in then:
            assert_covers(now[key], then[key], f"{where}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for index, (item_now, item_then) in enumerate(zip(now, then, strict=True)):
            assert_covers(item_now, item_then, f"{where}[{index}]")
    else:
        assert now == (pytest.approx(then, abs=1e-8) if isinstance(then, float) else then), where


def parameters(function):
    """Each parameter with its position, if it has one, and its default, if that is a plain value."""
    found = {}
    for position, (name, parameter) in enumerate(inspect.signature(function).parameters.items()):
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            found[name] = {"position": position} if parameter.kind == parameter.POSITIONAL_OR_KEYWORD else {}
            if parameter.default is not parameter.empty:
                found[name]["optional"] = True
            if isinstance(parameter.default, int | str):
                found[name]["default"] = parameter.default
    return found


def settings(board, names):
    """These traits of a dashboard, with rules as the options that differ from their default."""
    found = {name: getattr(board, name) for name in names}
    return {name: value.settings() if hasattr(value, "settings") else value for name, value in found.items()}


def parts(value):
    """Every table within a view."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from parts(item)


def shown(view):
    """The cards, the values of the fields, and the rules that the links carry."""
    blocks = list(parts(view))
    tables = [block for block in blocks if block.get("type") in ("felt", "hand")]
    links = [parse_qs(urlsplit(block["address"]).query) for block in blocks if block.get("type") == "link"]
    return {
        "cards": sorted(part["card"] for part in parts(tables) if "card" in part),
        "fields": {block["name"]: block["value"] for block in blocks if block.get("type") == "field"},
        "rules": [read_code(query["rules"][0]).settings() for query in links if "rules" in query],
    }
