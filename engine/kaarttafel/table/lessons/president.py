"""Lessons of Presidenten. The keys of `position` and `win` are in `docs/reference/lessons.md`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from kaarttafel.cards import JOKER
from kaarttafel.president import Match, Round, Rules, bot_move
from kaarttafel.president.advice import advise
from kaarttafel.president.notation import read_move
from kaarttafel.president.position import read_hands
from kaarttafel.president.records import read_start
from kaarttafel.president.refusals import symbols
from kaarttafel.table import blocks, wire
from kaarttafel.table.actions import Action
from kaarttafel.table.lessons.board import Board, Scene
from kaarttafel.table.lessons.lesson import Lesson, Win
from kaarttafel.table.president import drawing, narration
from kaarttafel.table.president.moves import MOVE_ACTIONS, Choose, Deal, joker_question, move_words, moves_meant
from kaarttafel.table.president.rule_words import setting_name
from kaarttafel.table.president.titles import Company, bot_name
from kaarttafel.words import BadInput, say

DEAL, WAIT = "deal", "wait"
LEARNER = 0
ACTIONS = (*MOVE_ACTIONS, Deal)


@dataclass(frozen=True)
class Staging:
    """The keys of a lesson's `position` that its board reads itself."""

    hands: tuple[str, ...] = ()
    seed: int = 0
    moves: tuple[str, ...] = ()
    rounds: int = 1
    bots: str = "lowest"
    prefers: tuple[str, ...] = ()
    open: bool = False
    score: bool = False


