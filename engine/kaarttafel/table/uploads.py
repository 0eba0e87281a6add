"""Reading the record in a file that a reader uploads at a table."""

import base64
import json
from dataclasses import replace
from typing import Any

from kaarttafel import documents
from kaarttafel.core.games import PRESIDENT, THIRTY_ONE, game_in
from kaarttafel.table.actions import Open, Show
from kaarttafel.table.addresses import own_page
from kaarttafel.table.blocks import Button, Buttons, Link, Status, View
from kaarttafel.table.host import Host
from kaarttafel.table.interruptions import Confirm, Interruption
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput, say

_FIELDS = {PRESIDENT: "file", THIRTY_ONE: "record"}
_PAGES = {PRESIDENT: "records", THIRTY_ONE: "thirty-one"}


def _offer_question(content: dict[str, Any], field: str, context: Context) -> None:
    """A record whose question is only a note, and which is no exercise, opens as any other."""
    from kaarttafel.table.exercises import ExerciseSet

    lang = context.lang
    try:
        address = ExerciseSet.read(content).address(replace(context, host=Host()))
    except BadInput:
        return
    plain = base64.b64encode(json.dumps(content | {"question": ""}).encode()).decode()
    replay = Button(Confirm({"type": Open.kind, "fields": {field: plain}}), say("table.question.replay", lang))
    row = [replay if "game" in content else None, Button(Show(), say("table.stay", lang))]
    blocks = [Status(), Link(say("table.question.link", lang), address), Buttons(row, small=True)]
    raise Interruption(View(blocks, say("table.question.why", lang), tone="hint", scene="elsewhere"))


def record_of(game: str, upload: str, context: Context) -> Any:
    """The one record in a base64 upload. A record of the other game interrupts with a link to that game's page,
    and one with a question with a link that asks it.
    """
    content, lang = documents.read_json(documents.uploaded(upload)), context.lang
    if isinstance(content, dict) and (content.get("question") or content.get("kind") == "exercises"):
        _offer_question(content, _FIELDS[game], context)
    records = content if isinstance(content, list) else [content]
    if not records or not all(
        isinstance(one, dict) and "game" in documents.with_keys(one, ["game"]) for one in records
    ):
        raise BadInput("documents.not_a_record")
    if len(records) > 1:
        raise BadInput("documents.many_records", count=len(records))
    if (found := game_in(records[0])) != game:
        link = Link(say(f"table.elsewhere.{found}.link", lang), own_page(context, f"play/{_PAGES[found]}"))
        blocks = [Status(), link, Buttons([Button(Show(), say("table.stay", lang))], small=True)]
        raise Interruption(View(blocks, say(f"table.elsewhere.{found}.why", lang), tone="hint", scene="elsewhere"))
    return records[0]
