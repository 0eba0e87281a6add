"""What was brought to “Our games”, read under the reader's corrections, and the parts of the page that tell of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from kaarttafel import documents
from kaarttafel.analysis.scorebook import files
from kaarttafel.analysis.scorebook.files import Source
from kaarttafel.analysis.scorebook.tables import DECISIONS, Tables, tables_of
from kaarttafel.president import Rules
from kaarttafel.president.scorebook import copies
from kaarttafel.president.scorebook.evening import NO_EXCHANGE, code_of, read_rules
from kaarttafel.president.scorebook.reader.choices import Choices
from kaarttafel.president.scorebook.reader.description import describe
from kaarttafel.president.scorebook.reader.reading import Reading
from kaarttafel.table.blocks import Field, Fold, Text
from kaarttafel.widgets.president import games_links
from kaarttafel.widgets.president.games_sheets import Correction, SheetView
from kaarttafel.widgets.president.games_tables import TablesView
from kaarttafel.widgets.results import Input, Part, Result, Shortcut, Shortcuts
from kaarttafel.widgets.uploads import Upload
from kaarttafel.words import BadInput, say

if TYPE_CHECKING:
    from kaarttafel.widgets.dashboards.games import GamesDashboard

# With more sources than this, their readings and buttons go in the fold.
MOST_IN_VIEW = 3


class Intake:
    """`sources` go by a key that is the same whenever the same file is chosen."""

    def __init__(self, board: "GamesDashboard", opened: Mapping[Upload, Sequence[Source]]) -> None:
        self._board, self._lang = board, board.lang
        self.sources: dict[str, Source] = {}
        for upload, tabs in opened.items():
            self.sources |= self._read(copies.fingerprint(upload.name.encode(errors="replace") + upload.content), tabs)
            files.check_rounds(list(self.sources.values()))
        linked, decided = games_links.linked(board.evening, board.tables, say("games.link", board.lang))
        brought = [one for one in linked if one.key.rpartition("/")[0] not in self.sources]
        self._linked = Reading([one.evening for one in brought], kind="link")
        brought += [table for key, source in self.sources.items() for table in tables_of(source, key)]
        decisions = {**decided, **board.decisions}
        numbers = {
            decision: {at for at, one in enumerate(brought, 1) if decisions.get(one.key) == decision}
            for decision in DECISIONS
        }
        self.tables = Tables(brought, numbers)
        self.fragment = games_links.fragment(brought, decisions)
        self._list = TablesView(self.tables, decisions, partial(self._set, "decisions"), self._lang)

    def words(self, key: str, /, **values: object) -> str:
        return say(f"games.{key}", self._lang, **values)

    def _set(self, setting: str, key: str, value: object) -> None:
        self._board.change(**{setting: {**getattr(self._board, setting), key: value}})

    def _correction(self, key: str) -> Correction:
        return self._board.corrections.get(key, Correction())

    def _read(self, file_key: str, tabs: Sequence[Source]) -> dict[str, Source]:
        """The setting `numbers` holds only for the sheets that raise a question."""
        choices = {tab.tab: self._correction(f"{file_key}/{tab.tab}").choices for tab in tabs}
        found = files.read(tabs, lambda tab: choices[tab.tab])
        if self._board.numbers != "auto" and (asking := [one.tab for one in found if one.options]):
            choices |= {tab: Choices(numbers=self._board.numbers).then(choices[tab]) for tab in asking}
            found = files.read(tabs, lambda tab: choices[tab.tab])
        keyed = {f"{file_key}/{source.tab}": source for source in found}
        return {key: _under(source, self._correction(key).rules) for key, source in keyed.items()}

    def _view(self, key: str) -> SheetView:
        ready = {code_of(Rules()): self.words("sheet.base_game"), code_of(NO_EXCHANGE): self.words("sheet.no_exchange")}
        correct = partial(self._set, "corrections", key)
        return SheetView(self.sources[key], self._correction(key), correct, ready, self._lang)

    def obstacle(self) -> Result | None:
        """The question or the fault that stands in the way of an answer."""
        if key := next((key for key, source in self.sources.items() if source.problem), None):
            source, view = self.sources[key], self._view(key)
            parts = [view.answers(), view.grid(), self._fold("sheets", list(view.controls())), self._removals()]
            verdict = source.within(source.words()).text(self._lang)
            return Result(verdict, parts, tone="hint" if source.options else "bad")
        for pair in self.tables.conflicts[:1]:
            verdict = self.tables.question(pair).text(self._lang)
            return Result(verdict, [self._list.answers(pair), *self._folds()], tone="hint")
        if (self.sources or self.tables.brought) and not self.tables.counted:
            return Result(say("scores.tables.none_left", self._lang), list(self._folds()), tone="hint")
        return None

    def caveat(self) -> str:
        return self.words("caveat") if self.tables.likely_doubles else ""

    def parts(self) -> Iterator[Part | None]:
        if not self.tables.brought:
            return
        yield from self._list.remarks()
        if len(self.sources) <= MOST_IN_VIEW:
            yield from self._readings()
        yield None if self.fragment else Text(self.words("not_in_address"), "quiet")
        yield from self._folds()

    def _readings(self) -> Iterator[Part]:
        if self._linked.evenings:
            yield Text(describe(self._linked).text(self._lang), "quiet")
        for source in self.sources.values():
            yield Text(source.words().text(self._lang), "quiet", lead=f"{source.name}:")

    def _fold(self, name: str, parts: Any, **values: object) -> Part:
        return Fold(name, self.words(f"folds.{name}", **values), parts)

    def _folds(self) -> Iterator[Part]:
        source, first = self._board.looking_at

        def look_at(key: str = source, table: int = first) -> None:
            self._board.change(looking_at=(key, table))

        if self.sources:
            key = source if source in self.sources else next(iter(self.sources))
            names = {own: one.name for own, one in self.sources.items()}
            chooser = Input(Field("choice", "source", self.words("sheet.which"), key, choices=names), look_at)
            readings = self._readings() if len(self.sources) > MOST_IN_VIEW else ()
            view = self._view(key)
            yield self._fold("sheets", [*readings, chooser if len(names) > 1 else None, view.grid(), *view.controls()])
        listing = self._list.listing(first, lambda start: look_at(table=start))
        yield self._fold("tables", [*listing, self._removals()], count=len(self.tables.brought))

    def _removals(self) -> Shortcuts | None:
        board = self._board

        def without(file: Upload) -> None:
            board.files = [other for other in board.files if other != file]

        row = [(self.words("linked"), partial(board.change, evening="", tables=""))] if board.evening else []
        row += [(file.name[: documents.MAX_NAME], partial(without, file)) for file in board.files]
        return Shortcuts([Shortcut(self.words("remove", name=name), press) for name, press in row]) if row else None


def _under(source: Source, rules: str) -> Source:
    try:
        return source.under(read_rules(rules)) if rules else source
    except BadInput as fault:
        return replace(source, reading=None, problem=fault)
