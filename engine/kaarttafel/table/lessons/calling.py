"""A lesson of 31 in which the learner watches a hand's cards go under the deck, and calls the one that comes next."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from kaarttafel.cards import card_symbol
from kaarttafel.table import blocks
from kaarttafel.table.actions import Action, Next
from kaarttafel.table.lessons.board import Scene
from kaarttafel.table.lessons.lesson import Win
from kaarttafel.table.lessons.thirty_one import ThirtyOneBoard
from kaarttafel.table.thirty_one import drawing, narration
from kaarttafel.thirty_one.events import Dealt
from kaarttafel.thirty_one.hands import HIDDEN, value_of
from kaarttafel.thirty_one.moves import DEAL
from kaarttafel.words import BadInput, Series, say

WATCH, UNDER, COVER, CALL = "watch", "under", "cover", "call "


class CallCard(Action):
    card: str


ACTIONS = (Next, CallCard)


@dataclass(frozen=True)
class CallingBoard(ThirtyOneBoard):
    """The learner's moves are `watch`, `cover` and `call 7H`.

    The game puts whole hands under the deck at once. Here they go one by one, and `under` counts those that have gone.
    """

    watching: bool = False
    under: int = 0
    just_under: bool = False
    covered: bool = False
    called: str = ""

    @property
    def over(self) -> bool:
        return bool(self.called)

    @property
    def learners_turn(self) -> bool:
        is_all_under = self.game.turn is None and self.under == len(self.seen.spent)
        return not self.over and (is_all_under or not self.watching)

    @property
    def layout(self) -> object:
        return self.game.hands, self.under, self.called

    @property
    def next_card(self) -> str:
        """The first card that is dealt in the next hand."""
        return next(event.card for event in self.game.play(DEAL).events if isinstance(event, Dealt))

    def checks(self, win: Win) -> Iterator[bool | None]:
        if win.call:
            yield self.called == self.next_card if self.called else None

    def options(self) -> list[str]:
        if not self.learners_turn:
            return []
        if not self.covered:
            return [COVER if self.watching else WATCH]
        # Sorted, so that the buttons do not give the order away.
        return [CALL + card for card in sorted(self.seen.spent, key=lambda card: (value_of(card), card))]

    def spelled(self, move: str) -> str:
        return move

    def play(self, move: str) -> Self:
        if move not in (self.options() if self.learners_turn or self.over else [self.bot_move()]):
            raise BadInput("table.bad_request")
        if move == UNDER:
            return replace(self, under=self.under + 1, just_under=True)
        if move in (WATCH, COVER):
            return replace(self, watching=True, covered=move == COVER)
        if self.covered:
            return replace(self, called=move.removeprefix(CALL))
        return replace(super().play(move), just_under=False)

    def bot_move(self) -> str:
        return UNDER if self.under < len(self.seen.spent) else super().bot_move()

    def other_result(self, ruled: Self, lang: str) -> str:
        is_other = self.called and self.next_card != ruled.next_card
        return say("lesson.with_rule.cards", lang) if is_other else ""

    def advice(self, lang: str) -> tuple[str, str]:
        return self.options()[0], say("calling.only_a_guess", lang) if self.covered else ""

    def moves_meant(self, action: Action) -> list[str]:
        if not isinstance(action, CallCard if self.covered else Next):
            raise action.not_now()
        move = CALL + action.card if isinstance(action, CallCard) else self.options()[0]
        if move not in self.options():
            raise BadInput("table.bad_request")
        return [move]

    def move_words(self, move: str, lang: str) -> str:
        if move.startswith(CALL):
            return card_symbol(move.removeprefix(CALL)).text(lang)
        return say(f"calling.moves.{move}", lang)

    def scene(self, lang: str, *, active: bool, hinted: str) -> Scene:
        seen = self.seen
        gone = seen.spent[: self.under]
        left = tuple(tuple(card for card in hand if card not in gone) for hand in seen.hands)
        felt = drawing.felt(seen._replace(hands=left), lang, stakes=False)
        seats = list(felt.seats)
        # The row below the felt is for the deck, so the learner's cards lie on the felt like everybody's.
        if seen.dealer != self.seat:
            seats[self.seat] = replace(seats[self.seat], shown=blocks.cards(left[self.seat], lang))
        is_down = self.covered and not self.called
        row = [
            blocks.card(
                HIDDEN if is_down else card,
                lang,
                note=str(place),
                marked=card == self.next_card if self.called else place == self.under and not self.covered,
            )
            for place, card in enumerate(gone, 1)
        ]
        buttons = [self._button(move, lang, active) for move in self.options()]
        return Scene(
            felt=replace(felt, seats=seats),
            hand=blocks.Hand(say("calling.row", lang), row),
            controls=[blocks.Buttons(buttons)] if buttons else [],
            status=self._status(lang),
            log=[narration.tell(event, self.seat).text(lang) for event in self.log],
        )

    def _button(self, move: str, lang: str, active: bool) -> blocks.Button:
        if self.covered:
            return blocks.Button(CallCard(move.removeprefix(CALL)), self.move_words(move, lang), enabled=active)
        return blocks.Button(Next(), say(f"calling.buttons.{move}", lang), primary=True, enabled=active)

    def _status(self, lang: str) -> str:
        spent = self.seen.spent
        if self.called:
            key = "shuffled" if self.seen.rules.shuffle == "every_hand" else "came"
            return say(f"calling.{key}", lang, card=card_symbol(self.next_card))
        if self.learners_turn:
            return say(
                "calling.ask" if self.covered else "calling.all_under" if self.watching else "calling.start", lang
            )
        if self.just_under:
            return say("calling.goes_under", lang, card=card_symbol(spent[self.under - 1]))
        if self.game is self.first:
            return say("calling.start", lang)
        return Series(narration.news(self.game.events, self.seat), "space").text(lang)
