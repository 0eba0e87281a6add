"""Lessons of 31. The keys of `position` and `win` are in `docs/reference/lessons.md`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from kaarttafel import documents
from kaarttafel.cards import card_symbol
from kaarttafel.table import blocks
from kaarttafel.table.actions import Action
from kaarttafel.table.drafts import Draft
from kaarttafel.table.lessons.board import BEST, NOBODY, Board, Scene
from kaarttafel.table.lessons.lesson import Lesson, Win
from kaarttafel.table.thirty_one import actions, drafts, drawing, narration, player_coach
from kaarttafel.thirty_one import Game, Move, Odds, Rules, View, bots, coach, read_record
from kaarttafel.thirty_one.coach.dealer import move_for
from kaarttafel.thirty_one.events import Event
from kaarttafel.thirty_one.hands import score_name, score_words
from kaarttafel.thirty_one.moves import read_move
from kaarttafel.words import Sentence, Series, say

NEXT_CARDS_SHOWN = 8
ACTIONS = actions.MOVES


def _reader(view: View) -> Move:
    """A bot that reads the dealer's open cards: best play, or `Careful` when their order reveals the hidden card."""
    in_order = not view.dealer_sorted and view.hidden in (0, len(view.hands[view.dealer]) - 1)
    return bots.Careful()(view) if in_order else bots.Best(seed=0)(view)


