"""The record in a file that a reader has chosen at a table."""

from typing import Any

from kaarttafel import documents
from kaarttafel.games import PRESIDENT, THIRTY_ONE, game_in
from kaarttafel.table.addresses import own_page
from kaarttafel.table.blocks import Link
from kaarttafel.table.interruptions import pointing_to
from kaarttafel.table.screen import Context
from kaarttafel.words import say

_PAGES = {PRESIDENT: "records", THIRTY_ONE: "thirty-one"}


def record_of(game: str, upload: str, context: Context) -> Any:
    """A record of the other game is not opened, but pointed to its own page."""
    record, lang = documents.read_upload(upload), context.lang
    if (found := game_in(record)) != game:
        link = Link(say(f"table.elsewhere.{found}.link", lang), own_page(context, f"play/{_PAGES[found]}"))
        raise pointing_to(link, say(f"table.elsewhere.{found}.why", lang), lang)
    return record
