"""“We deal in five minutes”: a few hands and a summary under the group's own rules, and then a real round."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from kaarttafel.core.options import Settings
from kaarttafel.core.wire import passing
from kaarttafel.president import Rules
from kaarttafel.president.codes import write_code
from kaarttafel.president.house_rules.idle import chosen, idle
from kaarttafel.table.actions import Action, Change
from kaarttafel.table.addresses import own_page
from kaarttafel.table.blocks import Block, Button, Buttons, Departure, Field, Panel, Status, Text, View
from kaarttafel.table.lessons import Lesson, find_lesson, play, rule_lessons
from kaarttafel.table.lessons.attempt import attempt_at
from kaarttafel.table.lessons.play import Play, Progress
from kaarttafel.table.option_field import option_field
from kaarttafel.table.president.group import Group
from kaarttafel.table.president.rule_form import RulesSetup, edited
from kaarttafel.table.president.rule_form.reading import LISTED
from kaarttafel.table.president.rule_words import order_words, setting_line, setting_name
from kaarttafel.table.president.screens.match.actions import Start
from kaarttafel.table.president.screens.our_rules.sheet import summary
from kaarttafel.table.screen import Screen
from kaarttafel.words import BadInput, Series, say

BASICS = ("quick-higher", "quick-pair", "quick-trick")
# More would not fit in five minutes. The summary has them all.
MOST_HOUSE_RULES = 3
# The groups of options that change how the first round is played, those that a newcomer meets most often first.
IN_PLAY = ("playing", "powers", "common", "ending", "pack")
# The id of the page's element in which the summary is drawn.
SUMMARY_SLOT = "summary-of-the-rules"


class NextHand(Action):
    """After the last hand comes the summary, and after that the first hand again."""


class DealRound(Action):
    """Go to the real table, and deal there."""


class Hand(NamedTuple):
    """`rule` is the house rule that it teaches. `left_out` are the group's rules under which it could not be solved."""

    lesson: Lesson
    rule: str = ""
    left_out: tuple[str, ...] = ()


def _is_solved(lesson: Lesson) -> bool:
    try:
        attempt = attempt_at(lesson, [])
        for move in lesson.solution:
            attempt = attempt.play(move).answered()
    except BadInput:
        return False
    return attempt.outcome is True


def _under(rules: Rules, names: list[str], lesson: Lesson) -> Hand:
    taken: Settings = {}
    for name in names:
        settings = taken | {name: getattr(rules, name)}
        if _is_solved(tried := replace(lesson, position=lesson.position | {"rules": settings})):
            lesson, taken = tried, settings
    return Hand(lesson, left_out=tuple(name for name in names if name not in taken))


def _teaching(rules: Rules, name: str) -> Hand | None:
    """A hand for a 10 that cuts would mislead a group whose 5 does. How many jokers they have makes no difference."""
    option = Rules.options()[name]
    is_an_amount = option.is_number and option.group == "playing"
    fitting = (lesson for lesson, value in rule_lessons(name).items() if is_an_amount or value == getattr(rules, name))
    return next((Hand(lesson, name) for lesson in map(find_lesson, fitting) if _agrees(lesson, rules, name)), None)


def _agrees(lesson: Lesson, rules: Rules, name: str) -> bool:
    """Whether the rule reads the same in the hand as at this table, which may have another top or opening card."""
    value, its_rules = getattr(rules, name), Rules.read(lesson.position.get("rules", {}))
    if name == "open_with_card" and its_rules.core.opening_card != rules.core.opening_card:
        return False
    return setting_line(name, value, under=its_rules).text("en") == setting_line(name, value, under=rules).text("en")


@lru_cache(maxsize=64)
def hands_for(rules: Rules) -> list[Hand]:
    options = Rules.options()
    played = [name for name in chosen(rules) if name not in idle(rules) and options[name].group in IN_PLAY]
    first = (name for group in IN_PLAY for name in played if options[name].group == group)
    taught = [hand for name in first if options[name].rounds != "later" and (hand := _teaching(rules, name))]
    return [*(_under(rules, played, find_lesson(name)) for name in BASICS), *taught[:MOST_HOUSE_RULES]]


