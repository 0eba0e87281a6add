"""The scorebook: keeping score on a phone, beside real cards."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from kaarttafel import documents
from kaarttafel.core.wire import Json
from kaarttafel.president import Rules
from kaarttafel.president.scorebook.evening import NO_EXCHANGE, Evening, code_of
from kaarttafel.president.scorebook.reader.description import describe
from kaarttafel.president.scorebook.reader.reading import Question, read_sheet
from kaarttafel.president.scorebook.reader.sheet import Sheet
from kaarttafel.president.scorebook.saved import as_csv
from kaarttafel.table.actions import Action, Change, Download, Show, actions_in
from kaarttafel.table.blocks import File, Storage, View
from kaarttafel.table.president import scorebook_links
from kaarttafel.table.president.screens.scorebook import actions as own
from kaarttafel.table.president.screens.scorebook import backup
from kaarttafel.table.president.screens.scorebook.edits import edited
from kaarttafel.table.president.screens.scorebook.merge import Merging
from kaarttafel.table.president.screens.scorebook.pages import NamesPage, ScorePage
from kaarttafel.table.president.screens.scorebook.state import ROOM, Book, Copy, to_format_2
from kaarttafel.table.screen import Screen
from kaarttafel.words import BadInput, Sentence, Series, say

LONGEST_LIST = 1000


@dataclass(frozen=True)
class Setup:
    """In the `experiment` each table plays the base game, with or without the exchange."""

    experiment: bool = False


class Scorebook(Screen[Book, Setup]):
    actions = (*actions_in(own), Change, Download)
    steps = (Change, *own.STEPS)
    migrations = (to_format_2,)

    @property
    def merging(self) -> Merging:
        return Merging(self.context.host)

    def start(self) -> Book:
        return Book()

    def is_step(self, state: Book, action: Action) -> bool:
        is_link = isinstance(action, Show) and scorebook_links.PARAMETER in self.context.query
        return is_link or isinstance(action, self.steps)

    def restored(self, earlier: Book, now: Book) -> Book:
        return replace(self.merging.after_undo(earlier, now), offered=now.offered)

    def apply(self, state: Book, action: Action) -> Book:
        book, lang, now = self.merging.with_ids(state), self.context.lang, int(self.context.host.clock())
        match action:
            case Show():
                linked = scorebook_links.unpack(self.context.query.get(scorebook_links.PARAMETER, ""))
                return self._merged(book, list(map(Copy.of, linked)))
            case own.Open():
                return self._opened(book, documents.uploaded(action.fields.text("file")), action.stored or {})
            case own.Reopen() if action.key in book.shelf:
                return book.opened(action.key)
            case own.Keep() if book.doubts and action.key in ("", *book.doubts[0]):
                return self.merging.settled(book, book.doubts[0], action.key)
            case own.Replace() if book.offered:
                news = Sentence("scorebook.replaced" if action.yes else "scorebook.not_replaced")
                return replace(book, offered={}, writes=book.offered if action.yes else None, news=news)
            case own.DownloadAll():
                every = as_csv([copy.evening for copy in book.played.values()], lang)
                return replace(book.saved(*book.played), download=File(say("scorebook.file_of_all", lang), every))
            case own.SaveEverything():
                name = f"kaarttafel-{datetime.fromtimestamp(now).date()}.json"
                file = File(name, backup.write(book, action.stored or {}))
                return replace(book.saved(*book.played), download=file, news=Sentence("scorebook.all_saved"))
            case own.Start() if book.evening is None:
                names, title = _names(action.fields.text("names")), action.fields.text("title")
                copy = Copy.of(Evening(names, (), title, book.group.scoring, played=(now, now)))
                assigned = "" if action.exchange is None else code_of(Rules() if action.exchange else NO_EXCHANGE)
                return book.added(self.merging.own(replace(copy, assigned=assigned)))
        if book.evening is not None:
            return edited(book, book.evening, action, lang, now)
        if isinstance(action, Change):
            return book
        raise action.not_now()

    def _merged(self, book: Book, brought: Sequence[Copy]) -> Book:
        if not brought:
            return book
        return replace(self.merging.merged(book, brought), news=Sentence("scorebook.opened", count=len(brought)))

    def _opened(self, book: Book, data: bytes, stored: Json) -> Book:
        if data.startswith(scorebook_links.WORKBOOKS):
            raise BadInput("scorebook.workbook")
        if (saved := backup.read(text := documents.decode(data))) is not None:
            was_open, brought = book.open, list(backup.evenings_in(saved))
            book = self.merging.merged(book, brought, ROOM)
            book = book.opened(was_open) if was_open in book.shelf else book
            writes, offered = backup.restored(saved, stored)
            news = Sentence("scorebook.restored", count=len(brought))
            return replace(book, writes=writes, offered=offered, news=news)
        try:
            found = scorebook_links.open_text(text, self.context.lang)
            reading = read_sheet(found) if isinstance(found, Sheet) else found
        except Question as question:
            raise BadInput("scorebook.question", question=question.sentence) from None
        book = self._merged(book, [replace(Copy.of(evening), is_saved=True) for evening in reading.evenings])
        return book if reading.kind else replace(book, news=Series([book.news, describe(reading)], "space"))

    def view(self, state: Book, seat: int | None) -> View:
        if state.evening is None:
            view = NamesPage(state, self.context).view(self.undo_button(), is_experiment=self.setup.experiment)
        else:
            view = ScorePage(state, self.context, state.evening).view(self.undo_button())
        storage = Storage((own.Open.kind, own.SaveEverything.kind), state.writes or {}, persist=bool(state.played))
        return replace(view, download=state.download, storage=storage)


SCREEN = Scorebook


def _names(typed: str) -> tuple[str, ...]:
    """`Ann, Bo and Cy`. Without any commas, spaces do."""
    text = documents.clean_text(typed.replace("\n", ","), LONGEST_LIST)
    parts = (
        re.split(r"[,;&+]| (?:and|en) ", text) if re.search("[,;]", text) else re.split(r" (?:(?:and|en|&) )?", text)
    )
    return tuple(filter(None, map(str.strip, parts)))
