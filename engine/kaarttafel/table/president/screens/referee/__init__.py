"""“Is this allowed?”: any position, a play, and the referee's verdict. Only the form changes the group's rules."""

from dataclasses import replace

from kaarttafel.core.wire import Json
from kaarttafel.president.referee.deciding_rules import with_revolutions
from kaarttafel.president.referee.question import SEVERAL
from kaarttafel.president.rulebook.state import MAX_PLAYERS
from kaarttafel.table.actions import Action, Restart, Show
from kaarttafel.table.blocks import View
from kaarttafel.table.drafts import Draft
from kaarttafel.table.president.group import Group
from kaarttafel.table.president.rule_form import FORM_ACTIONS, RulesSetup, edited
from kaarttafel.table.president.screens.referee import actions as own
from kaarttafel.table.president.screens.referee.case import EXAMPLES, OF_ONE_TRICK, OTHERS_HOLD, TEXTS, Case, State
from kaarttafel.table.president.screens.referee.page import page
from kaarttafel.table.screen import Screen
from kaarttafel.words import say


def _to_one_group(kept: Json) -> Json:
    """`own_rules` were the group's, put aside while an example was on the table."""
    rules, own_rules = kept.get("rules"), kept.get("own_rules")
    is_example = own_rules is not None
    return {
        "case": kept,
        "group": {"rules": own_rules if is_example else rules},
        "tried": rules if is_example else None,
    }


class Allowed(Screen[State, RulesSetup]):
    actions = (
        *(*FORM_ACTIONS, Restart, own.Example, own.Switch, own.Revolution, own.OwnRules, own.Adopt),
        *(own.Try, own.NextTurn, own.AddPass, own.PlayOn, own.Advise),
    )
    migrations = (_to_one_group,)

    def start(self) -> State:
        return State(group=Group(self.setup.rules))

    def apply(self, state: State, action: Action) -> State:
        after = self._after(state, action)
        return replace(after, tried=None, by_link=False) if after.tried in (None, after.group.rules) else after

    def _after(self, state: State, action: Action) -> State:
        query = self.context.query
        if isinstance(action, Show) and "position" in query:
            return state.with_position(query["position"])
        if isinstance(action, Show) and "rules" in query:
            return replace(state, tried=None)
        state = self._with_rules(state, action)
        return state if isinstance(action, Show) else self._pressed(_entered(state, action), action)

    def _with_rules(self, state: State, action: Action) -> State:
        """The form shows the rules that the question is judged by, and so those are what it changes."""
        if state.tried is None:
            return replace(state, group=edited(state.group, action, self.context))
        form = edited(Group(state.tried), action, self.context)
        group = replace(state.group, sought=form.sought, typed_code=form.typed_code)
        return replace(state, group=group, tried=form.rules)

    def _pressed(self, state: State, action: Action) -> State:
        case, group, rules, lang = state.case, state.group, state.rules, self.context.lang
        so_far = f"{trick} / " if (trick := case.trick.rstrip("/ ")) else ""
        match action:
            case Restart():
                return State(group=group)
            case own.Example(name):
                if name not in EXAMPLES:
                    raise action.not_now()
                return EXAMPLES[name].asked_of(group, lang)
            case own.Switch(changes):
                return replace(state, tried=rules.replace(**rules.read_settings(changes)))
            case own.Revolution():
                return replace(state, case=replace(case, reversed=True), tried=with_revolutions(rules))
            case own.OwnRules():
                return replace(state, tried=None)
            case own.Adopt():
                return replace(state, group=group.taking(replace(group.agreed, rules=rules), "adopted"), tried=None)
            case own.Advise():
                return replace(state, wants_advice=True, advised=True)
            case own.Try(move):
                case = replace(case, play=move)
            case own.NextTurn():
                case = replace(case, trick=so_far)
            case own.AddPass():
                case = replace(case, trick=f"{so_far}{say('president_table.a_pass', lang)} /")
            case own.PlayOn():
                case = Case(
                    so_far + case.play, reversed=case.reversed, president_in=case.president_in, opening=case.opening
                )
        return replace(state, case=case)

    def draft(self, state: State, number: int | None) -> Draft:
        """The referee knows no other hands, so those stay empty."""
        case = state.case
        hands = (case.hand or ("" if case.play.lower().startswith("pas") else case.play.rstrip("! ")),)
        return Draft("president", state.rules.settings(), hands, case.trick, 0, state.in_revolution, case.opening)

    def view(self, state: State, seat: int | None) -> View:
        return page(state, self.context)


def _entered(state: State, action: Action) -> State:
    fields, before = action.fields, state.case
    state = replace(state, others_hold=fields.whole("others_hold", OTHERS_HOLD, state.others_hold))
    trick, play, hand = (fields.text(name, getattr(before, name)) for name in TEXTS)
    turns = fields.switch("reversed", state.in_revolution) != state.in_revolution
    case = Case(
        trick,
        play,
        hand,
        player=fields.whole("player", range(MAX_PLAYERS + 1), before.player),
        left=fields.whole("left", range(SEVERAL + 1), before.left),
        reversed=not state.in_revolution if turns else before.reversed,
        silent=fields.switch("silent", before.silent),
        president_in=fields.switch("president_in", before.president_in),
        opening=fields.switch("opening", before.opening),
    )
    if state.is_example and (case.trick, case.play) != (before.trick, before.play):
        # The reader's own question must not inherit what the example had set out of sight.
        return replace(state, case=Case(trick, play, hand), tried=None, is_example=False)
    if turns and case.reversed:
        return replace(state, case=case, tried=with_revolutions(state.rules))
    return replace(state, case=case) if case.goes_on_from(before) else _with_new_trick(state, case)


def _with_new_trick(state: State, case: Case) -> State:
    """What was set for the last dispute does not pass on to this one."""
    stale = {name: getattr(Case(), name) for name in OF_ONE_TRICK if getattr(case, name) == getattr(state.case, name)}
    fresh, tried = replace(case, **stale), state.tried if state.by_link else None
    return replace(state, case=fresh, tried=tried, moved_on=(fresh, tried) != (case, state.tried))


SCREEN = Allowed
