"""The scorebook's own CSV format: an ordinary score sheet, plus columns that let it be read back without loss."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby

from kaarttafel.president.scorebook.evening import FORMAT, Evening, Result, check_size, people_of, person
from kaarttafel.president.scorebook.reader.cells import only_letters
from kaarttafel.president.scorebook.reader.sheet import Line, Sheet, where_words
from kaarttafel.president.scoring import Scoring
from kaarttafel.words import LANGUAGES, BadInput, quoted, read_whole, say
from kaarttafel.words.spreadsheet import csv_text

# The columns after the players, by format.
_LAST = {
    1: ("rules", "scoring", "evening", "format"),
    2: ("rules", "scoring", "evening", "played", "id", "revision", "format"),
}
_MOMENT = "%Y-%m-%dT%H:%M:%SZ"


def as_csv(evenings: Sequence[Evening], lang: str) -> str:
    """Each evening counts its rounds from 1."""
    people = people_of(evenings)
    rows = []
    for evening in evenings:
        own = [person(name) for name in evening.names]
        ending = _scoring_text(evening.scoring), evening.title, _played_text(evening.played)
        identity = evening.id, evening.revision, FORMAT
        for number, result in enumerate(evening.rounds, 1):
            places = dict(zip(own, result.places, strict=False))
            rows.append([number, *(places.get(one) or None for one in people), result.rules, *ending, *identity])
    head = [say("scores.columns.round", lang), *people.values(), *_headings(lang)]
    return csv_text(head, rows, lang)


def _headings(lang: str, format_: int = FORMAT) -> list[str]:
    return [say(f"scores.columns.{column}", lang) for column in _LAST[format_]]


def _scoring_text(scoring: Scoring) -> str:
    """`2 1 0 0 0 / 3 2 1 / 11`: the points by title, then those by place and the target, if there are any."""
    parts = scoring.points, scoring.place_points, () if scoring.target is None else (scoring.target,)
    return " / ".join(" ".join(map(str, part)) for part in parts).rstrip(" /")


def _scoring(text: str) -> Scoring:
    parts = [tuple(map(_whole, part.split())) for part in f"{text}//".split("/")]
    return Scoring(parts[0], parts[1], *parts[2][:1]) if text else Scoring()


def _whole(cell: str) -> int:
    if (value := read_whole(cell or 0)) is None:
        raise BadInput("scores.no_number", typed=quoted(cell))
    return value


def _played_text(played: Sequence[int]) -> str:
    """An ISO 8601 interval, which spreadsheets do not reformat."""
    return "/".join(datetime.fromtimestamp(second, UTC).strftime(_MOMENT) for second in played)


def _played(text: str) -> tuple[int, ...]:
    try:
        return tuple(int(datetime.fromisoformat(part).timestamp()) for part in text.split("/") if part)
    except (ValueError, OverflowError):
        raise BadInput("scores.damaged_identity") from None


def _format_of(head: Line) -> int | None:
    said = [only_letters(cell) for cell in head.cells]
    known = ((format_, _headings(lang, format_)) for format_ in _LAST for lang in LANGUAGES)
    return next((format_ for format_, last in known if said[-len(last) :] == [*map(only_letters, last)]), None)


def is_saved(sheet: Sheet) -> bool:
    """Whether the sheet still has the saved format's columns. If not, it is read like any other sheet."""
    lines = sheet.lines
    return len(lines) > 1 and _format_of(lines[0]) is not None and all(line.cells[-1] for line in lines[1:])


def read_saved(sheet: Sheet) -> list[Evening]:
    head, *rows = sheet.lines
    format_ = _format_of(head) or FORMAT
    last = _LAST[format_]
    names = head.cells[1 : -len(last)]
    check_size(len(rows), len(names))
    starts, read = 0, []
    for row in rows:
        about = dict(zip(last, row.cells[-len(last) :], strict=True))
        try:
            if read_whole(about["format"]) != format_:
                raise BadInput("documents.unknown_format", found=quoted(about["format"]), known=FORMAT)
            starts += read_whole(row.cells[0]) == 1
            result = Result(tuple(map(_whole, row.cells[1 : -len(last)])), about["rules"])
            identity = about.get("id", ""), about.get("revision", ""), _played(about.get("played", ""))
            read.append(((starts, about["evening"], _scoring(about["scoring"]), *identity), result))
        except BadInput as fault:
            raise BadInput("sheets.at", where=where_words(row.where), cause=fault.sentence) from None
    evenings = []
    for (_, *about_evening), group in groupby(read, key=lambda pair: pair[0]):
        results = [result for _, result in group]
        playing = sorted({player for result in results for player in result.order})
        rounds = (Result(tuple(map(one.place, playing)), one.rules) for one in results)
        evenings.append(Evening(tuple(names[player] for player in playing), tuple(rounds), *about_evening))
    return evenings
