"""The parts that both pages of the scorebook share: the other evenings, open questions, the rules, and saving."""

from dataclasses import dataclass
from itertools import accumulate

from kaarttafel.president import Rules
from kaarttafel.president.scorebook import copies
from kaarttafel.table.addresses import dashboard_address, page_address, with_fragment
from kaarttafel.table.blocks import Block, Button, Buttons, Field, Fold, Link, Panel, Text
from kaarttafel.table.president import scorebook_links
from kaarttafel.table.president.rule_words import named_changes, setting_name
from kaarttafel.table.president.screens.scorebook import actions as own
from kaarttafel.table.president.screens.scorebook import backup
from kaarttafel.table.president.screens.scorebook.state import Book
from kaarttafel.table.screen import Context
from kaarttafel.words import Sentence, Series, say


@dataclass(frozen=True)
class BookPage:
    """The base of both pages of the scorebook."""

    book: Book
    context: Context

    def words(self, key: str, /, **values: object) -> str:
        return say(f"scorebook.{key}", self.context.lang, **values)

    def _label(self, key: str) -> str:
        return self.words("shelved", label=self.book.shelf[key].label, count=self.book.shelf[key].rounds)

    def question(self) -> Block | None:
        """The first open question: whether a backup may replace something, or which of two copies to keep."""
        book, words = self.book, self.words
        if book.offered:
            asked = words("offer", kinds=Series(words(f"kinds.{kind}") for kind in backup.kinds_in(book.offered)))
            answers = [Button(own.Replace(False), words("do_not_replace")), Button(own.Replace(True), words("replace"))]
            return Panel([Text(asked), Buttons(answers, small=True)], "notice")
        if not book.doubts:
            return None
        old, new = (book.shelf[key].evening for key in book.doubts[0])
        asked, difference = words("conflict" if old.id == new.id else "double"), copies.difference(old, new)
        answers = [
            Button(own.Keep(key), words(which, evening=self._label(key)))
            for key, which in zip(book.doubts[0], ("keep_own", "keep_new"), strict=True)
        ]
        buttons = Buttons([*answers, Button(own.Keep(""), words("keep_both"))], small=True)
        return Panel([Text(asked), Text(difference.text(self.context.lang)) if difference else None, buttons], "notice")

    def reminder(self) -> Block | None:
        """A reminder to save, while an evening has never been written to a file."""
        unsaved = sum(not copy.is_saved for copy in self.book.played.values())
        return Panel([Text(self.words("unsaved", count=unsaved), "quiet"), self._save_button()]) if unsaved else None

    def _save_button(self, *others: Button | None) -> Block:
        return Buttons([Button(own.SaveEverything(), self.words("save_everything")), *others], small=True)

    def other_evenings(self) -> Block:
        book, words = self.book, self.words
        others = [Button(own.Reopen(key), self._label(key)) for key in book.played if key != book.open]
        closing = [Button(own.New(), words("new")), Button(own.Discard(), words("discard"))]
        blocks = [
            Buttons(closing, small=True) if book.evening else None,
            self._save_button(Button(own.DownloadAll(), words("download_all")) if others else None),
            Text(words("save_about"), "quiet"),
            Field("file", "file", words("open"), about=words("open_about"), sends=own.Open),
            *([self._analysis_link(), Buttons(others[::-1], small=True)] if others else ()),
        ]
        return Fold("evenings", words("evenings"), blocks)

    def _analysis_link(self) -> Link:
        """A link to the dashboard, with as many of the latest evenings as fit."""
        tokens = [copy.token for copy in reversed(self.book.played.values())]
        count = sum(length < scorebook_links.LONGEST for length in accumulate(len(token) + 1 for token in tokens))
        address = with_fragment(dashboard_address(self.context, "games"), evening=".".join(reversed(tokens[:count])))
        return Link(self.words("analyse_all" if count == len(tokens) else "analyse_latest", count=count), address)

    def rule_changes(self, before: Rules, after: Rules) -> Sentence | None:
        changes = (change for change in named_changes(before, after, self.context.lang) if change.name != "players")
        told = [setting_name(*change, self.book.group.rule_names, under=after) for change in changes]
        return Series(told, "plus") if told else None

    def rules_link(self) -> Link:
        rules = self.book.group.rules
        told = self.rule_changes(Rules(telling=rules.telling), rules) or self.words("base_game")
        return Link(self.words("rules", rules=told), page_address(self.context, "play/our-rules"))