@dataclass(frozen=True)
class State:
    """`step` counts the finished hands, and `progress` is in the next. Both hold for the rules with this `code`."""

    group: Group = field(default_factory=Group)
    code: str = ""
    step: int = 0
    progress: Progress = field(default_factory=Progress)
    is_leaving: bool = passing(False)

    def current(self) -> "State":
        """Other rules give other hands, which start over."""
        code = write_code(self.group.rules)
        is_valid = code == self.code and 0 <= self.step <= len(hands_for(self.group.rules))
        return self if is_valid else State(self.group, code)


class FiveMinutes(Screen[State, RulesSetup]):
    steps = (*play.STEPS, NextHand)
    actions = (*play.ACTIONS, NextHand, DealRound, Change)

    def start(self) -> State:
        return State(Group(self.setup.rules)).current()

    def apply(self, state: State, action: Action) -> State:
        state = state.current()
        hands = hands_for(state.group.rules)
        match action:
            case Change():
                after = replace(state, group=edited(state.group, action, self.context)).current()
                last = len(hands_for(after.group.rules))
                return replace(after, step=last if state.step == len(hands) else min(state.step, last))
            case DealRound():
                return replace(state, is_leaving=True)
            case NextHand():
                return replace(state, step=(state.step + 1) % (len(hands) + 1), progress=Progress())
        if state.step == len(hands):
            return state
        return replace(state, progress=Play(hands[state.step].lesson, state.progress).after(action))

    def view(self, state: State, seat: int | None) -> View:
        state = state.current()
        hands = hands_for(state.group.rules)
        if state.step < len(hands):
            view = self._hand(state, hands)
        else:
            again = Buttons([Button(NextHand(), self._say("again"))], small=True)
            view = View([Status(), again], self._say("ready"), tone="good")
        view = replace(view, blocks=[*view.blocks, self._summary(state.group)], scene=str(state.step))
        departure = Departure(own_page(self.context, "play/match"), Start())
        return replace(view, departure=departure, auto=None) if state.is_leaving else view

    def _say(self, key: str, **values: object) -> str:
        return say(f"five_minutes.{key}", self.context.lang, **values)

    def _hand(self, state: State, hands: list[Hand]) -> View:
        rules, lang, hand = state.group.rules, self.context.lang, hands[state.step]
        onward = self._say("next" if state.step + 1 < len(hands) else "to_summary")
        skip = Buttons([Button(NextHand(), self._say("skip"))], small=True)
        left_out = Series(setting_name(name, getattr(rules, name), under=rules) for name in hand.left_out)
        more = [
            None if hand.rule else Text(self._say("order", order=order_words(rules)), "quiet"),
            Text(self._say("left_out", rules=left_out), "hint") if hand.left_out else None,
            skip,
        ]
        lead = self._say("hand", number=state.step + 1, total=len(hands))
        view = Play(hand.lesson, state.progress).view(lang, self.undo_button(), lead=lead, more=more, to_editor=False)
        # The switch is for comparing, in the catalogue.
        goal, *blocks = (block for block in view.blocks if not isinstance(block, Field))
        blocks.insert(0, self._with_rule(goal, state.group, hand) if hand.rule and isinstance(goal, Text) else goal)
        if view.solved:
            # It takes the place of Play, which a phone has in view.
            place = next(place for place, block in enumerate(blocks) if isinstance(block, Buttons))
            blocks[place] = Buttons([Button(NextHand(), onward, primary=True)])
        return replace(view, blocks=[block for block in blocks if not (view.solved and block is skip)])

    def _with_rule(self, goal: Text, group: Group, hand: Hand) -> Block:
        rules, lang, name = group.rules, self.context.lang, hand.rule
        ours = getattr(rules, name)
        title = setting_name(name, ours, group.rule_names, under=rules).text(lang).removesuffix(".")
        sentence = setting_line(name, ours, under=rules).text(lang)
        return replace(goal, text=f"{sentence} {goal.text}", lead=f"{goal.lead} · {title}.")

    def _summary(self, group: Group) -> Block:
        lang, rules = self.context.lang, group.rules
        players = option_field(Rules.options()["players"], rules.players, lang, prefix=LISTED, sends=Change)
        deal = Button(DealRound(), self._say("deal"), primary=True, guarded=True)
        also = Text(self._say("also.house_rules" if chosen(rules) else "also.base"), lead=self._say("also.lead"))
        blocks = [
            Panel([replace(players, about="")], "pair"),
            Panel(summary(group, lang, more=[also]), "sheet"),
            Buttons([deal]) if self.context.host.has_book else None,
        ]
        return Panel(blocks, "box", SUMMARY_SLOT)


SCREEN = FiveMinutes
