"""The scorebook's two pages: the names, and then the score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kaarttafel.president.scorebook import standings
from kaarttafel.president.scorebook.evening import Evening, rules_of
from kaarttafel.table.actions import Change, Download
from kaarttafel.table.addresses import dashboard_address, page_address, public_root, qr_code, with_fragment
from kaarttafel.table.blocks import (
    Block,
    Button,
    Buttons,
    Field,
    Fold,
    Heading,
    Lines,
    Link,
    Panel,
    Status,
    Text,
    View,
)
from kaarttafel.table.president.evening_score import score_of
from kaarttafel.table.president.screens.scorebook import actions as own
from kaarttafel.table.president.screens.scorebook.announcements import next_round
from kaarttafel.table.president.screens.scorebook.shelf import BookPage
from kaarttafel.words import Sentence, say

# The QR code of a longer address is too dense for a phone's camera.
LONGEST_QR = 1200


class NamesPage(BookPage):
    def view(self, undo: Button, *, is_experiment: bool) -> View:
        book, words = self.book, self.words
        last = next(reversed(book.played.values()), None)
        names = ", ".join(name for at, name in enumerate(last.evening.names) if at in last.at_table) if last else ""
        sides = [Button(own.Start(swaps), words("with" if swaps else "without")) for swaps in (True, False)]
        blocks = [
            self.question(),
            Field("text", "names", words("names"), names, about=words("names_about")),
            Buttons(sides if is_experiment else [Button(own.Start(), words("start"), primary=True)]),
            Status(),
            Buttons([undo], small=True) if undo.enabled else None,
            *(() if is_experiment else (self.rules_link(), self.reminder())),
            self.other_evenings(),
        ]
        return View(blocks, book.news.text(self.context.lang) if book.news else "")


@dataclass(frozen=True)
class ScorePage(BookPage):
    evening: Evening

    def view(self, undo: Button) -> View:
        book, words, at = self.book, self.words, self.book.correcting
        heading = words("round", round=len(self.evening.rounds) + 1) if at is None else words("again", round=at + 1)
        blocks = [
            self.question(),
            Heading(heading),
            *self._name_buttons(),
            Status(),
            Buttons([undo] if at is None else self._correction_buttons(at), small=True),
            *((self._new_rules(), Lines(next_round(book, self.evening, self.context))) if at is None else ()),
            *self._standings(),
            None if book.assigned else self.reminder(),
            self._rounds(),
            self._players(),
            None if book.assigned else self.rules_link(),
            self._saving(),
            self.other_evenings(),
        ]
        out, left = len(book.tapped), len(book.to_tap) - len(book.tapped)
        question = words("who_first" if not out else "who_last" if left == 1 else "who_next")
        status = f"{book.news.text(self.context.lang)} {question}" if book.news else question
        return View(blocks, status)

    def _name_buttons(self) -> list[Block]:
        """A button per player. They stand above everything that changes size, so that none moves under a finger."""
        book, names = self.book, self.evening.names
        row = [
            Button(own.Out(player), f"{book.tapped.index(player) + 1}. {names[player]}", enabled=False, quick=True)
            if player in book.tapped
            else Button(own.Out(player), names[player], primary=True, quick=True)
            for player in book.to_tap
        ]
        width = 2 if len(row) <= 6 or max(map(len, names)) > 8 else 3
        return [Buttons(row[start : start + width]) for start in range(0, len(row), width)]

    def _correction_buttons(self, at: int) -> list[Button | None]:
        is_other = any(result.rules != self.book.code for result in self.evening.rounds[at:])
        return [
            Button(own.Cancel(), self.words("cancel")),
            Button(own.Strike(), self.words("strike")),
            Button(own.RulesSince(), self.words("rules_since")) if is_other else None,
        ]

    def _change(self, before: str, after: str) -> Sentence | None:
        is_news = before and after and before != after
        return self.rule_changes(rules_of(before), rules_of(after)) if is_news else None

    def _new_rules(self) -> Block | None:
        rounds = self.evening.rounds
        if not (rounds and (change := self._change(rounds[-1].rules, self.book.code))):
            return None
        told = Text(self.words("rule_change", round=len(rounds) + 1, rules=change))
        return Panel([told, Buttons([Button(own.KeepRules(), self.words("keep_rules"))], small=True)])

    def _standings(self) -> Iterator[Block]:
        if not self.evening.rounds:
            return
        grid, winners = score_of(self.evening, self.context.lang)
        yield grid
        if self.evening.scoring != self.book.group.scoring:
            yield Buttons([Button(own.Recount(), self.words("recount"))], small=True)
        if winners:
            yield Text(winners, "good")
        stayed = standings.count("president_stays", list(standings.changes([self.evening])))
        if stayed.out_of:
            yield Text(self.words("stayed", times=stayed.times, count=stayed.out_of), "quiet")

    def _rounds(self) -> Block | None:
        rounds, lines = self.evening.rounds, []
        if not rounds:
            return None
        for at, result in enumerate(rounds):
            if at and (change := self._change(rounds[at - 1].rules, result.rules)):
                lines.append(self.words("rule_change", round=at + 1, rules=change))
            lines.append(f"{at + 1}: {self.evening.order_text(at)}")
        choices = {str(at): self.words("round", round=at) for at in range(len(rounds), 0, -1)}
        blocks = [
            Lines(lines, log=True),
            Field("choice", "round", self.words("which"), str(len(rounds)), choices=choices),
            Buttons([Button(own.Correct(), self.words("correct"))], small=True),
        ]
        return Fold("rounds", self.words("rounds"), blocks)

    def _players(self) -> Block:
        book, words, names = self.book, self.words, list(enumerate(self.evening.names))
        spelling = [Field("text", f"name-{at}", words("name", number=at + 1), name, sends=Change) for at, name in names]
        blocks = [
            *(
                Field("switch", f"plays-{at}", words("plays", name=name), at in book.at_table, sends=Change)
                for at, name in names
            ),
            Field("text", "joiner", words("joiner"), about=words("joiner_about")),
            Buttons([Button(own.Join(), words("join"), primary=True)], small=True),
            Fold("spelling", words("spelling"), spelling),
        ]
        return Fold("players", words("players"), blocks)

    def _saving(self) -> Block | None:
        if not self.evening.rounds:
            return None
        words, context, token = self.words, self.context, self.book.shelf[self.book.open].token
        blocks = [
            Field("text", "title", words("title"), self.evening.title, sends=Change),
            Buttons([Button(own.Share(), words("share")), Button(Download(), words("download"))], small=True),
            *(self._link(token) if self.book.sharing else ()),
            Link(words("analyse"), with_fragment(dashboard_address(context, "games"), evening=token)),
        ]
        return Fold("saving", words("saving"), blocks)

    def _link(self, token: str) -> Sequence[Block]:
        address = with_fragment(page_address(self.context, "play/scorebook"), evening=token)
        code = qr_code(self.context, address) if len(address) <= LONGEST_QR else []
        link = Link(self.words("link"), address, say("table.copy", self.context.lang), code)
        return [link, Text(self.words("link_about" if public_root(self.context) else "link_only_here"), "quiet")]
