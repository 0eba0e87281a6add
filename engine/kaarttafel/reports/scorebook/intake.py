"""What was brought to “Our games”, read under the reader's corrections, and the parts of the page that tell of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from kaarttafel import documents
from kaarttafel.analysis.scorebook import files
from kaarttafel.analysis.scorebook.files import Source
from kaarttafel.analysis.scorebook.tables import DECISIONS, Tables, tables_of
from kaarttafel.president import Rules
from kaarttafel.president.scorebook.evening import NO_EXCHANGE, code_of, read_rules
from kaarttafel.president.scorebook.reader.choices import Choices
from kaarttafel.president.scorebook.reader.description import describe
from kaarttafel.president.scorebook.reader.reading import Reading
from kaarttafel.reports.results import Edit, Result, Shortcut, Shortcuts
from kaarttafel.reports.scorebook import links
from kaarttafel.reports.scorebook.corrections import choices_of, corrected
from kaarttafel.reports.scorebook.settings import Upload
from kaarttafel.reports.scorebook.sheets import SheetView
from kaarttafel.reports.scorebook.tables import TablesView
from kaarttafel.table.blocks import Block, Blocks, Field, Fold, Text
from kaarttafel.words import BadInput, read_whole, say

# With more sources than this, their readings and buttons go in the fold.
MOST_IN_VIEW = 3


class Intake:
    """`settings` are those of the report. `sources` has each file or tab, by its file's key and its tab's name."""

    def __init__(self, settings: Mapping[str, Any], lang: str) -> None:
        self._settings, self._lang = settings, lang
        uploads = list(settings["files"])
        if text := settings["pasted"].strip():
            uploads.insert(0, Upload(self.words("pasted_table"), text.encode(errors="replace")))
        self.sources: dict[str, Source] = {}
        for name, content in uploads:
            self.sources |= self._read(links.file_key(name, content), files.open_file(name, content, lang))
            files.check_rounds(list(self.sources.values()))
        linked, decided = links.linked(settings["evening"], settings["tables"], self.words("link"))
        brought = [one for one in linked if one.key.rpartition("/")[0] not in self.sources]
        self._linked = Reading([one.evening for one in brought], kind="link")
        brought += [table for key, source in self.sources.items() for table in tables_of(source, key)]
        decisions = {**decided, **settings["decisions"]}
        numbers = {
            decision: {at for at, one in enumerate(brought, 1) if decisions.get(one.key) == decision}
            for decision in DECISIONS
        }
        self.tables = Tables(brought, numbers)
        self.fragment = links.fragment(brought, decisions)
        self._list = TablesView(self.tables, decisions, self._lang)

    def words(self, key: str, /, **values: object) -> str:
        return say(f"games.{key}", self._lang, **values)

    def _corrected(self, key: str) -> dict[str, str]:
        return corrected(self._settings["corrections"], key)

    def _read(self, file_key: str, tabs: Sequence[Source]) -> dict[str, Source]:
        """The setting `numbers` holds only for the sheets that raise a question."""
        choices = {tab.tab: choices_of(self._corrected(f"{file_key}/{tab.tab}")) for tab in tabs}
        found = files.read(tabs, lambda tab: choices[tab.tab])
        if (numbers := self._settings["numbers"]) != "auto" and (asking := [one.tab for one in found if one.options]):
            choices |= {tab: Choices(numbers=numbers).then(choices[tab]) for tab in asking}
            found = files.read(tabs, lambda tab: choices[tab.tab])
        keyed = {f"{file_key}/{source.tab}": source for source in found}
        return {key: _under(source, self._corrected(key).get("rules", "")) for key, source in keyed.items()}

    def _view(self, key: str) -> SheetView:
        ready = {code_of(Rules()): self.words("sheet.base_game"), code_of(NO_EXCHANGE): self.words("sheet.no_exchange")}
        return SheetView(self.sources[key], key, self._corrected(key), ready, self._lang)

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

    def parts(self) -> Iterator[Block | None]:
        if not self.tables.brought:
            return
        yield from self._list.remarks()
        if len(self.sources) <= MOST_IN_VIEW:
            yield from self._readings()
        yield None if self.fragment else Text(self.words("not_in_address"), "quiet")
        yield from self._folds()

    def _readings(self) -> Iterator[Block]:
        if self._linked.evenings:
            yield Text(describe(self._linked).text(self._lang), "quiet")
        for source in self.sources.values():
            yield Text(source.words().text(self._lang), "quiet", lead=f"{source.name}:")

    def _fold(self, name: str, parts: Blocks, **values: object) -> Block:
        return Fold(name, self.words(f"folds.{name}", **values), parts)

    def _folds(self) -> Iterator[Block]:
        source, page = (self._settings["looking_at"].get(part, "") for part in ("source", "page"))
        if self.sources:
            key = source if source in self.sources else next(iter(self.sources))
            names = {own: one.name for own, one in self.sources.items()}
            chooser = Field("choice", "looking_at.source", self.words("sheet.which"), key, choices=names, sends=Edit)
            readings = self._readings() if len(self.sources) > MOST_IN_VIEW else ()
            view = self._view(key)
            yield self._fold("sheets", [*readings, chooser if len(names) > 1 else None, view.grid(), *view.controls()])
        listing = self._list.listing(read_whole(page) or 1)
        yield self._fold("tables", [*listing, self._removals()], count=len(self.tables.brought))

    def _removals(self) -> Shortcuts | None:
        row = [(self.words("linked"), {"evening": "", "tables": ""})] if self._settings["evening"] else []
        for name, content in self._settings["files"]:
            row.append((name[: documents.MAX_NAME], {"files.remove": links.file_key(name, content)}))
        return Shortcuts([Shortcut(self.words("remove", name=name), press) for name, press in row]) if row else None


def _under(source: Source, rules: str) -> Source:
    try:
        return source.under(read_rules(rules)) if rules else source
    except BadInput as fault:
        return replace(source, reading=None, problem=fault)
