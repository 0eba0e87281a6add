"""The scorebook: keeping score on a phone, beside real cards."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from kaarttafel import documents
from kaarttafel.president import Rules
from kaarttafel.president.scorebook.evening import NO_EXCHANGE, Evening, Result, code_of, person, rules_of
from kaarttafel.president.scorebook.reader.dates import LONGEST_BREAK
from kaarttafel.president.scorebook.reader.description import describe
from kaarttafel.president.scorebook.reader.reading import Question, read_sheet
from kaarttafel.president.scorebook.reader.sheet import Sheet
from kaarttafel.president.scorebook.saved import as_csv
from kaarttafel.table.actions import Action, Change, Download, Fields, Show
from kaarttafel.table.blocks import File, Storage, View
from kaarttafel.table.president import evenings
from kaarttafel.table.screen import Screen
from kaarttafel.table.screens.scorebook import actions as own
from kaarttafel.table.screens.scorebook import backup
from kaarttafel.table.screens.scorebook.merging import Merging
from kaarttafel.table.screens.scorebook.pages import ScorePage, names_page
from kaarttafel.table.screens.scorebook.state import ROOM, Book, Copy, to_format_2
from kaarttafel.table.wire import Json
from kaarttafel.words import BadInput, Sentence, Series, quoted, say

LONGEST_LIST = 1000


@dataclass(frozen=True)
class Setup:
    """In the `experiment` each table plays the base game, with or without the exchange."""

    experiment: bool = False


class Scorebook(Screen[Book, Setup]):
    steps = (
        Show,
        Change,
        own.Start,
        own.Out,
        own.Strike,
        own.RulesSince,
        own.Recount,
        own.Join,
        own.Open,
        own.New,
        own.Reopen,
        own.Discard,
        own.Keep,
    )
    actions = (
        *(*steps[1:], own.Correct, own.Cancel, own.KeepRules, own.Share),
        *(Download, own.DownloadAll, own.SaveEverything, own.Replace),
    )
    migrations = (to_format_2,)

    @property
    def merging(self) -> Merging:
        return Merging(self.context.host)

    def start(self) -> Book:
        return Book()

    def is_step(self, state: Book, action: Action) -> bool:
        return evenings.PARAMETER in self.context.query if isinstance(action, Show) else isinstance(action, self.steps)

    def restored(self, earlier: Book, now: Book) -> Book:
        return replace(self.merging.after_undo(earlier, now), offered=now.offered)

    def apply(self, state: Book, action: Action) -> Book:
        book, lang, now = self.merging.identified(state), self.context.lang, int(self.context.host.clock())
        match action:
            case Show():
                linked = evenings.unpack(self.context.query.get(evenings.PARAMETER, ""))
                return self._taken_in(book, list(map(Copy.of, linked)))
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
            return _during(book, book.evening, action, lang, now)
        if isinstance(action, Change):
            return book
        raise action.not_now()

    def _taken_in(self, book: Book, brought: Sequence[Copy]) -> Book:
        if not brought:
            return book
        return replace(self.merging.taken_in(book, brought), news=Sentence("scorebook.opened", count=len(brought)))

    def _opened(self, book: Book, data: bytes, stored: Json) -> Book:
        if data.startswith(evenings.WORKBOOKS):
            raise BadInput("scorebook.workbook")
        if (saved := backup.read(text := documents.decode(data))) is not None:
            merged = self.merging.taken_in(book, brought := list(backup.evenings_in(saved)), ROOM)
            merged = merged.opened(book.open) if book.open in merged.shelf else merged
            writes, offered = backup.restored(saved, stored)
            news = Sentence("scorebook.restored", count=len(brought))
            return replace(merged, writes=writes, offered=offered, news=news)
        try:
            found = evenings.open_text(text, self.context.lang)
            reading = read_sheet(found) if isinstance(found, Sheet) else found
        except Question as question:
            raise BadInput("scorebook.question", question=question.sentence) from None
        book = self._taken_in(book, [replace(Copy.of(evening), is_saved=True) for evening in reading.evenings])
        return book if reading.kind else replace(book, news=Series([book.news, describe(reading)], "space"))

    def view(self, state: Book, seat: int | None) -> View:
        if state.evening is None:
            view = names_page(state, self.context, self.undo_button(), self.setup.experiment)
        else:
            view = ScorePage(state, state.evening, self.context).view(self.undo_button())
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


def _during(book: Book, evening: Evening, action: Action, lang: str, now: int) -> Book:
    at, code = book.correcting, book.code
    done = replace(book, correcting=None, tapped=())
    match action:
        case own.Out() if action.player in book.to_tap:
            return _out(book, evening, action.player, now)
        case own.Correct() if evening.rounds:
            return replace(done, correcting=action.fields.whole("round", range(1, len(evening.rounds) + 1)) - 1)
        case own.Cancel():
            return done
        case own.Strike() if at is not None:
            rest = replace(evening, rounds=evening.rounds[:at] + evening.rounds[at + 1 :])
            return replace(done.with_evening(rest), news=Sentence("scorebook.struck", round=at + 1))
        case own.RulesSince() if at is not None:
            since = (replace(result, rules=code) for result in evening.rounds[at:])
            return done.with_evening(replace(evening, rounds=(*evening.rounds[:at], *since)))
        case own.KeepRules() if evening.rounds and evening.rounds[-1].rules:
            rules = rules_of(evening.rounds[-1].rules, len(book.at_table))
            return replace(book, group=book.group.taking(replace(book.group.agreed, rules=rules), "back"))
        case own.Recount():
            return book.with_evening(replace(evening, scoring=book.group.scoring))
        case own.Join():
            return _joined(book, evening, documents.clean_text(action.fields.text("joiner")))
        case Change():
            return _changed(book, evening, action.fields, action.changed)
        case own.Share():
            return replace(book, sharing=True)
        case Download():
            name = re.sub(r"\W+", "-", evening.title).strip("-") or say("scorebook.file", lang)
            return replace(book.saved(book.open), download=File(f"{name}.csv", as_csv([evening], lang)))
        case own.New():
            return book.opened("")
        case own.Discard():
            return replace(book.without(book.open), news=Sentence("scorebook.discarded"))
    raise action.not_now()


def _out(book: Book, evening: Evening, player: int, now: int) -> Book:
    if player in book.tapped:
        return book
    tapped, at = (*book.tapped, player), book.correcting
    if len(tapped) < len(book.to_tap):
        return replace(book, tapped=tapped)
    code = book.code if at is None else evening.rounds[at].rules
    key, number = ("noted", len(evening.rounds) + 1) if at is None else ("corrected", at + 1)
    evening = (_still_playing(evening, now) if at is None else evening).with_round(Result.of(tapped, code), at)
    done = replace(book, tapped=(), correcting=None, news=Sentence(f"scorebook.{key}", round=number))
    return done.with_evening(evening)


def _still_playing(evening: Evening, now: int) -> Evening:
    """A round that is added days later does not make the evening last that long."""
    if evening.played and 0 <= now - evening.played[1] < LONGEST_BREAK:
        return replace(evening, played=(evening.played[0], now))
    return evening if evening.rounds else replace(evening, played=(now, now))


def _joined(book: Book, evening: Evening, name: str) -> Book:
    """A name that was here before is that player, who comes back."""
    known = list(map(person, evening.names))
    if person(name) not in known:
        evening = replace(evening, names=(*evening.names, name))
    player = [*known, person(name)].index(person(name))
    if player in book.at_table:
        raise BadInput("scorebook.at_table", name=quoted(name))
    news = Sentence("scorebook.joins", name=evening.names[player])
    return replace(book.with_evening(evening, (*book.at_table, player)), news=news)


def _changed(book: Book, evening: Evening, fields: Fields, changed: str) -> Book:
    """The title, a name that was misspelt, or who plays."""
    players = range(len(evening.names))
    names = tuple(fields.text(f"name-{player}", evening.names[player]) for player in players)
    evening = replace(evening, names=names, title=fields.text("title", evening.title))
    if not changed.startswith("plays-"):
        return book.with_evening(evening)
    playing = tuple(player for player in players if fields.switch(f"plays-{player}", player in book.at_table))
    return book.with_evening(evening, playing)
