"""The files that a match can be downloaded as. None of them reveals a round that friends are still playing."""

import json

from kaarttafel.core import wire
from kaarttafel.president.records import MAX_MOVES, rewound
from kaarttafel.table.actions import Download
from kaarttafel.table.blocks import Button, File, Text
from kaarttafel.table.president.screens.match import visibility
from kaarttafel.table.president.screens.match.state import Players, Record, write_record, write_words
from kaarttafel.words import BadInput, say


def _file(written: object, name: str) -> File:
    return File(f"{name}.json", json.dumps(written, indent=1, ensure_ascii=False))


def match_file(record: Record) -> File:
    if (saved := record.for_saving()) is None:
        raise BadInput("match.finished_rounds_only")
    return _file(write_record(saved), "presidenten")


def round_file(record: Record, index: int) -> File:
    if visibility.is_secret(record, index):
        raise BadInput("match.finished_rounds_only")
    shown = rewound(record.match, index, MAX_MOVES)
    players = wire.write(Players(lineup=tuple(map(record.player, shown.seating))))
    return _file(shown.round.record() | players | write_words(record), f"presidenten-{index + 1}")


def button(record: Record, lang: str) -> Button:
    return Button(Download(), say("table.download", lang), enabled=not visibility.is_secret(record, 0))


def note(record: Record, lang: str) -> Text | None:
    is_cut = visibility.is_secret(record, len(record.match.past))
    return Text(say("match.finished_rounds_only", lang), "quiet") if is_cut else None
