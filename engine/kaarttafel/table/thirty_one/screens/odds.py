"""`Table("odds")`: the odds of one hand of 31, without charts. The book shows the report `hand` instead.

The setup, and a link's query, may preset `hand`, `dealer`, `dealer_stands`, `gone`, and the options that change the
odds. The setup may also hold those options under `rules`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any
from urllib.parse import urlencode

from kaarttafel.cards import card_symbol
from kaarttafel.cards.reading import MAX_TEXT
from kaarttafel.core import wire
from kaarttafel.table import blocks
from kaarttafel.table.actions import Action, Change, Show
from kaarttafel.table.blocks import Block, Field, Hand, Text
from kaarttafel.table.option_field import option_field
from kaarttafel.table.screen import Screen
from kaarttafel.table.thirty_one import hand_odds
from kaarttafel.table.thirty_one.best_play import OnRequest, Wait
from kaarttafel.thirty_one import Odds, Rules, odds
from kaarttafel.thirty_one.exact_odds import verdict
from kaarttafel.thirty_one.exact_odds.chances import ODDS_OPTIONS
from kaarttafel.thirty_one.exact_odds.dealer import STANDS_ON, Unsolved, read_dealer
from kaarttafel.thirty_one.hands import HIDDEN, KINDS
from kaarttafel.thirty_one.situation import Impossible, read
from kaarttafel.words import BadInput, brief_percent, say

PAGE = "play/odds.html"
Typed = Annotated[str, wire.AtMost(MAX_TEXT)]


class Remedy(Action):
    """Make the one change that makes an impossible situation possible."""

    settings: dict[str, str]


@dataclass(frozen=True)
class Form:
    """Every field as it was typed, so that a slip stays in view beside its explanation."""

    hand: Typed = "10 10 7"
    dealer: Typed = "? 10 10"
    gone: Typed = ""
    dealer_stands: Typed = str(STANDS_ON)
    decks: Typed = "1"
    twos: Typed = Rules.twos
    aces: Typed = Rules.aces
    fourteen: Typed = Rules.fourteen

    def changed(self, given: Mapping[str, object]) -> "Form":
        return wire.read(vars(self) | {name: str(value) for name, value in given.items() if value is not None}, Form)


USUAL = vars(Form())


@dataclass(frozen=True)
class Setup:
    rules: Rules = field(default_factory=Rules)
    hand: str | None = None
    dealer: str | None = None
    gone: str | None = None
    dealer_stands: Any = None
    decks: Any = None
    twos: str | None = None
    aces: str | None = None
    fourteen: str | None = None


class OddsOfAHand(Screen[Form, Setup]):
    actions = (Change, Remedy, Wait)

    def start(self) -> Form:
        form = Form().changed(self.setup.rules.settings() | {"decks": self.setup.rules.deck_count})
        for preset in (vars(self.setup), self.context.query):
            # A hand of one's own does not meet the dealer of the example.
            form = form.changed({} if preset.get("hand") is None else {"dealer": ""}).changed(preset)
        cards = {name: _as_on_cards(getattr(form, name), self.context.lang) for name in ("hand", "dealer", "gone")}
        return form.changed(cards)

    def apply(self, state: Form, action: Action) -> Form:
        if isinstance(action, Show):
            return self.start() if USUAL.keys() & self.context.query.keys() else state
        if isinstance(action, Wait):
            return state
        return state.changed(action.fields | (action.settings if isinstance(action, Remedy) else {}))

    def view(self, state: Form, seat: int | None) -> blocks.View:
        lang, typed = self.context.lang, vars(state)
        shown = [*_controls(state, lang), blocks.Status()]
        solutions = OnRequest(self.context.host)
        try:
            rules = Rules.read({name: typed[name] for name in ODDS_OPTIONS})
            stands_on = read_dealer(state.dealer_stands)
            found = odds(
                state.hand, state.dealer, rules=rules, dealer_stands=stands_on, gone=state.gone, solutions=solutions
            )
        except Unsolved:
            return blocks.View(shown, solutions.excuse.text(lang), tone="hint", auto=solutions.wait(), keep_input=True)
        except BadInput as refusal:
            if isinstance(refusal, Impossible) and refusal.remedy:
                remedy = Remedy({refusal.remedy[0]: str(refusal.remedy[1])})
                shown.append(blocks.Buttons([blocks.Button(remedy, say("odds.screen.remedy", lang))]))
            return blocks.View(shown, refusal.text(lang), tone="bad" if state.hand.strip() else "hint")
        query = urlencode({key: text for key, text in typed.items() if key in ("hand", "dealer") or text != USUAL[key]})
        link = blocks.Link(say("odds.screen.link", lang), f"{lang}/{PAGE}?{query}", copy=say("table.copy", lang))
        return blocks.View([*shown, *_results(found, lang), link], verdict.headline(found, lang), tone="goal")


SCREEN = OddsOfAHand


def _as_on_cards(text: str, lang: str) -> str:
    try:
        return " ".join(card if card == HIDDEN else card_symbol(card).text(lang) for card in read(text, hidden=True))
    except BadInput:
        return text


def _controls(form: Form, lang: str) -> list[Block]:
    def cards(name: str, *extra: str) -> Field:
        label, about = say(f"odds.screen.{name}", lang), say(f"odds.screen.{name}_about", lang)
        deck = blocks.cards([*KINDS, "J", "Q", "K", *extra], lang)
        return Field("cards", name, label, getattr(form, name), about=about, deck=deck, sends=Change)

    more = [option_field(Rules.options()[name], getattr(form, name), lang, sends=Change) for name in ODDS_OPTIONS]
    more = [replace(each, choices={k: v for k, v in each.choices.items() if k != "auto"}) for each in more]
    changed = any(getattr(form, name) != USUAL[name] for name in ("gone", *ODDS_OPTIONS))
    label = say("odds.screen.dealer_stands", lang)
    dealers = {str(dealer): words.text(lang) for dealer, words in hand_odds.DEALERS.items()}
    return [
        blocks.Panel([cards("hand"), cards("dealer", HIDDEN)], "columns"),
        Field("choice", "dealer_stands", label, form.dealer_stands, choices=dealers, sends=Change),
        blocks.Fold("more", say("odds.screen.more", lang), [cards("gone"), *more], open=changed),
    ]


def _results(found: Odds, lang: str) -> list[Block]:
    if not verdict.is_open(found):
        return []
    shown = [hand_odds.tiles(found, lang), *hand_odds.unseen_cards(found, lang)]
    if found.hidden:
        hidden = [blocks.card(kind, lang, note=brief_percent(chance, lang)) for kind, chance in found.hidden.items()]
        shown.append(Hand(say("odds.screen.hidden", lang), hidden))
    return [*shown, Text(verdict.assumption(found, lang), "quiet")]