@dataclass(frozen=True)
class PresidentBoard(Board):
    """The learner is player 0. Steps of this round before `given` were made before the lesson began.

    Whenever the learner can jump in, it counts as their turn, until they do or have `waited`.
    """

    lesson: Lesson
    staging: Staging
    match: Match
    given: int
    waited: bool = False

    @classmethod
    def set_up(cls, lesson: Lesson, switched: bool) -> Self:
        staging = wire.read(lesson.position, Staging)
        settings = lesson.position.get("rules", {}) | (lesson.switch if switched else {})
        if staging.hands:
            left_out = None if settings.get("jokers") else JOKER
            hands = [" ".join(card for card in hand if card != left_out) for hand in read_hands(staging.hands)]
            game = read_start(lesson.position | {"rules": settings, "hands": hands})
            match = Match(game.rules, game, tuple(range(len(hands))), rounds=staging.rounds, seed=staging.seed)
        else:
            match = Match.start(Rules.read(settings), staging.seed, rounds=staging.rounds)
        for move in staging.moves:
            # With the rule switched off, the bots take over from the first move that no longer stands.
            if switched and match.refusal(move):
                break
            match = match.play(move)
        return cls(lesson, staging, match, len(match.round.steps))

    @property
    def game(self) -> Round:
        return self.match.round

    @property
    def seat(self) -> int:
        return self.match.seating.index(LEARNER)

    @property
    def over(self) -> bool:
        return self.match.over

    @property
    def jump_ins(self) -> list[str]:
        return [] if self.waited else self.game.jump_ins(self.seat)

    @property
    def learners_turn(self) -> bool:
        return not self.over and (self.game.turn in (self.seat, None) or bool(self.jump_ins))

    @property
    def layout(self) -> object:
        hands = [sorted(self.game.hand(seat)) for seat in range(self.game.rules.players)]
        return hands, [step.seat for step in self.game.steps]

    def checks(self, win: Win) -> Iterator[bool | None]:
        if win.place:
            yield self._has_place(win.place)
        if win.trick:
            yield self._wins_trick()
        if win.effect:
            own_steps = [step for step in self.game.steps[self.given :] if step.seat == self.seat]
            yield any(win.effect in step.effects for step in own_steps) or None
        if win.round:
            yield len(self.match.past) + 1 >= win.round or None

    def _has_place(self, wanted: int) -> bool | None:
        if len(self.match.past) + 1 < self.match.rounds:
            return None
        places = self.game.places
        if (own := places[self.seat]) is not None:
            return own <= wanted
        return False if all(place in places for place in range(1, wanted + 1)) else None

    def _wins_trick(self) -> bool | None:
        """Whether the learner's cards lie on top when the first trick in which they have a turn ends."""
        has_moved, owner = False, None
        for number, step in enumerate(self.game.steps):
            has_moved |= number >= self.given and step.seat == self.seat
            owner = step.seat if step.lies else owner
            if has_moved and {"trick_over", "round_over"} & set(step.effects):
                return owner == self.seat
        return None

    def options(self) -> list[str]:
        if self.game.over:
            return [DEAL]
        plain = self.jump_ins or self.game.options()
        return [f"{move}!" for move in plain if self.game.needs_call(move)] + plain + [WAIT] * bool(self.jump_ins)

    def spelled(self, move: str) -> str:
        if move in (DEAL, WAIT) or self.game.refusal(move):
            return move
        return self.game.play(move).moves[-1]

    def play(self, move: str) -> Self:
        if move == DEAL:
            return replace(self, match=self.match.next_round(), given=0)
        if move == WAIT and self.jump_ins:
            return replace(self, waited=True)
        return replace(self, match=self.match.play(move), waited=False)

    def bot_move(self) -> str:
        for move in self.staging.prefers:
            if not self.game.refusal(move) and self.spelled(move) not in self.game.moves:
                return move
        return bot_move(self.game, self.staging.bots)

    def let_go(self) -> Self:
        return self.play(WAIT) if self.jump_ins else self

    def last_play(self, lang: str, classroom: bool) -> str:
        log = narration.tell_round(self.game.view(self.seat), self._company(lang, classroom))
        return log[-1] if self.game.steps else ""

    def advice(self, lang: str) -> tuple[str, str]:
        if self.game.over or self.jump_ins:
            return self.options()[0], ""
        move, reason = advise(self.game)
        return move, reason.text(lang)

    def moves_meant(self, action: Action) -> list[str]:
        if self.jump_ins and not (isinstance(action, Choose) and action.move in self.options()):
            raise BadInput("lesson.not_your_turn")
        return [DEAL] if isinstance(action, Deal) else moves_meant(self.game, action)

    def question(self, moves: list[str], lang: str) -> tuple[str, blocks.Block]:
        return joker_question(self.game, moves, lang)

    def move_words(self, move: str, lang: str) -> str:
        named = {DEAL: "president_table.next_round", WAIT: "match.let_go"}
        return say(named[move], lang) if move in named else move_words(move).text(lang)

    def switch_label(self, lang: str) -> str:
        name = next(iter(self.lesson.switch))
        rules = Rules.read(self.lesson.position.get("rules", {}))
        # The mild name suits every audience.
        return setting_name(name, getattr(rules, name), classroom=True, under=rules).text(lang)

    def _company(self, lang: str, classroom: bool) -> Company:
        names = tuple(say("table.you", lang) if p == LEARNER else bot_name(p, lang) for p in self.match.seating)
        return Company(self.game.rules, lang, names, self.seat, classroom=classroom)

    def scene(self, lang: str, *, active: bool, hinted: str, classroom: bool) -> Scene:
        company = self._company(lang, classroom)
        view = self.game.view(self.seat)
        log = narration.tell_round(view, company)
        buttons = drawing.move_buttons(view, company, enabled=active)
        extras: list[blocks.Block] = []
        if self.game.over:
            extras += [blocks.Text(line, "hint") for line in narration.announcements(view, company)]
            if not self.over:
                deal = blocks.Button(Deal(), company.say("next_round"), primary=True, enabled=active)
                buttons = blocks.Buttons([deal])
        if self.staging.score and self.match.results:
            extras.append(drawing.score(self.match, company))
        open_hands = [self.game.hand(seat) for seat in range(len(company.names)) if self.staging.open]
        marked = read_move(hinted).cards if hinted not in ("", DEAL) else ()
        prompt = narration.prompt(view, company) if active or not self.learners_turn else ""
        if self.jump_ins and active:
            jump = self.options()[0]
            prompt = say("match.you_can_jump", lang, cards=symbols(read_move(jump).cards))
            choices = {WAIT: "match.let_go", jump: "match.jump_in"}
            buttons = blocks.Buttons([blocks.Button(Choose(move), say(key, lang)) for move, key in choices.items()])
        return Scene(
            felt=drawing.felt(view, company, open_hands),
            hand=drawing.hand(view, company, selectable=not self.game.over, marked=marked),
            controls=[buttons],
            status=f"{narration.latest_news(view, company, log)} {prompt}".strip(),
            log=log,
            extras=extras,
        )
