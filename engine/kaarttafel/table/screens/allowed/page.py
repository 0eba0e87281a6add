"""The referee's screen: what every argument needs on top, the verdict under it, and the rest folded."""

from kaarttafel import documents
from kaarttafel.cards import DECK, JOKER
from kaarttafel.president.referee import Question, rule_on
from kaarttafel.president.referee.question import SEVERAL
from kaarttafel.president.referee.ruling import player_name
from kaarttafel.table import view
from kaarttafel.table.addresses import page_address
from kaarttafel.table.presenter import Context
from kaarttafel.table.president.rule_form import code_form, rule_form
from kaarttafel.table.president.rule_words import rules_in_brief
from kaarttafel.table.screens.allowed.answer import Answer
from kaarttafel.table.screens.allowed.case import EXAMPLES, Case
from kaarttafel.table.view import Json, Tone
from kaarttafel.words import BadInput, say


def page(case: Case, context: Context) -> Json:
    lang, classroom = context.lang, "class" in context.query
    question, answer = None, None
    tone: Tone = "hint"
    try:
        question = case.question()
    except BadInput as unread:
        status = unread.text(lang)
    else:
        answer = Answer(question, rule_on(question), lang, classroom)
        status, tone = answer.status()
    is_blank = not (case.trick or case.play or case.hand)
    brief = rules_in_brief(case.rules, lang, classroom)
    form = rule_form(case.rules, lang, classroom=classroom, without=("telling", "between", "party"))
    examples = [view.button("example", say(f"allowed.examples.{name}", lang), args={"name": name}) for name in EXAMPLES]
    address = page_address(context, "play/allowed", position=documents.pack_link(case.write()))
    blocks = [
        view.panel([_cards_field(case, "trick", lang), _turn_buttons(case, lang)], "box"),
        view.panel([_cards_field(case, "play", lang)], "box"),
        view.status_line(),
        *([view.buttons(*examples, small=True)] if is_blank else answer.blocks() if answer else ()),
        view.fold("position", _position_label(case, lang), _position_fields(case, question, lang)),
        view.fold("rules", say("allowed.your_rules", lang, rules=brief), [*form, *code_form(lang)]),
        None if is_blank else view.link(say("allowed.link", lang), address, copy=say("table.copy", lang)),
    ]
    return view.view(blocks, say("allowed.welcome", lang) if is_blank else status, tone="plain" if is_blank else tone)


def _cards_field(case: Case, name: str, lang: str) -> Json:
    label, about = (say(f"allowed.{name}.{part}", lang) for part in ("label", "about"))
    deck = view.cards((*DECK, JOKER), lang)
    return view.field("cards", name, label, getattr(case, name), about=about, deck=deck, sends="check")


def _turn_buttons(case: Case, lang: str) -> Json:
    return view.buttons(
        view.button("next_turn", say("allowed.next_turn", lang), enabled=bool(case.trick)),
        view.button("add_pass", say("allowed.add_pass", lang), enabled=bool(case.trick)),
        view.button("restart", say("allowed.clear", lang)),
        small=True,
    )


def _position_label(case: Case, lang: str) -> str:
    """Names what is set in the fold, since it bears on the verdict even when it is closed."""
    facts = {
        "player": case.player,
        "reversed": case.in_revolution,
        "hand": case.hand,
        f"left_{case.left}": case.left != SEVERAL and not case.hand,
        "president_in": case.president_in,
    }
    named = [say(f"allowed.facts.{fact}", lang, number=case.player) for fact, holds in facts.items() if holds]
    return say("allowed.more_set", lang, facts=", ".join(named)) if named else say("allowed.more", lang)


def _position_fields(case: Case, question: Question | None, lang: str) -> list[Json | None]:
    def words(name: str, part: str = "label") -> str:
        return say(f"allowed.{name}.{part}", lang)

    def switch(name: str, value: bool) -> Json:
        return view.field("switch", name, words(name), value, about=words(name, "about"), sends="check")

    players = {"0": words("player", "next")}
    players |= {str(seat + 1): player_name(seat).text(lang) for seat in range(case.rules.players)}
    amounts = {str(left): words("left", str(left)) for left in range(SEVERAL, -1, -1)}
    left = view.field("choice", "left", words("left"), str(case.left), choices=amounts, sends="check")
    about_player = words("player", "about")
    return [
        switch("reversed", case.in_revolution),
        view.field(
            "choice", "player", words("player"), str(case.player), about=about_player, choices=players, sends="check"
        ),
        None if case.hand else left,
        switch("silent", case.silent) if question and question.cards_left == 1 else None,
        switch("president_in", case.president_in),
        _cards_field(case, "hand", lang),
    ]
