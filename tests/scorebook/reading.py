"""Reading a sheet in a test."""

from kaarttafel.analysis.scorebook import files
from kaarttafel.president.scorebook.reader.choices import Choices
from kaarttafel.president.scorebook.reader.reading import read_sheet
from kaarttafel.president.scorebook.reader.sheet import Sheet
from kaarttafel.table.president.scorebook_links import open_text


def read_text(text, **choices):
    found = open_text(text)
    return list((read_sheet(found, Choices(**choices)) if isinstance(found, Sheet) else found).evenings)


def read_file(name, data, **choices):
    sources = files.read(files.open_file(name, data), lambda _: Choices(**choices))
    for source in sources:
        if source.problem:
            raise source.problem
    return [evening for source in sources for evening in source.reading.evenings]


def places(evenings):
    return [{one.names[at]: result.places[at] for at in result.order} for one in evenings for result in one.rounds]


def text(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\r\n" for row in rows)
