"""“Draw a house rule”: a deck of rules for a group that plays with real cards."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Self

from kaarttafel.cards.chance import SEEDS
from kaarttafel.core.wire import AtMost, passing
from kaarttafel.president import Rules
from kaarttafel.president.codes import write_code
from kaarttafel.president.house_rules.interplay import interplay
from kaarttafel.president.house_rules.rule_deck import RuleChange, draw, drawable
from kaarttafel.table.actions import Action, Change, Restart
from kaarttafel.table.addresses import page_address
from kaarttafel.table.blocks import (
    Block,
    Button,
    Buttons,
    Field,
    Fold,
    Heading,
    Lines,
    Link,
    Panel,
    Status,
    Text,
    View,
)
from kaarttafel.table.president.group import Group
from kaarttafel.table.president.rule_form import FORM_ACTIONS, RuleForm, RulesSetup, edited
from kaarttafel.table.president.rule_words import for_audience, rules_in_brief, setting_line, setting_name
from kaarttafel.table.screen import Context, Screen
from kaarttafel.words import BadInput, is_classroom, say

DRAWS = range(1_000_000)
MAX_DRAWN = 100


class Draw(Action): ...


class Keep(Action):
    """The rule that is up joins the group's own."""


@dataclass(frozen=True)
class Deck:
    """`drawn` has the keys of the cards turned up since the last shuffle; `up` is the one that holds now, if any."""

    seed: Annotated[int, SEEDS]
    group: Group = field(default_factory=Group)
    party: bool = True
    draws: Annotated[int, DRAWS] = 0
    drawn: Annotated[tuple[str, ...], AtMost(MAX_DRAWN)] = ()
    up: str = ""
    news: str = passing("")

    def cards(self, lang: str) -> dict[str, RuleChange]:
        return {change.key: change for change in drawable(self.group.rules, self.party, is_classroom(lang))}

    def turn_up(self, lang: str) -> Self:
        cards = self.cards(lang)
        is_through = set(cards) <= set(self.drawn)
        # The first card of a fresh deck is never the last one of the old.
        spent = [self.up] * (len(cards) > 1) if is_through else self.drawn
        card = draw(list(cards.values()), self.seed, self.draws, spent)
        if card is None:
            raise BadInput("draw.nothing_left")
        drawn = (card.key,) if is_through else (*self.drawn, card.key)[-MAX_DRAWN:]
        return replace(self, draws=(self.draws + 1) % len(DRAWS), drawn=drawn, up=card.key)


class RuleDeck(Screen[Deck, RulesSetup]):
    actions = (*FORM_ACTIONS, Draw, Keep, Restart)
    migrations = (lambda kept: kept | {"group": {"rules": kept.get("rules")}},)

    def start(self) -> Deck:
        return Deck(self.context.seed, Group(self.setup.rules))

    def apply(self, state: Deck, action: Action) -> Deck:
        lang, group = self.context.lang, edited(state.group, action, self.context)
        deck = replace(state, group=group, party=action.fields.switch("party", state.party))
        match action:
            case Draw():
                is_through = set(deck.cards(lang)) <= set(deck.drawn)
                return replace(deck.turn_up(lang), news=say("draw.reshuffled", lang) * is_through)
            case Keep() if card := deck.cards(lang).get(deck.up):
                news = say("draw.kept", lang, rule=setting_name(*card, under=group.rules))
                return replace(deck, group=replace(group, rules=card.applied_to(group.rules)), up="", news=news)
            case Restart():
                return replace(deck, drawn=(), up="", news=say("draw.reshuffled", lang))
        return deck

    def view(self, state: Deck, seat: int | None) -> View:
        return _page(state, self.context)


SCREEN = RuleDeck


def _face(card: RuleChange | None, rules: Rules, lang: str) -> Block:
    if card is None:
        return Panel([Heading("?"), Text(say("draw.face_down", lang))], "card")
    group = say(f"president_rules.groups.{Rules.options()[card.name].group}", lang)
    name, line = (words(*card, under=rules).text(lang) for words in (setting_name, setting_line))
    return Panel([Heading(name), Text(line), Text(group, "quiet")], "card")


def _page(deck: Deck, context: Context) -> View:
    lang = context.lang
    cards, rules = deck.cards(lang), for_audience(deck.group.rules, lang)
    card, left = cards.get(deck.up), len(cards.keys() - set(deck.drawn))
    this_round = card.applied_to(rules) if card else rules
    standing = interplay(rules)
    rulings = [meeting.ruling.text(lang) for meeting in interplay(this_round) if meeting not in standing]
    earlier = [
        setting_name(*cards[key], under=rules).text(lang) for key in deck.drawn if key in cards and key != deck.up
    ]
    form = RuleForm(deck.group, context)
    brief = rules_in_brief(rules, lang, deck.group.rule_names)
    status = [
        deck.news,
        say("draw.holds", lang, rule=setting_name(*card, under=rules)) if card else "",
        say("draw.left" if left else "draw.through" if cards else "draw.nothing_left", lang, count=left),
    ]
    play = page_address(context, "play/match", rules=write_code(this_round), drawn=card.key if card else "")
    to_match = Link(say("draw.play" if card else "rule_form.play", lang), play)
    keep = Button(Keep(), say("draw.keep", lang), enabled=bool(card))
    turn_up = Button(Draw(), say("draw.again" if card else "draw.turn_up", lang), primary=True, enabled=bool(cards))
    blocks = [
        _face(card, rules, lang),
        Status(),
        Buttons([turn_up]),
        Buttons([keep, Button(Restart(), say("draw.shuffle", lang), enabled=bool(deck.drawn))], small=True),
        Panel([Text("", lead=say("draw.meets", lang)), Lines(rulings)]) if rulings else None,
        Field("switch", "party", say("draw.party", lang), deck.party, about=say("draw.about", lang), sends=Change),
        Fold("rules", say("draw.standing", lang, rules=brief), [*form.start(), *form.house_rules()]),
        Fold("earlier", say("draw.earlier", lang), [Lines(earlier)]) if earlier else None,
        Text(say("draw.needs_titles", lang), "quiet") if card and card.needs_titles else to_match,
    ]
    return View(blocks, " ".join(filter(None, status)))
