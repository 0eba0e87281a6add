"""The undo history that all screens share. It is stored with the current state, under the key `undo`.

A match is large and a move changes little, so each earlier state is stored as a diff against the state after it. An
edit is `[path, value]` to set a value, `[path]` to delete a key, or `[path, items, "..."]` to replace a list's tail.
"""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Self

from kaarttafel.core import wire
from kaarttafel.core.wire import AtMost
from kaarttafel.words import BadInput

MOST_STEPS = 200
# A state in its stored JSON form. The history does not interpret it.
Written = dict[str, object]
Edits = list[list[Any]]


@dataclass(frozen=True)
class History:
    """`steps` has the diffs that lead back from `now`, the latest last."""

    now: Written
    steps: Annotated[tuple[Edits, ...], AtMost(MOST_STEPS)] = ()

    @classmethod
    def of(cls, kept: Written) -> Self:
        now = dict(kept)
        # The first release's table of 31 stored one replaced game under `before`.
        before = now.pop("before", None)
        return wire.read({"now": now, "steps": now.pop("undo", before and [[[[], before]]])}, cls)

    def kept(self) -> Written:
        return self.now | ({"undo": list(self.steps)} if self.steps else {})

    def back(self) -> "History":
        if not self.steps:
            raise BadInput("table.nothing_to_undo")
        try:
            return History(dict(_edited(self.now, self.steps[-1])), self.steps[:-1])
        except (LookupError, TypeError, ValueError):
            raise BadInput("table.bad_request") from None

    def then(self, state: Written, *, is_step: bool) -> "History":
        """The history with this new state. A change that is no step, such as a bot's move, joins the previous step."""
        if state == self.now or not (is_step or self.steps):
            return History(state, self.steps)
        earlier = self if is_step else self.back()
        return History(state, (*earlier.steps, list(_edits(state, earlier.now, [])))[-MOST_STEPS:])


def _edits(have: Any, want: Any, path: list[str | int]) -> Iterator[list[Any]]:
    if have == want:
        return
    if isinstance(have, dict) and isinstance(want, dict):
        yield from ([[*path, key]] for key in have if key not in want)
        for key, part in want.items():
            yield from _edits(have[key], part, [*path, key]) if key in have else [[[*path, key], part]]
    elif isinstance(have, list) and isinstance(want, list):
        for at, (had, part) in enumerate(zip(have, want, strict=False)):
            yield from _edits(had, part, [*path, at])
        if len(have) != len(want):
            yield [[*path, min(len(have), len(want))], want[len(have) :], "..."]
    else:
        yield [path, want]


def _edited(state: Written, edits: Edits) -> Any:
    root: list[Any] = [state]
    for path, *value in edits:
        holder, key = root, 0
        for step in path:
            holder[key] = copy.copy(holder[key])
            holder, key = holder[key], step
        if value:
            holder[slice(key, None) if value[1:] else key] = value[0]
        else:
            del holder[key]
    return root[0]
