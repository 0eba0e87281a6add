"""The edge with JSON and the one undo, on a screen that only counts."""

import json
import sys
from dataclasses import dataclass, field, replace
from types import SimpleNamespace
from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kaarttafel.core import wire
from kaarttafel.core.wire import AtMost, passing
from kaarttafel.president import Rules
from kaarttafel.table import blocks, present, presenter
from kaarttafel.table.actions import Action, Bot, Change, Hint
from kaarttafel.table.history import History
from kaarttafel.table.screen import Screen
from kaarttafel.words import BadInput


class CountOn(Action):
    by: Annotated[int, range(1, 4)]


@dataclass(frozen=True)
class Setup:
    first: int = 0


@dataclass(frozen=True)
class Count:
    counted: Annotated[tuple[int, ...], AtMost(5)]
    rules: Rules = field(default_factory=Rules)
    pace: Literal["calm", "quick"] = "calm"
    seat: Annotated[int, range(4)] | None = None
    names: dict[str, str] = field(default_factory=dict)
    hinted: bool = passing(False)


class Counter(Screen[Count, Setup]):
    actions = (CountOn, Bot, Hint)
    steps = (CountOn,)
    migrations = (lambda kept: {"counted": [kept["total"]]},)

    def start(self):
        return Count((self.setup.first,))

    def apply(self, state, action):
        match action:
            case CountOn(by):
                return replace(state, counted=(*state.counted, by))
            case Bot():
                return replace(state, counted=(*state.counted, 9))
        return replace(state, hinted=isinstance(action, Hint))

    def view(self, state, seat):
        pace = blocks.Field("choice", "pace", "Pace", choices={"2": "b", "1": "a"}, sends=Change)
        row = blocks.Buttons([blocks.Button(CountOn(2), "Two"), None, self.undo_button()])
        return blocks.View([None, row, blocks.Fold("f", "F", [pace])], "hint" * state.hinted, auto=blocks.Auto(Bot()))


@pytest.fixture
def after(monkeypatch):
    monkeypatch.setitem(presenter.SCREENS, "counter", "counter")
    monkeypatch.setitem(sys.modules, "kaarttafel.table.counter", SimpleNamespace(SCREEN=Counter))

    def after(*actions, state=None):
        for action in actions:
            answer = present({"screen": "counter", "state": state, "action": action})
            assert json.loads(json.dumps(answer)) == answer
            state = answer.get("state")
        return answer

    return after


TWO, BOT, UNDO, SHOW = {"type": "count_on", "by": 2}, {"type": "bot"}, {"type": "undo"}, {"type": "show"}


def test_a_view_is_written_as_the_renderer_reads_it(after):
    view = after(SHOW)["view"]
    row, fold = view["blocks"]
    assert [(button["action"], button["args"], button["enabled"]) for button in row["buttons"]] == [
        ("count_on", {"by": 2}, True),
        ("undo", {}, False),
    ]
    assert (fold["type"], fold["blocks"][0]["sends"]) == ("fold", "change")
    assert fold["blocks"][0]["choices"] == [["2", "b"], ["1", "a"]]
    assert (view["auto"]["action"], view["status"]) == (BOT, {"text": "", "tone": "plain"})


def test_undo_takes_back_a_step_with_all_that_followed_it(after):
    assert after(BOT, TWO, BOT, TWO, UNDO)["state"]["counted"] == [0, 9, 2, 9]
    assert after(BOT, TWO, BOT, TWO, UNDO, UNDO) == after(BOT)
    assert after(BOT, UNDO) == {"error": "There is nothing to undo."}


def test_a_passing_field_lasts_one_answer(after):
    assert after({"type": "hint"})["view"]["status"]["text"] == "hint"
    assert after({"type": "hint"})["state"] == after(SHOW)["state"]


def test_an_older_format_is_migrated_and_a_newer_one_refused(after):
    assert after(TWO, UNDO, state={"format": 1, "total": 7})["state"]["counted"] == [7]
    assert "format 3" in after(SHOW, state={"format": 3})["error"]


@pytest.mark.parametrize(
    ("kept", "refusal"),
    [
        ({"counted": None}, "“counted” is missing."),
        ({"counted": "12"}, "“counted” must be a list"),
        ({"counted": [1, True]}, "“counted[1]” must be a whole number"),
        ({"counted": [1] * 6}, "“counted” has more than 5 items"),
        ({"seat": 4}, "“seat” is 4, but must be from 0 to 3."),
        ({"seat": "1"}, "“seat” must be a whole number"),
        ({"pace": ["calm"]}, "must be calm or quick."),
        ({"names": {"a": 1}}, "“names[a]” must be text"),
        ({"names": []}, "“names” must be names with values"),
        ({"rules": {"bom": 7}}, "bomb"),
    ],
)
def test_what_does_not_fit_its_type_is_refused_by_name(kept, refusal):
    with pytest.raises(BadInput) as caught:
        wire.read({"counted": []} | kept, Count)
    assert refusal in caught.value.text()


TREES = st.recursive(
    st.none() | st.sampled_from("ab") | st.integers(2, 4),
    lambda parts: st.lists(parts, max_size=3) | st.dictionaries(st.sampled_from("xyz"), parts, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(TREES, min_size=2, max_size=4, unique_by=lambda tree: json.dumps(tree, sort_keys=True)))
def test_any_states_come_back_as_they_were(trees):
    history = History({"tree": trees[0]})
    for tree in trees[1:]:
        history = History.of(json.loads(json.dumps(history.then({"tree": tree}, is_step=True).kept())))
    for tree in reversed(trees[:-1]):
        history = history.back()
        assert history.now == {"tree": tree}
