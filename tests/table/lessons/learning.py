"""Playing a lesson through the presenter, by the buttons that its views offer."""

from functools import cache

import pytest

from kaarttafel.core import wire
from kaarttafel.table import present
from kaarttafel.table.lessons.attempt import attempt_at
from kaarttafel.table.lessons.screen import SCREEN
from kaarttafel.words import BadInput

MOVES = {action.kind: action for action in reversed(SCREEN.steps) if action.kind not in ("restart", "switch")}


def each(lessons):
    return pytest.mark.parametrize("lesson", lessons, ids=lambda lesson: lesson.id)


def blocks_of(view, kind):
    """Those in a panel too."""
    inside = [found for block in view["blocks"] if block["type"] == "panel" for found in blocks_of(block, kind)]
    return [block for block in view["blocks"] if block["type"] == kind] + inside


class Learner:
    def __init__(self, lesson, lang="en"):
        self.lesson, self.request = lesson, {"screen": "lesson", "lang": lang, "setup": {"id": lesson.id}}
        self.state = None
        self.send({"type": "show"})

    def send(self, action):
        while action:
            answer = present(self.request | {"state": self.state, "action": action})
            assert "error" not in answer, answer
            self.state, self.view = answer["state"], answer["view"]
            action = self.view["auto"] and self.view["auto"]["action"]

    @property
    def attempt(self):
        return attempt_at(self.lesson, self.state["moves"], self.state["switched"])

    def make(self, move):
        """Press whichever button on the screen makes this move."""
        board = self.attempt.board
        cards = [word.split("=")[0] for word in move.rstrip("!").split()]
        if move.startswith("hide"):
            cards = [blocks_of(self.view, "hand")[0]["shown"][int(move.split()[1]) - 1]["card"]]
        fields = {block["name"]: move.split()[-1] for block in blocks_of(self.view, "field")}
        fields |= {"sort": move.endswith("sorted")}
        for block in blocks_of(self.view, "buttons"):
            for button in block["buttons"]:
                action = {"type": button["action"], **button["args"], "cards": cards, "fields": fields}
                if not button["enabled"] or button["action"] not in MOVES:
                    continue
                try:
                    meant = [board.spelled(m) for m in board.moves_meant(wire.read(action, MOVES[button["action"]]))]
                except BadInput:
                    continue
                if board.spelled(move) in meant:
                    self.send(action)
                    return self.make(move) if len(meant) > 1 else None
        pytest.fail(f"no button makes {move}")

    @property
    def status(self):
        return self.view["status"]

    def hint(self):
        self.send({"type": "hint"})
        return self.status["text"]


@cache
def reachable(lesson):
    """Every position in which the learner can be asked for a move, and every one in which the lesson is decided."""
    found = [attempt_at(lesson, []).answered()]
    for attempt in found:
        if attempt.waits_for_learner:
            found += [attempt.play(move).answered() for move in attempt.board.options()]
    return found
