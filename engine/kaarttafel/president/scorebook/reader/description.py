"""Describing to the user how a sheet was read."""

from collections.abc import Iterator, Sequence

from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader.draft import Aside
from kaarttafel.president.scorebook.reader.reading import Reading
from kaarttafel.president.scorebook.reader.sheet import where_words
from kaarttafel.words import Sentence, Series, quoted

MOST_NAMES, MOST_OF_A_KIND = 24, 6


def describe(reading: Reading) -> Sentence:
    return Series(_sentences(reading), "space")


def _read(key: str, /, **values: object) -> Sentence:
    return Sentence(f"sheets.read.{key}", **values)


def _sentences(reading: Reading) -> Iterator[Sentence]:
    if reading.kind:
        yield _read(reading.kind)
    else:
        yield _read("layout", layout=Sentence(f"sheets.layout.{reading.how.layout}"))
        yield meaning(reading)
    if not reading.evenings:
        return
    names = {person(name): name for evening in reversed(reading.evenings) for name in reversed(evening.names)}
    rounds = [result for evening in reading.evenings for result in evening.rounds]
    yield _read("players", names=_some([*names.values()][::-1], MOST_NAMES))
    played = Sentence("simulation.rounds", count=len(rounds), amount=len(rounds))
    yield _read("size", rounds=played, count=len(reading.evenings))
    if reading.is_reversed:
        yield _read("reversed")
    if shared := sum(result.president is None for result in rounds):
        yield _read("shared_first", count=shared)
    yield _read("aside", parts=_asides(reading.asides)) if reading.asides else _read("nothing_aside")


def meaning(reading: Reading) -> Sentence:
    """A sentence on how the places were derived: from titles, order, headings or numbers."""
    how = reading.how
    if how.titles:
        return _read("own_titles", titles=", ".join(how.titles))
    if reading.has_titles:
        return _read("blank_citizens" if how.blanks == "citizen" else "titles")
    if not how.numbers:
        return _read("order", order=Sentence(f"sheets.order.{how.order}")) if how.order else _read("headings")
    said = [Sentence(f"sheets.numbers.{how.numbers}")]
    said += [Sentence("sheets.totals.running")] * (how.totals == "running")
    said += [Sentence(f"sheets.blanks.{how.blanks}")] * reading.has_blanks
    return _read("numbers", meaning=Series(said, "semicolon"))


def _some(parts: Sequence[object], limit: int) -> Sentence:
    return Series(parts if len(parts) <= limit else [*parts[: limit - 1], _read("more", count=len(parts) - limit + 1)])


def _asides(asides: Sequence[Aside]) -> Sentence:
    by_reason: dict[str, list[Sentence]] = {}
    for where, text, reason in asides:
        told = [where_words(where), *([quoted(text)] if any(map(str.isalpha, text)) else [])]
        by_reason.setdefault(reason, []).append(Series(told, "space"))
    parts = (
        _read("because", where=_some(places, MOST_OF_A_KIND), reason=Sentence(f"sheets.aside.{reason}"))
        for reason, places in by_reason.items()
    )
    return Series(parts, "semicolon")
