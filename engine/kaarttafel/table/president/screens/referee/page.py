"""The referee's screen: what every argument needs on top, the verdict under it, and the rest folded."""

from kaarttafel.cards import DECK, JOKER
from kaarttafel.president.referee import Question, rule_on
from kaarttafel.president.referee.judging import is_in_pack
from kaarttafel.president.referee.question import SEVERAL
from kaarttafel.president.referee.ruling import player_name
from kaarttafel.president.rulebook import possibilities
from kaarttafel.table.actions import Change, Restart
from kaarttafel.table.addresses import page_address
from kaarttafel.table.blocks import (
    Block,
    Button,
    Buttons,
    Field,
    Fold,
    Link,
    Panel,
    Status,
    Text,
    Tone,
    View,
    cards,
)
from kaarttafel.table.drafts import change_button
from kaarttafel.table.president.group import Group
from kaarttafel.table.president.group_notice import news_of
from kaarttafel.table.president.rule_form import RuleForm
from kaarttafel.table.president.rule_words import change_words, for_audience, named_changes, rules_in_brief
from kaarttafel.table.president.screens.referee.actions import AddPass, Adopt, Example, NextTurn, OwnRules
from kaarttafel.table.president.screens.referee.answer import Answer
from kaarttafel.table.president.screens.referee.best import what_is_best
from kaarttafel.table.president.screens.referee.case import EXAMPLES, Case, State
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput, say


def page(state: State, context: Context) -> View:
    case, group, lang = state.case, state.group, context.lang
    question, answer = None, None
    tone: Tone = "hint"
    try:
        question = case.question(state.rules)
    except BadInput as unread:
        status = unread.text(lang)
    else:
        answer = Answer(question, rule_on(question), context, group.rule_names)
        status, tone = answer.status()
    is_blank = not (case.trick or case.play or case.hand)
    examples = [Button(Example(name), say(f"allowed.examples.{name}", lang)) for name in EXAMPLES]
    address = page_address(context, "play/allowed", position=state.token())
    notes = " · ".join(filter(None, group.notes)) if not (is_blank or state.tried) else ""
    blocks = [
        Panel([_cards_field(state, "trick", lang), _turn_buttons(case, lang)], "box"),
        Panel([_cards_field(state, "play", lang)], "box"),
        Status(),
        Text(say("allowed.moved_on", lang), "quiet") if state.moved_on else None,
        _other_rules(state, context),
        what_is_best(state, question, _cards_field(state, "hand", lang), context)
        if state.wants_advice or not is_blank
        else None,
        *([Buttons(examples, small=True)] if is_blank else answer.blocks() if answer else ()),
        Text(notes, "quiet", lead=say("allowed.notes", lang)) if notes else None,
        Fold("position", _position_label(state, lang), _position_fields(state, question, lang)),
        _rules_fold(state, context),
        None if is_blank else Fold("examples", say("allowed.classics", lang), [Buttons(examples, small=True)]),
        None if is_blank else Link(say("allowed.link", lang), address, copy=say("table.copy", lang)),
        None if is_blank else change_button(lang),
    ]
    return View(blocks, say("allowed.welcome", lang) if is_blank else status, tone="plain" if is_blank else tone)


def _other_rules(state: State, context: Context) -> Block | None:
    """Says so for as long as the verdict is not under the group's own rules."""
    if state.tried is None:
        return news_of(state.group, context, "adopted")
    lang = context.lang
    ours, here = (for_audience(rules, lang) for rules in (state.group.rules, state.tried))
    changes = [change_words(change, here).text(lang) for change in named_changes(ours, here, lang)]
    row = [Button(OwnRules(), say("allowed.own_rules", lang)), Button(Adopt(), say("allowed.adopt", lang))]
    told = Text(", ".join(changes), lead=say("allowed.linked_rules" if state.by_link else "allowed.other_rules", lang))
    return Panel([told, Buttons(row, small=True)], "notice") if changes else None


def _rules_fold(state: State, context: Context) -> Block:
    group = state.group
    shown = group if state.tried is None else Group(state.tried, sought=group.sought, typed_code=group.typed_code)
    form = RuleForm(shown, context, rules_only=state.tried is not None)
    brief = rules_in_brief(state.rules, context.lang, group.rule_names)
    label = say("allowed.rules_here" if state.tried else "allowed.your_rules", context.lang, rules=brief)
    return Fold("rules", label, [*form.start(), *form.house_rules()])


def _cards_field(state: State, name: str, lang: str) -> Field:
    label, about = (say(f"allowed.{name}.{part}", lang) for part in ("label", "about"))
    deck = cards([card for card in (*DECK, JOKER) if is_in_pack(state.rules.core, card)], lang)
    return Field("cards", name, label, getattr(state.case, name), about=about, deck=deck, sends=Change)


def _turn_buttons(case: Case, lang: str) -> Block:
    row = [
        Button(press, say(f"allowed.{press.kind}", lang), enabled=bool(case.trick)) for press in (NextTurn(), AddPass())
    ]
    return Buttons([*row, Button(Restart(), say("allowed.clear", lang))], small=True)


def _position_label(state: State, lang: str) -> str:
    """Names what is set in the fold, since it bears on the verdict even when it is closed."""
    case = state.case
    facts = {
        "player": 0 < case.player <= state.rules.players,
        "reversed": state.in_revolution,
        "hand": case.hand,
        f"left_{case.left}": case.left != SEVERAL and not case.hand,
        "president_in": case.president_in,
        "opening": case.opening,
    }
    named = [say(f"allowed.facts.{fact}", lang, number=case.player) for fact, holds in facts.items() if holds]
    return say("allowed.more_set", lang, facts=", ".join(named)) if named else say("allowed.more", lang)


def _position_fields(state: State, question: Question | None, lang: str) -> list[Block | None]:
    case = state.case

    def words(name: str, part: str = "label") -> str:
        return say(f"allowed.{name}.{part}", lang)

    def switch(name: str, value: bool) -> Block:
        return Field("switch", name, words(name), value, about=words(name, "about"), sends=Change)

    players = {"0": words("player", "next")}
    players |= {str(seat + 1): player_name(seat).text(lang) for seat in range(state.rules.players)}
    amounts = {str(left): words("left", str(left)) for left in range(SEVERAL, -1, -1)}
    left = Field("choice", "left", words("left"), str(case.left), choices=amounts, sends=Change)
    player = str(case.player) if str(case.player) in players else "0"
    about_player = words("player", "about")
    return [
        switch("reversed", state.in_revolution),
        Field("choice", "player", words("player"), player, about=about_player, choices=players, sends=Change),
        None if case.hand else left,
        switch("silent", case.silent) if question and question.cards_left == 1 else None,
        switch("president_in", case.president_in),
        switch("opening", case.opening) if case.opening or possibilities.required_opening(state.rules.core) else None,
        None if state.wants_advice else _cards_field(state, "hand", lang),
    ]
