"""The part of “Our games” that lists the tables, and asks about those that may be one evening."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from kaarttafel.analysis.scorebook.tables import DECISIONS, Pair, Tables
from kaarttafel.reports.results import Edit, Shortcut, Shortcuts
from kaarttafel.table.blocks import Block, Field, Text
from kaarttafel.words import say

ON_A_PAGE = 20


@dataclass(frozen=True)
class TablesView:
    """`decisions` say how each table counts, by its key."""

    tables: Tables
    decisions: Mapping[str, str]
    lang: str

    def words(self, key: str, /, **values: object) -> str:
        return say(f"games.tables.{key}", self.lang, **values)

    def _key(self, number: int) -> str:
        return self.tables.brought[number - 1].key

    def answers(self, pair: Pair) -> Block:
        """Keep the one, the other, or both. These answer a conflict and a likely double alike."""
        only = (
            Shortcut(self.words("only", number=stays), {f"decisions.{self._key(goes)}": "leave_out"})
            for stays, goes in (pair, pair[::-1])
        )
        return Shortcuts([*only, Shortcut(self.words("both"), {f"decisions.{self._key(pair[1])}": "keep"})])

    def remarks(self) -> Iterator[Block]:
        for pair in self.tables.likely_doubles[:1]:
            yield Text(self.tables.question(pair).text(self.lang), "hint")
            yield self.answers(pair)
        yield from (Text(remark.text(self.lang), "quiet") for remark in self.tables.remarks())

    def listing(self, first: int) -> Iterator[Block]:
        """The tables from number `first` on."""
        count = len(self.tables.brought)
        first = first if 1 <= first <= count else 1
        if count > ON_A_PAGE:
            starts = range(1, count + 1, ON_A_PAGE)
            pages = {str(start): f"{start}–{min(count, start + ON_A_PAGE - 1)}" for start in starts}
            yield Field("choice", "looking_at.page", self.words("page"), str(first), choices=pages, sends=Edit)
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
            label, decision = self.words("label", table=name), self.decisions.get(key, "")
            yield Field("choice", f"decisions.{key}", label, decision, choices=values, sends=Edit)
