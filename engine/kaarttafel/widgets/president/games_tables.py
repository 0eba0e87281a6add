"""The part of “Our games” that lists the tables, and asks about those that may be one evening."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from kaarttafel.analysis.scorebook.tables import DECISIONS, Pair, Tables
from kaarttafel.table.blocks import Field, Text
from kaarttafel.widgets.results import Input, Part, Shortcut, Shortcuts
from kaarttafel.words import say

ON_A_PAGE = 20


@dataclass(frozen=True)
class TablesView:
    """`decisions` go by a table's key, and `decide` takes a key and its new decision."""

    tables: Tables
    decisions: Mapping[str, str]
    decide: Callable[[str, str], None]
    lang: str

    def words(self, key: str, /, **values: object) -> str:
        return say(f"games.tables.{key}", self.lang, **values)

    def _key(self, number: int) -> str:
        return self.tables.brought[number - 1].key

    def answers(self, pair: Pair) -> Part:
        """The same three for a conflict and for a likely double."""
        only = (
            Shortcut(self.words("only", number=stays), partial(self.decide, self._key(goes), "leave_out"))
            for stays, goes in (pair, pair[::-1])
        )
        return Shortcuts([*only, Shortcut(self.words("both"), partial(self.decide, self._key(pair[1]), "keep"))])

    def remarks(self) -> Iterator[Part]:
        for pair in self.tables.likely_doubles[:1]:
            yield Text(self.tables.question(pair).text(self.lang), "hint")
            yield self.answers(pair)
        yield from (Text(remark.text(self.lang), "quiet") for remark in self.tables.remarks())

    def listing(self, first: int, turn_page: Callable[[int], None]) -> Iterator[Part]:
        """The tables from number `first` on."""
        count = len(self.tables.brought)
        first = first if first <= count else 1
        if count > ON_A_PAGE:
            starts = range(1, count + 1, ON_A_PAGE)
            pages = {str(start): f"{start}–{min(count, start + ON_A_PAGE - 1)}" for start in starts}
            box = Field("choice", "page", self.words("page"), str(first), choices=pages)
            yield Input(box, lambda start: turn_page(int(start)))
        for number in range(first, min(count + 1, first + ON_A_PAGE)):
            key, name = self._key(number), self.tables.name(number)
            if number in self.tables.older:
                yield Text(
                    say(
                        "scores.tables.line", self.lang, table=name, status=say("scores.tables.status.older", self.lang)
                    ),
                    "quiet",
                )
                continue
            values = {"": self.words("counts")} | {decision: self.words(decision) for decision in DECISIONS}
            box = Field("choice", key, self.words("label", table=name), self.decisions.get(key, ""), choices=values)
            yield Input(box, partial(self.decide, key))
