"""What the scorebook's pages show of the book as a whole: its other evenings, its questions, and saving it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from kaarttafel.president.scorebook import copies
from kaarttafel.table.addresses import dashboard_address, with_fragment
from kaarttafel.table.blocks import Block, Button, Buttons, Field, Fold, Link, Panel, Text
from kaarttafel.table.president import evenings
from kaarttafel.table.screen import Context
from kaarttafel.table.screens.scorebook import actions as own
from kaarttafel.table.screens.scorebook import backup
from kaarttafel.table.screens.scorebook.state import Book, Copy
from kaarttafel.words import Series, say


@dataclass(frozen=True)
class Words:
    context: Context

    def __call__(self, key: str, /, **values: object) -> str:
        return say(f"scorebook.{key}", self.context.lang, **values)

    def evening(self, copy: Copy) -> str:
        return self("shelved", label=copy.label, count=copy.rounds)


def question(book: Book, context: Context) -> Block | None:
    """One at a time."""
    words = Words(context)
    if book.offered:
        asked = words("offer", kinds=Series(words(f"kinds.{kind}") for kind in backup.kinds_in(book.offered)))
        answers = [Button(own.Replace(False), words("do_not_replace")), Button(own.Replace(True), words("replace"))]
        return Panel([Text(asked), Buttons(answers, small=True)], "notice")
    if not book.doubts:
        return None
    old, new = (book.shelf[key] for key in book.doubts[0])
    asked = words("conflict" if old.evening.id == new.evening.id else "double")
    difference = copies.difference(old.evening, new.evening)
    answers = [
        Button(own.Keep(key), words(which, evening=words.evening(book.shelf[key])))
        for key, which in zip(book.doubts[0], ("keep_own", "keep_new"), strict=True)
    ]
    buttons = Buttons([*answers, Button(own.Keep(""), words("keep_both"))], small=True)
    return Panel([Text(asked), Text(difference.text(context.lang)) if difference else None, buttons], "notice")


def reminder(book: Book, context: Context) -> Block | None:
    words = Words(context)
    if not (unsaved := sum(not copy.is_saved for copy in book.played.values())):
        return None
    return Panel([Text(words("unsaved", count=unsaved), "quiet"), _save_button(words)])


def _save_button(words: Words, *others: Button | None) -> Block:
    return Buttons([Button(own.SaveEverything(), words("save_everything")), *others], small=True)


def fold(book: Book, context: Context) -> Block:
    words = Words(context)
    others = [Button(own.Reopen(key), words.evening(copy)) for key, copy in book.played.items() if key != book.open]
    closing = [Button(own.New(), words("new")), Button(own.Discard(), words("discard"))] if book.evening else []
    blocks = [
        Buttons(closing, small=True) if closing else None,
        _save_button(words, Button(own.DownloadAll(), words("download_all")) if others else None),
        Text(words("save_about"), "quiet"),
        Field("file", "file", words("open"), about=words("open_about"), sends=own.Open),
        *(_all_together(book, context) if others else ()),
        Buttons(others[::-1], small=True) if others else None,
    ]
    return Fold("evenings", words("evenings"), blocks)


def _all_together(book: Book, context: Context) -> Iterator[Block]:
    """As many of the latest evenings as fit in a link."""
    tokens = [copy.token for copy in reversed(book.played.values())]
    count = sum(length < evenings.LONGEST for length in accumulate(len(token) + 1 for token in tokens))
    address = with_fragment(dashboard_address(context, "games"), evening=".".join(reversed(tokens[:count])))
    yield Link(Words(context)("analyse_all" if count == len(tokens) else "analyse_latest", count=count), address)
