"""Lessons of Presidenten. The keys of `position` and `win` are in `docs/reference/lessons.md`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

from kaarttafel.cards import JOKER
from kaarttafel.core import wire
from kaarttafel.president import Match, Round, Rules, bot_move
from kaarttafel.president.advice.hints import advise
from kaarttafel.president.bots import exact_ending
from kaarttafel.president.notation import read_move
from kaarttafel.president.position import read_hands
from kaarttafel.president.records import read_start
from kaarttafel.president.refusals import symbols
from kaarttafel.president.rulebook import possibilities
from kaarttafel.table import blocks
from kaarttafel.table.actions import Action
from kaarttafel.table.drafts import Draft
from kaarttafel.table.lessons.board import BEST, NOBODY, Board, Budget, Scene
from kaarttafel.table.lessons.lesson import Lesson, Win
from kaarttafel.table.president import drafts, drawing, narration
from kaarttafel.table.president.moves import MOVE_ACTIONS, Choose, Deal, joker_question, move_words, moves_meant
from kaarttafel.table.president.rule_words import setting_name
from kaarttafel.table.president.titles import Company, bot_name
from kaarttafel.words import Audience, BadInput, say

DEAL, WAIT = "deal", "wait"
ACTIONS = (*MOVE_ACTIONS, Deal)
MOST_CARDS_IN_AN_ENDING = 26
POSITIONS_IN_A_STEP = 500


@dataclass(frozen=True)
class Staging:
    """The keys of a lesson's `position` that its board reads itself."""

    hands: tuple[str, ...] = ()
    seat: int = 0
    seed: int = 0
    moves: tuple[str, ...] = ()
    rounds: int = 1
    bots: str = "lowest"
    prefers: tuple[str, ...] = ()
    open: bool = False
    score: bool = False


@lru_cache(maxsize=16)
def _searched(lesson: Lesson) -> list[int]:
    """The transposition table of a lesson, so that each search goes on where the last one stopped."""
    return exact_ending.Ending().memo


@dataclass(frozen=True)
class PresidentBoard(Board):
    """The learner is player `staging.seat`. Steps of this round before `given` were made before the lesson began.

    Whenever the learner can jump in, it counts as their turn, until they do or wait. The other seats jump in only
    in the best defence. `waited` has the seats that let the last play go.
    """

    lesson: Lesson
    staging: Staging
    match: Match
    given: int
    waited: tuple[int, ...] = ()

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
        board = cls(lesson, staging, match, len(match.round.steps))
        # The hand begins when the others have had their chance.
        return replace(board, waited=tuple(seat for seat in match.round.jumpers() if seat != board.seat))

    @property
    def game(self) -> Round:
        return self.match.round

    @property
    def seat(self) -> int:
        if self.staging.bots == NOBODY and self.game.turn is not None:
            return self.game.turn
        return self.match.seating.index(self.staging.seat)

    @property
    def defends(self) -> bool:
        return self.staging.bots == BEST

    @property
    def is_ending(self) -> bool:
        return sum(len(self.game.hand(seat)) for seat in range(self.game.rules.players)) <= MOST_CARDS_IN_AN_ENDING

    @property
    def is_open(self) -> bool:
        return self.staging.open or self.staging.bots in (BEST, NOBODY)

    @property
    def over(self) -> bool:
        return self.match.over

    @cached_property
    def _jumper(self) -> int | None:
        """The seat that has the choice to jump in. For the seat in turn, that is one of its usual moves."""
        seats = (seat for seat in self.game.jumpers() if self.defends or seat == self.seat)
        first = next((seat for seat in seats if seat not in self.waited), None)
        return None if first == self.game.turn else first

    @property
    def jump_ins(self) -> list[str]:
        return self.game.jump_ins(self.seat) if self._jumper == self.seat else []

    @property
    def learners_turn(self) -> bool:
        return not self.over and (self.game.turn if self._jumper is None else self._jumper) in (self.seat, None)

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
        if move == WAIT and self._jumper is not None:
            return replace(self, waited=(*self.waited, self._jumper))
        return replace(self, match=self.match.play(move), waited=())

    def bot_move(self) -> str:
        if self._jumper is not None:
            return self.replies()[0]
        for move in self.staging.prefers:
            if not self.game.refusal(move) and self.spelled(move) not in self.game.moves:
                return move
        return bot_move(self.game, "careful" if self.defends else self.staging.bots)

    def replies(self) -> list[str]:
        moves = self.game.options() if self._jumper is None else self.game.jump_ins(self._jumper)
        return [move + "!" * self.game.needs_call(move) for move in moves] + [WAIT] * (self._jumper is not None)

    def exact_search(self, win: Win) -> Callable[[Budget], bool | None] | None:
        game, core = self.game, self.game.rules.core
        # That search knows no exchange, and not who has let a play go.
        if win != Win(place=win.place) or self.match.rounds > 1 or game.owed or possibilities.can_jump_in(core):
            return None

        def search(budget: Budget) -> bool | None:
            ending, table = exact_ending.Ending(memo=_searched(self.lesson), salt=1), game.table_seen_by(None)
            for _ in budget:
                ending.positions = POSITIONS_IN_A_STEP
                verdict = exact_ending.can_make_sure(core, table, ending, self.seat, win.place)
                if verdict != exact_ending.UNKNOWN:
                    return verdict == exact_ending.YES
            return None

        return search if win.place else None

    def draft(self, seed: int) -> Draft:
        shown = range(self.game.rules.players) if self.is_open else [self.seat]
        return drafts.draft_of(Round(self.game.start) if self.game.over else self.game, shown, seed, first=self.seat)

    def let_go(self) -> Self:
        return self.play(WAIT) if self.jump_ins else self

    def last_play(self, lang: str) -> str:
        log = narration.tell_round(self.game.view(self.seat), self._company(lang))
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
        return setting_name(name, getattr(rules, name), under=rules).text(Audience(lang, ""))

    def _company(self, lang: str) -> Company:
        you = self.match.seating[self.seat]
        names = tuple(say("table.you", lang) if p == you else bot_name(p, lang) for p in self.match.seating)
        return Company(self.game.rules, lang, names, self.seat)

    def scene(self, lang: str, *, active: bool, hinted: str) -> Scene:
        company = self._company(lang)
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
        open_hands = [self.game.hand(seat) for seat in range(len(company.names)) if self.is_open]
        marked = read_move(hinted).cards if hinted not in ("", DEAL, WAIT) else ()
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