@dataclass(frozen=True)
class ThirtyOneBoard(Board):
    """The lesson began at `first`, and `log` holds all that has happened."""

    lesson: Lesson
    first: Game
    game: Game
    log: tuple[Event, ...]

    @classmethod
    def set_up(cls, lesson: Lesson, switched: bool) -> Self:
        rules = lesson.position.get("rules", {}) | (lesson.switch if switched else {})
        usual = {"format": documents.FORMAT, "game": lesson.game, "dealer": 1, "rest": True}
        game = read_record(usual | lesson.position | {"rules": rules})
        return cls(lesson, game, game, game.view().log)

    @property
    def bots(self) -> str:
        return str(self.lesson.position.get("bots", "steady"))

    @property
    def seat(self) -> int:
        """The learner's seat."""
        if self.bots == NOBODY and self.game.turn is not None:
            return self.game.turn
        return int(self.lesson.position.get("seat", 0))

    @property
    def defends(self) -> bool:
        return self.bots == BEST

    @property
    def is_open(self) -> bool:
        return bool(self.lesson.position.get("open")) or self.bots in (BEST, NOBODY)

    @property
    def seen(self) -> View:
        return self.game.view(self.seat)

    @property
    def over(self) -> bool:
        last_hand = self.first.number + self.lesson.position.get("rounds", 1) - 1
        return self.game.over or (self.game.turn is None and self.game.number >= last_hand)

    @property
    def learners_turn(self) -> bool:
        return not self.over and self.game.turn in (self.seat, None)

    @property
    def layout(self) -> object:
        return self.game.hands, self.seen.bets

    def checks(self, win: Win) -> Iterator[bool | None]:
        if win.gain:
            yield self.game.chips[self.seat] - self.first.chips[self.seat] >= win.gain if self.over else None
        if win.score:
            yield score_name(self.seen.scores[self.seat] or 0) == win.score if self.over else None
        if win.dealer:
            yield self.game.dealer == self.seat or None
        if win.best_move:
            made = self.game.history[0].moves[len(self.first.history[0].moves) :]
            yield player_coach.mistake_of(self.first.view(self.seat), made[0]) is None if made else None

    def options(self) -> list[str]:
        moves = [read_move(move) for move in self.game.options()] if self.learners_turn else []
        if self.lesson.position.get("sort"):
            moves += [move._replace(kind="hide_sorted") for move in moves if move.kind == "hide"]
        return [str(move) for move in moves if move.kind != "stop" and (move.kind != "buy" or move.seat == self.seat)]

    def spelled(self, move: str) -> str:
        return str(read_move(move))

    def play(self, move: str) -> Self:
        game = self.game.play(move)
        return replace(self, game=game, log=self.log + game.events)

    def bot_move(self) -> str:
        usual = bots.Careful(people=(self.seat,)) if self.bots == "careful" else bots.Steady()
        return str((_reader if self.lesson.position.get("reader") else usual)(self.game.view(self.game.turn)))

    def replies(self) -> list[str]:
        return self.game.options()

    def draft(self, seed: int) -> Draft:
        game = drafts.last_turn(self.game)
        return (
            drafts.open_draft(game, NEXT_CARDS_SHOWN) if self.is_open else drafts.draft_of(game.view(self.seat), seed)
        )

    def last_play(self, lang: str) -> str:
        return Series(narration.news(self.game.events, self.seat)[:1]).text(lang)

    def other_result(self, ruled: Self, lang: str) -> str:
        if ruled.game.dealer != self.game.dealer:
            return say("lesson.with_rule.dealer", lang)
        if ruled.game.number == self.game.number > self.first.number and ruled.game.hands != self.game.hands:
            return say("lesson.with_rule.cards", lang)
        ours, theirs = (score_name(board.seen.scores[self.seat] or 0) for board in (self, ruled))
        if ours != theirs:
            return say("lesson.with_rule.score", lang, score=score_words(ruled.seen.scores[self.seat] or 0))
        gain, ruled_gain = (board.seen.gains[self.seat] for board in (self, ruled))
        if gain and ruled_gain and (gain > 0) != (ruled_gain > 0):
            return say("lesson.with_rule.won" if ruled_gain > 0 else "lesson.with_rule.lost", lang)
        return ""

    def advice(self, lang: str) -> tuple[str, str]:
        if self.game.turn is None:
            return self.options()[0], ""
        move = bots.Careful(betting=bots.high_on_a_good_card)(self.seen)
        if betting := coach.advise_bet(self.seen):
            move = Move("bet", betting.bet)
        if advice := coach.advise_dealer(self.seen):
            move = move_for(advice.best, self.seen)
            move = move._replace(kind="hide") if move.kind == "hide_sorted" else move
        return str(move), player_coach.hint(self.seen, bots.Careful().dealer_stands, lang)[0].text(lang)

    def moves_meant(self, action: Action) -> list[str]:
        return [str(actions.move_of(action, self.seen))]

    def move_words(self, move: str, lang: str) -> str:
        meant, cards = read_move(move), self.game.hands[self.seat]
        card = card_symbol(cards[meant.number - 1]) if meant.kind.startswith("hide") else ""
        return say(f"play31.moves.{meant.kind}", lang, chips=narration.chips(meant.number), card=card)

    def _odds(self) -> Odds | None:
        return coach.advise(self.first.view(self.seat))

    def fill_in(self, words: str, lang: str) -> str:
        """Fill the placeholders in a text with the odds of the lesson's first position."""
        found = self._odds() if "{" in words else None
        if found is None:
            return words
        kinds = [Sentence("odds.a_ten" if kind == "T" else f"cards.one.{kind}") for kind in found.hidden]
        blanks = player_coach.figures(found, lang) | {
            "hidden": Series(kinds, "or"),
            "verdict": player_coach.verdict(found, lang),
        }
        return re.sub(r"\{(\w+)\}", lambda blank: Series([blanks.get(blank[1], blank[0])]).text(lang), words)

    def switch_label(self, lang: str) -> str:
        option = Rules.find_option(next(iter(self.lesson.switch)))
        if option.is_switch:
            return option.title.text(lang)
        value = getattr(Rules.read(self.lesson.position.get("rules", {})), option.name)
        return f"{option.title.text(lang)} ({option.label(value).text(lang)})"

    def scene(self, lang: str, *, active: bool, hinted: str) -> Scene:
        seen, win = self.seen, self.lesson.win
        happened = () if self.game is self.first and self.game.turn == self.seat else self.game.events
        pointed = read_move(hinted) if hinted else None
        marked = pointed.number - 1 if pointed and pointed.kind.startswith("hide") else None
        found = self._odds() if win and win.best_move and all(self.checks(win)) else None
        said = narration.status(seen, happened) if active else Series(narration.news(happened, self.seat), "space")
        sorts = self.lesson.position.get("sort")
        return Scene(
            felt=drawing.felt(seen, lang, stakes=self.lesson.position.get("stakes", False)),
            hand=drawing.hand(seen, lang, marked=marked, live=active),
            controls=[] if self.over else drawing.controls(seen, lang, enabled=active, sort=False if sorts else None),
            status=said.text(lang),
            log=[narration.tell(event, self.seat).text(lang) for event in self.log],
            extras=[blocks.Panel(player_coach.reasons(found, lang)) if found else None, *self._open_cards(lang)],
        )

    def _open_cards(self, lang: str) -> blocks.Blocks:
        rows = {"next_cards": self.game.deck[:NEXT_CARDS_SHOWN]}
        if self.seen.hands != self.game.hands:
            rows["dealers_cards"] = self.game.hands[self.game.dealer]
        shown = rows.items() if self.is_open and not self.over else ()
        return [blocks.Hand(say(f"lesson.{name}", lang), blocks.cards(cards, lang)) for name, cards in shown]
