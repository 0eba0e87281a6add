"""How the presenter passes the group (the rules and names that all pages share) to a screen, and back to the browser.

A screen takes part by having a field `group` in its state. The browser stores the group separately from each table's
state, and sends it with every request. For a host that does not, the group is stored inside the state.
"""

from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

from kaarttafel.core.wire import Json
from kaarttafel.table.actions import Action, Change, Show
from kaarttafel.table.blocks import View
from kaarttafel.table.history import Written
from kaarttafel.table.president.group import LINK_PARAMETERS, MOST_EARLIER, Group, read_group, write_group
from kaarttafel.table.president.group_notice import GoBack, news_above
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput

State = TypeVar("State")


@dataclass(frozen=True)
class KeptGroup:
    """`sent` is the browser's JSON, and `refused` means it was unreadable. `group` is None if the screen has none."""

    sent: Written | None
    group: Group | None = None
    refused: bool = False

    @classmethod
    def open(cls, sent: Written | None, kept_state: Written, state: object, action: Action, context: Context) -> Self:
        if not isinstance(own := getattr(state, "group", None), Group):
            return cls(sent)
        try:
            group, refused = own if sent is None else _joined(read_group(sent), own), False
        except BadInput:
            group, refused = replace(own, news="unreadable"), True
        # Keep showing the notice about a link while the reader types, or the page would jump.
        if isinstance(action, Change) and kept_state.get("followed_link"):
            group = replace(group, news="link")
        if isinstance(action, Show) and context.query.keys() & LINK_PARAMETERS:
            group = group.taking(group.agreed.following(context.query), "link")
        if isinstance(action, GoBack):
            if action.number >= len(group.earlier):
                raise action.not_now()
            group = group.taking(group.earlier[action.number], "back")
        return cls(sent, group, refused)

    def put_in(self, state: State) -> State:
        holder: Any = state
        return state if self.group is None else replace(holder, group=self.group)

    def after(self, state: object) -> Self:
        """Take the group from the screen's new state. A notice is dropped if the screen changed the rules again."""
        group = getattr(state, "group", None)
        is_stale = group and self.group and group.news == self.group.news and group.agreed != self.group.agreed
        return replace(self, group=replace(group, news="") if group and is_stale else group)

    def with_notice(self, view: View, context: Context) -> View:
        return replace(view, blocks=[news_above(self.group, context), *view.blocks]) if self.group else view

    def added_to(self, answer: Json) -> Json:
        """Add the group to the answer, but only if it changed, so that one tab cannot overwrite another's change."""
        if self.group is None:
            return answer
        written = write_group(self.group)
        if self.group.news == "link":
            answer["state"]["followed_link"] = True
        if self.sent is None:
            return answer | {"state": answer["state"] | {"group": written}}
        is_same = not self.refused and written == (self.sent or write_group(Group()))
        return answer | {"group": {"changed": None if is_same else written, "refused": self.refused}}


def _joined(kept: Group, own: Group) -> Group:
    """In the first release each page stored its own rules. Merge them into the shared group, as a link would."""
    if kept == Group():
        return own
    joined = kept.taking(replace(kept.agreed, **own.parts()), "page")
    return replace(joined, earlier=(*joined.earlier, *own.earlier)[:MOST_EARLIER])
