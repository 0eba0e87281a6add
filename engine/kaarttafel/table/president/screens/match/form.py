"""Before the deal: the players, and the group's rules."""

from dataclasses import replace

from kaarttafel.president import Match, Rules
from kaarttafel.president.bots.ask_bot import BOTS
from kaarttafel.president.codes import write_code
from kaarttafel.president.house_rules.rule_deck import RuleChange, drawable
from kaarttafel.president.match import MAX_ROUNDS
from kaarttafel.table.actions import Action, Change
from kaarttafel.table.addresses import page_address
from kaarttafel.table.blocks import Blocks, Button, Buttons, Field, Fold, Heading, Link, Panel, Status, Text, View
from kaarttafel.table.president.group import LINK_PARAMETERS, Group
from kaarttafel.table.president.rule_form import FORM_ACTIONS, RuleForm, edited
from kaarttafel.table.president.rule_words import NO_NAMES, Names, chosen_names
from kaarttafel.table.president.screens.match.actions import DropDrawn, Start
from kaarttafel.table.president.screens.match.interlude import rule_in_words
from kaarttafel.table.president.screens.match.state import PERSON, ROUNDS, Form, Player, Record, State, other_seed
from kaarttafel.table.president.titles import Company
from kaarttafel.table.screen import Context
from kaarttafel.words import Series, is_classroom, say


def following_link(state: State, context: Context) -> State:
    """A link with rules opens the form. A match in progress is kept, and can be resumed."""
    if not context.query.keys() & LINK_PARAMETERS:
        return state
    return replace(state, stage="agree", plan=replace(state.plan, drawn=context.query.get("drawn", "")))


def _drawn(plan: Form, rules: Rules, context: Context) -> RuleChange | None:
    """The rule drawn for the first round, provided that it can still be added to these rules."""
    deck = drawable(rules, classroom=is_classroom(context.lang)) if plan.drawn else []
    return next((card for card in deck if card.key == plan.drawn and not card.needs_titles), None)


def apply(state: State, action: Action, context: Context) -> State:
    plan, group = _filled_in(state, action, context), edited(state.group, action, context)
    if isinstance(action, FORM_ACTIONS):
        return replace(state, plan=plan, group=group)
    if isinstance(action, DropDrawn):
        return replace(state, plan=replace(plan, drawn=""), group=group)
    if not isinstance(action, Start):
        raise action.not_now()
    record = Record(
        match=_dealt(plan, group, context),
        lineup=plan.lineup,
        titles=group.titles,
        rule_names=group.rule_names,
        written_rules=tuple(filter(None, group.notes)),
    )
    return State("play", replace(plan, started=plan.started + 1, drawn=""), record, group=group)


def _dealt(plan: Form, group: Group, context: Context) -> Match:
    rules, drawn = group.rules, _drawn(plan, group.rules, context)
    # A record of a match against bots reveals the visit's seed, so a match between friends uses another.
    seed = other_seed(context.seed, plan.started) if plan.count_people(rules.players) > 1 else context.seed
    first = drawn.applied_to(rules) if drawn else rules
    return replace(
        Match.start(first, seed, rounds=plan.rounds, number=plan.started, **vars(group.scoring)), rules=rules
    )


def _filled_in(state: State, action: Action, context: Context) -> Form:
    plan, rules, fields = state.plan, state.group.rules, action.fields
    return replace(
        plan,
        lineup=tuple(
            Player(fields.text(f"kind_{number}", player.kind), fields.text(f"name_{number}", player.name))
            for number, player in enumerate(map(plan.player, range(max(rules.players, len(plan.lineup)))))
        ),
        rounds=fields.whole("rounds", ROUNDS, plan.rounds, label=say("match.rounds", context.lang)),
    )


def rules_in_short(rules: Rules, context: Context, own: Names = NO_NAMES) -> str:
    names = list(chosen_names(rules, context.lang, own).values())
    return say("match.house_rules" if names else "match.base_game", context.lang, rules=Series(names))


def agreed_rules(record: Record, company: Company, context: Context) -> Blocks:
    """The rules of a match in the group's own words, with those that they wrote themselves."""
    written = " · ".join(filter(None, record.written_rules))
    return [
        Text(rules_in_short(record.match.rules, context, company.rule_names)),
        Text(written, lead=say("match.written_rules", context.lang)) if written else None,
    ]


def _first_round(plan: Form, rules: Rules, context: Context) -> Panel | None:
    if not (drawn := _drawn(plan, rules, context)):
        return None
    told = Text(". ".join(rule_in_words(*drawn, rules, context)), lead=say("match.for_first_round", context.lang))
    return Panel([told, Buttons([Button(DropDrawn(), say("match.drop_drawn", context.lang))], small=True)], "notice")


def _player_fields(number: int, player: Player, lang: str) -> Panel:
    seat = say("match.player", lang, number=number + 1)
    kinds = {PERSON: say("match.person", lang)} | {bot: say(f"bots.{bot}.one", lang).capitalize() for bot in BOTS}
    kind = Field("choice", f"kind_{number}", seat, player.kind, choices=kinds, sends=Change)
    name = Field("text", f"name_{number}", say("match.name", lang, player=seat), player.name, sends=Change)
    return Panel([kind, name], "columns")


def view(state: State, context: Context, resume: Button) -> View:
    plan, rules, lang, form = state.plan, state.group.rules, context.lang, RuleForm(state.group, context)
    players = [plan.player(number) for number in range(rules.players)]
    people = plan.count_people(rules.players)
    rounds = Field("number", "rounds", say("match.rounds", lang), str(plan.rounds), limits=(1, MAX_ROUNDS))
    who = [Text(say("match.sharing", lang), "quiet"), *(_player_fields(*pair, lang) for pair in enumerate(players))]
    blocks = [
        _first_round(plan, rules, context),
        *form.start(None if state.group.scoring.target else rounds),
        Status(),
        Buttons([Button(Start(), say("match.start", lang), primary=True), resume if state.record else None]),
        Fold("players", say("match.who_plays", lang, people=people, bots=rules.players - people), who),
        Heading(say("match.rules_heading", lang)),
        *form.house_rules(),
        Link(say("match.sheet", lang), page_address(context, "play/our-rules", rules=write_code(rules))),
    ]
    return View(blocks, rules_in_short(rules, context, state.group.rule_names))
