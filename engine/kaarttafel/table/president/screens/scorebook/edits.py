"""The actions that change the open evening: entering and correcting rounds, and who plays."""

import re
from dataclasses import replace

from kaarttafel import documents
from kaarttafel.president.scorebook.evening import Evening, Result, person, rules_of
from kaarttafel.president.scorebook.reader.dates import LONGEST_BREAK
from kaarttafel.president.scorebook.saved import as_csv
from kaarttafel.table.actions import Action, Change, Download, Fields
from kaarttafel.table.blocks import File
from kaarttafel.table.president.screens.scorebook import actions as own
from kaarttafel.table.president.screens.scorebook.state import Book
from kaarttafel.words import BadInput, Sentence, quoted, say


def edited(book: Book, evening: Evening, action: Action, lang: str, now: int) -> Book:
    """The book after an action on its open evening."""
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
    """Extend the evening's end time to now, unless this round is added after a long break."""
    if evening.played and 0 <= now - evening.played[1] < LONGEST_BREAK:
        return replace(evening, played=(evening.played[0], now))
    return evening if evening.rounds else replace(evening, played=(now, now))


def _joined(book: Book, evening: Evening, name: str) -> Book:
    """Seat a player. A name that the evening already has is the same player returning."""
    known = list(map(person, evening.names))
    if person(name) not in known:
        evening = replace(evening, names=(*evening.names, name))
    player = [*known, person(name)].index(person(name))
    if player in book.at_table:
        raise BadInput("scorebook.at_table", name=quoted(name))
    news = Sentence("scorebook.joins", name=evening.names[player])
    return replace(book.with_evening(evening, (*book.at_table, player)), news=news)


def _changed(book: Book, evening: Evening, fields: Fields, changed: str) -> Book:
    """Apply the fields for the title, the spelling of the names, and who is playing."""
    players = range(len(evening.names))
    names = tuple(fields.text(f"name-{player}", evening.names[player]) for player in players)
    evening = replace(evening, names=names, title=fields.text("title", evening.title))
    if not changed.startswith("plays-"):
        return book.with_evening(evening)
    playing = tuple(player for player in players if fields.switch(f"plays-{player}", player in book.at_table))
    return book.with_evening(evening, playing)
