"""“Draw a house rule”: a deck of rules for a group that plays with real cards."""

import dataclasses
from dataclasses import dataclass
from typing import Self

from kaarttafel import documents
from kaarttafel.cards.chance import SEEDS
from kaarttafel.president import Rules
from kaarttafel.president.codes import read_code, write_code
from kaarttafel.president.meetings import meetings
from kaarttafel.president.rule_deck import Change, draw, drawable
from kaarttafel.table import view
from kaarttafel.table.addresses import page_address
from kaarttafel.table.presenter import Context
from kaarttafel.table.president.rule_form import code_form, rule_field, rule_form, rules_after
from kaarttafel.table.president.rule_words import for_audience, rules_in_brief, setting_line, setting_name
from kaarttafel.table.president.stored_rules import store_rules, stored_rules
from kaarttafel.table.view import Json
from kaarttafel.words import BadInput, quoted, say

DRAWS = range(1_000_000)
MAX_DRAWN = 100


@dataclass(frozen=True)
class Deck:
    """`drawn` has the keys of the cards turned up since the last shuffle; `up` is the one that holds now, if any.

    `link` is the code of the link that was last opened, so that a reload does not undo later changes.
    """

    rules: Rules
    seed: int
    party: bool = True
    draws: int = 0
    drawn: tuple[str, ...] = ()
    up: str = ""
    link: str = ""

    @classmethod
    def read(cls, state: Json) -> Self:
        return cls(
            stored_rules(state),
            documents.whole_field(state, "seed", SEEDS),
            documents.field(state, "party", bool),
            documents.whole_field(state, "draws", DRAWS),
            tuple(documents.list_field(state, "drawn", str, MAX_DRAWN)),
            documents.field(state, "up", str),
            documents.field(state, "link", str),
        )

    def write(self) -> Json:
        return vars(self) | store_rules(self.rules) | {"drawn": list(self.drawn)}

    def cards(self, classroom: bool) -> dict[str, Change]:
        return {change.key: change for change in drawable(self.rules, self.party, classroom)}

    def turn_up(self, classroom: bool) -> Self:
        cards = self.cards(classroom)
        is_through = set(cards) <= set(self.drawn)
        # The first card of a fresh deck is never the last one of the old.
        spent = [self.up] * (len(cards) > 1) if is_through else self.drawn
        card = draw(list(cards.values()), self.seed, self.draws, spent)
        if card is None:
            raise BadInput("draw.nothing_left")
        drawn = (card.key,) if is_through else (*self.drawn, card.key)[-MAX_DRAWN:]
        return dataclasses.replace(self, draws=(self.draws + 1) % len(DRAWS), drawn=drawn, up=card.key)


def start(context: Context) -> Json:
    return Deck(Rules.read(documents.field(context.setup, "rules", dict, {})), context.seed).write()


def act(state: Json, action: Json, context: Context) -> tuple[Json, Json]:
    deck, classroom = Deck.read(state), "class" in context.query
    link, news = context.query.get("rules", ""), ""
    if action["type"] == "show" and link != deck.link:
        deck = dataclasses.replace(deck, rules=read_code(link) if link else deck.rules, link=link)
    party = documents.field(documents.field(action, "fields", dict, {}), "party", bool, deck.party)
    deck = dataclasses.replace(deck, rules=rules_after(action, deck.rules, classroom=classroom), party=party)
    card = deck.cards(classroom).get(deck.up)
    match action["type"]:
        case "draw":
            news = say("draw.reshuffled", context.lang) * (set(deck.cards(classroom)) <= set(deck.drawn))
            deck = deck.turn_up(classroom)
        case "keep" if card:
            deck = dataclasses.replace(deck, rules=card.applied_to(deck.rules), up="")
            news = say("draw.kept", context.lang, rule=setting_name(*card, classroom))
        case "restart":
            deck, news = dataclasses.replace(deck, drawn=(), up=""), say("draw.reshuffled", context.lang)
        case "code":
            news = say("rule_form.code.loaded", context.lang, rules=rules_in_brief(deck.rules, context.lang, classroom))
        case "show" | "rules":
            pass
        case other:
            raise BadInput("table.unknown_action", typed=quoted(other))
    return deck.write(), _page(deck, news, context)


def _face(card: Change | None, lang: str, classroom: bool) -> Json:
    if card is None:
        return view.panel([view.heading("?"), view.text(say("draw.face_down", lang))], "card")
    group = say(f"president_rules.groups.{Rules.options()[card.name].group}", lang)
    name, line = setting_name(*card, classroom).text(lang), setting_line(*card, classroom).text(lang)
    return view.panel([view.heading(name), view.text(line), view.text(group, "quiet")], "card")


def _page(deck: Deck, news: str, context: Context) -> Json:
    lang, classroom = context.lang, "class" in context.query
    cards, rules = deck.cards(classroom), for_audience(deck.rules, classroom)
    card, left = cards.get(deck.up), len(cards.keys() - set(deck.drawn))
    this_round = card.applied_to(rules) if card else rules
    standing = meetings(rules)
    rulings = [meeting.ruling.text(lang) for meeting in meetings(this_round) if meeting not in standing]
    earlier = [setting_name(*cards[key], classroom).text(lang) for key in deck.drawn if key in cards and key != deck.up]
    form = [*rule_form(rules, lang, classroom=classroom, without=("players", "telling")), *code_form(lang)]
    status = [
        news,
        say("draw.holds", lang, rule=setting_name(*card, classroom)) if card else "",
        say("draw.left" if left else "draw.through" if cards else "draw.nothing_left", lang, count=left),
    ]
    side = [
        view.status_line(),
        view.buttons(
            view.button("draw", say("draw.again" if card else "draw.turn_up", lang), primary=True, enabled=bool(cards))
        ),
        view.buttons(
            view.button("keep", say("draw.keep", lang), enabled=bool(card)),
            view.button("restart", say("draw.shuffle", lang), enabled=bool(deck.drawn)),
            small=True,
        ),
    ]
    blocks = [
        _face(card, lang, classroom),
        *side,
        view.panel([view.text("", lead=say("draw.meets", lang)), view.lines(rulings)]) if rulings else None,
        rule_field(rules, "players", lang, sends="rules"),
        view.field(
            "switch", "party", say("draw.party", lang), deck.party, about=say("draw.about", lang), sends="rules"
        ),
        view.fold("rules", say("draw.standing", lang, rules=rules_in_brief(rules, lang, classroom)), form),
        view.fold("earlier", say("draw.earlier", lang), [view.lines(earlier)]) if earlier else None,
        view.link(say("rule_form.play", lang), page_address(context, "play/match", rules=write_code(this_round))),
    ]
    return view.view(blocks, " ".join(filter(None, status)))
