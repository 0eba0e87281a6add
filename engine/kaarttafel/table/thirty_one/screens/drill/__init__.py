"""A drill of close decisions in 31, with a running score. A link may name options, `dealer_stands` and a `role`."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, get_args

from kaarttafel.cards.chance import SEEDS
from kaarttafel.core import wire
from kaarttafel.table import blocks
from kaarttafel.table.actions import Action, Hint, Next, Restart, Show
from kaarttafel.table.blocks import Button, Buttons, Tone
from kaarttafel.table.screen import Screen
from kaarttafel.table.thirty_one import drawing, fields, player_coach
from kaarttafel.table.thirty_one.actions import Draw, Stand, move_of
from kaarttafel.table.thirty_one.best_play import OnRequest, Wait
from kaarttafel.table.thirty_one.screens.drill.questions import Question, answer_of, question
from kaarttafel.thirty_one import Game, Phase, Rules
from kaarttafel.thirty_one.coach.drill import close_decision, dealers_decision
from kaarttafel.thirty_one.exact_odds.dealer import STANDS_ON, read_bot_dealer
from kaarttafel.words import BadInput, is_classroom, number, say

_MILLIONTHS = 10**6
Count = Annotated[int, range(10**7)]
Role = Literal["player", "dealer"]


class Settings(Action): ...


@dataclass(frozen=True)
class Setup:
    rules: Rules = field(default_factory=Rules)
    dealer_stands: int | str = STANDS_ON
    role: Role = "player"

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", self.rules.replace(players=2))


@dataclass(frozen=True, kw_only=True)
class State:
    """`question` is a game that stops at the decision. `lost` is the cost of all mistakes, in millionths of a chip."""

    seed: Annotated[int, SEEDS]
    dealer_stands: int | str
    question: Game
    number: Count = 0
    answer: str = ""
    asked: Count = 0
    right: Count = 0
    streak: Count = 0
    lost: Annotated[int, range(10**7 * _MILLIONTHS)] = 0
    hinted: bool = wire.passing(False)

    @property
    def setup(self) -> Setup:
        role: Role = "dealer" if self.question.phase is Phase.DEALER else "player"
        return Setup(self.question.rules, self.dealer_stands, role)


class Drill(Screen[State, Setup]):
    actions = (Draw, Stand, Next, Hint, Restart, Settings, Wait)
    steps = (Show, Restart, Settings)

    def _begin(self, setup: Setup, seed: int, first: int) -> State:
        solutions, dealer = OnRequest(self.context.host), read_bot_dealer(setup.dealer_stands)
        if setup.role == "dealer":
            game = dealers_decision(setup.rules, seed, first, solutions)
        else:
            game = close_decision(setup.rules, dealer, seed, first, solutions)
        return State(seed=seed, dealer_stands=dealer, question=game, number=first)

    def _question(self, state: State) -> Question | None:
        seen, dealer = state.question.view(self.viewer(state)), read_bot_dealer(state.dealer_stands)
        return question(seen, dealer, OnRequest(self.context.host), self.context.lang)

    def start(self) -> State:
        return self._begin(fields.changed(self.setup, self.context.query), self.context.seed, 0)

    def apply(self, state: State, action: Action) -> State:
        query, in_class = self.context.query, is_classroom(self.context.lang)
        match action:
            case Show():
                is_link = fields.names_a_setting(query) or "role" in query
                other_deal = in_class and state.seed != self.context.seed
                return (
                    self.start()
                    if other_deal or (is_link and fields.changed(self.setup, query) != state.setup)
                    else state
                )
            case Wait():
                return state
            case Draw() | Stand() if not state.answer and (asked := self._question(state)):
                seen = state.question.view(self.viewer(state))
                return _graded(state, answer_of(move_of(action, seen), seen), asked)
            case Hint() if not state.answer:
                return replace(state, hinted=True)
            case Next() if state.answer:
                following = self._begin(state.setup, state.seed, state.number + 1)
                return replace(state, question=following.question, number=following.number, answer="")
            case Restart() | Settings():
                setup = fields.changed(state.setup, action.fields if isinstance(action, Settings) else {})
                return self._begin(setup, state.seed, 0 if in_class else state.number + 1)
        raise action.not_now()

    def viewer(self, state: State) -> int | None:
        return state.question.turn

    def view(self, state: State, seat: int | None) -> blocks.View:
        lang, seen, asked = self.context.lang, state.question.view(seat), self._question(state)
        solutions = OnRequest(self.context.host)
        status, tone = _status(state, asked, lang) if asked else (solutions.excuse.text(lang), "hint")
        following = Buttons([Button(Next(), say("play31.drill.next", lang), primary=True)])
        row = [
            Button(Hint(), say("table.hint", lang), enabled=bool(asked) and not state.answer),
            Button(Restart(), say("table.restart", lang)),
            self.undo_button() if self.can_undo and not state.asked else None,
        ]
        shown = [
            drawing.felt(seen, lang, stakes=False),
            blocks.Status(),
            drawing.hand(seen, lang, live=not state.answer),
            *([following] if state.answer else drawing.controls(seen, lang, enabled=bool(asked))),
            _score(state, lang) if state.asked else None,
            blocks.Panel(asked.reasons) if asked and state.answer else None,
            Buttons(row, small=True),
            *_settings(state.setup, lang),
        ]
        return blocks.View(shown, status, tone=tone, auto=None if asked else solutions.wait(), keep_input=state.hinted)


SCREEN = Drill


def _cost(asked: Question, answer: str) -> float:
    if answer not in asked.costs:
        raise BadInput("table.bad_request")
    return asked.costs[answer]


def _graded(state: State, answer: str, asked: Question) -> State:
    cost = _cost(asked, answer)
    return replace(
        state,
        answer=answer,
        asked=state.asked + 1,
        right=state.right + (not cost),
        streak=0 if cost else state.streak + 1,
        lost=state.lost + round(cost * _MILLIONTHS),
    )


def _status(state: State, asked: Question, lang: str) -> tuple[str, Tone]:
    if not state.answer:
        return (asked.hint.text(lang), "hint") if state.hinted else (asked.asked.text(lang), "plain")
    if cost := _cost(asked, state.answer):
        return say("play31.drill.wrong", lang, verdict=asked.verdict, gap=player_coach.small(cost, lang)), "bad"
    key = "play31.drill.right" if state.answer in asked.best else "coach31.drill.as_good"
    return say(key, lang, verdict=asked.verdict), "good"


def _score(state: State, lang: str) -> blocks.Text:
    lost = number(state.lost / _MILLIONTHS, lang, 2)
    lead = say("play31.drill.score", lang, right=state.right, asked=state.asked)
    return blocks.Text(say("play31.drill.tally", lang, streak=state.streak, lost=lost), lead=lead)


def _settings(setup: Setup, lang: str) -> list[blocks.Block]:
    roles = {role: say(f"play31.drill.roles.{role}", lang) for role in get_args(Role)}
    folded = [
        fields.stands_field(setup.dealer_stands, lang, Settings) if setup.role == "player" else None,
        *fields.rule_fields(setup.rules, "scoring", lang, Settings),
    ]
    return [
        blocks.Field("choice", "role", say("play31.drill.role", lang), setup.role, choices=roles, sends=Settings),
        blocks.Fold("settings", say("play31.drill.settings", lang), folded),
    ]
