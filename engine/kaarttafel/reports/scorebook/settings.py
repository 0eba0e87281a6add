"""The settings that hold what a reader brings and corrects. They stay out of queries, file names and summaries."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from kaarttafel import documents
from kaarttafel.core import wire
from kaarttafel.reports.report import Report
from kaarttafel.reports.scorebook import links
from kaarttafel.reports.settings import Private, PrivateText, one_field
from kaarttafel.table.blocks import Blocks
from kaarttafel.table.president import scorebook_links
from kaarttafel.words import BadInput, quoted, say

MOST_FILES, MOST_BYTES = 200, 4 * documents.MAX_BYTES


class Upload(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class _Sent:
    name: str
    content: str


class Files(Private[tuple[Upload, ...]]):
    """Pairs of a name and bytes, or a list of such pairs in base64. It never opens a path: a browser sets it too."""

    def read(self, typed: object, report: Report) -> tuple[Upload, ...]:
        if not isinstance(typed, tuple):
            typed = [(one.name, documents.uploaded(one.content)) for one in wire.read(typed, list[_Sent], self.name)]
        # Two phones may give their files the same name, so only a file with the same bytes is a double.
        files = tuple(dict.fromkeys(Upload(*one) for one in typed))
        if len(files) > MOST_FILES:
            raise BadInput("scores.too_many_files", limit=MOST_FILES)
        if sum(len(file.content) for file in files) > MOST_BYTES:
            raise BadInput("games.too_much", limit=MOST_BYTES // 1_000_000)
        return files

    def written(self, value: tuple[Upload, ...]) -> object:
        return [{"name": name, "content": base64.b64encode(content).decode()} for name, content in value]

    def control(self, value: tuple[Upload, ...], report: Report) -> Blocks:
        return one_field(self, "files", "", report)

    def edited(self, value: tuple[Upload, ...], part: str, typed: str, report: Report) -> tuple[Upload, ...]:
        """`add.NAME` brings a file. For one that it does not send, the browser gives the reason in place of `add`."""
        verb, _, name = part.partition(".")
        if verb == "remove":
            return tuple(file for file in value if links.file_key(*file) != typed)
        if verb == "add":
            return self.read((*value, (name, documents.uploaded(typed))), report)
        key = "too_large" if verb == "too_large" else "unreadable"
        raise BadInput(f"games.{key}", name=quoted(name), limit=documents.MAX_BYTES // 1_000_000)


class Pasted(PrivateText):
    def control(self, value: str, report: Report) -> Blocks:
        return one_field(self, "lines", value, report, placeholder=say("games.pasted_example", report.lang))


class Linked(PrivateText):
    """A parameter of the page's link, which is checked as it comes in."""

    def linked(self, value: str, key: str, text: str, report: Report) -> str | None:
        check = scorebook_links.unpack if key == scorebook_links.PARAMETER else links.about
        return text if key == self.name and check(text) else None


class Entries(Private[Mapping[str, str]]):
    """A table of texts, edited by fields among the results. The field `NAME.KEY` sets the entry under that key."""

    def read(self, typed: object, report: Report) -> Mapping[str, str]:
        return wire.read(typed, dict[str, str], self.name)

    def written(self, value: Mapping[str, str]) -> object:
        return value

    def edited(self, value: Mapping[str, str], part: str, typed: str, report: Report) -> Mapping[str, str]:
        return {**value, part: typed}
