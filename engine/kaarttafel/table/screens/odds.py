"""The odds of one hand of 31: pick or type the cards, and see what to do.

The setup, and a link's query, may preset `hand`, `dealer`, `dealer_stands`, `gone`, and the options that change the
odds. The setup may also hold those options under `rules`.
"""

from urllib.parse import urlencode

from kaarttafel import documents
from kaarttafel.cards import card_symbol
from kaarttafel.cards.reading import MAX_TEXT
from kaarttafel.table import view
from kaarttafel.table.presenter import Context
from kaarttafel.table.view import Json
from kaarttafel.thirty_one import Odds, Rules, odds, verdict
from kaarttafel.thirty_one.chances import ODDS_OPTIONS
from kaarttafel.thirty_one.dealer import STANDS_ON, STOPPING_POINTS, read_stopping_point
from kaarttafel.thirty_one.hands import HIDDEN, KINDS
from kaarttafel.thirty_one.situation import Impossible, read
from kaarttafel.words import BadInput, percent, quoted, say

PAGE = "play/odds.html"
CARD_FIELDS = ("hand", "dealer", "gone")
USUAL = {"hand": "10 10 7", "dealer": "? 10 10", "gone": "", "dealer_stands": str(STANDS_ON)} | {
    name: str(getattr(Rules(decks=1), name)) for name in ODDS_OPTIONS
}


def start(context: Context) -> Json:
    rules = Rules.read(documents.field(context.setup, "rules", dict, {}))
    typed = USUAL | {name: str(getattr(rules, name)) for name in ODDS_OPTIONS} | {"decks": str(rules.deck_count)}
    for preset in (context.setup, context.query):
        given = {name: str(preset[name]) for name in USUAL if name in preset}
        # A hand of one's own does not meet the dealer of the example.
        typed |= ({"dealer": ""} if "hand" in given else {}) | given
    return {
        "format": documents.FORMAT,
        **typed,
        **{name: _as_on_cards(typed[name], context.lang) for name in CARD_FIELDS},
    }


def act(state: Json, action: Json, context: Context) -> tuple[Json, Json]:
    documents.whole_field(state, "format", range(documents.FORMAT, documents.FORMAT + 1))
    if action["type"] not in ("show", "change", "remedy"):
        raise BadInput("table.unknown_action", typed=quoted(action["type"]))
    fields = state | documents.field(action, "fields", dict, {}) | documents.field(action, "settings", dict, {})
    typed = {name: documents.field(fields, name, str) for name in USUAL}
    if max(map(len, typed.values())) > MAX_TEXT:
        raise BadInput("cards.too_long", limit=MAX_TEXT)
    return {"format": documents.FORMAT, **typed}, _view(typed, context.lang)


def stopping_points(lang: str) -> dict[str, str]:
    """The dealers to choose from."""
    return {"person": say("odds.screen.person", lang)} | {str(total): str(total) for total in reversed(STOPPING_POINTS)}


def unseen_cards(found: Odds, lang: str) -> list[Json]:
    """The cards that are left, as those that bust the hand and those that do not."""
    blocks, unseen = [], sum(found.unseen.values())
    safe = [kind for kind in KINDS if found.unseen[kind] and kind not in found.busting]
    for name, kinds in (("busting", found.busting), ("safe", safe)):
        shown = [view.card(kind, lang, note=f"{found.unseen[kind]}×") for kind in kinds]
        label = say(f"odds.screen.{name}", lang, count=sum(found.unseen[kind] for kind in kinds), unseen=unseen)
        blocks += [view.hand(label, shown)] if shown else []
    notes = ["odds.screen.tens_note", *(["odds.screen.not_random"] if found.hidden else [])]
    return [*blocks, view.text(" ".join(say(note, lang) for note in notes), "quiet")]


def _as_on_cards(text: str, lang: str) -> str:
    try:
        return " ".join(card if card == HIDDEN else card_symbol(card).text(lang) for card in read(text, hidden=True))
    except BadInput:
        return text


def _view(typed: dict[str, str], lang: str) -> Json:
    try:
        rules = Rules.read({name: typed[name] for name in ODDS_OPTIONS})
        stands_on = read_stopping_point(typed["dealer_stands"])
        found = odds(typed["hand"], typed["dealer"], rules=rules, dealer_stands=stands_on, gone=typed["gone"])
    except BadInput as refusal:
        blocks = [*_controls(typed, lang), view.status_line()]
        if isinstance(refusal, Impossible) and refusal.remedy:
            settings = {"settings": {refusal.remedy[0]: str(refusal.remedy[1])}}
            blocks.append(view.buttons(view.button("remedy", say("odds.screen.remedy", lang), args=settings)))
        return view.view(blocks, refusal.text(lang), tone="bad" if typed["hand"].strip() else "hint")
    query = urlencode({name: text for name, text in typed.items() if name in ("hand", "dealer") or text != USUAL[name]})
    link = view.link(say("odds.screen.link", lang), f"{lang}/{PAGE}?{query}", copy=say("table.copy", lang))
    blocks = [*_controls(typed, lang), view.status_line(), *_results(found, lang), link]
    return view.view(blocks, verdict.headline(found, lang), tone="goal")


def _controls(typed: dict[str, str], lang: str) -> list[Json]:
    def cards(name: str, *extra: str) -> Json:
        label, about = say(f"odds.screen.{name}", lang), say(f"odds.screen.{name}_about", lang)
        deck = view.cards([*KINDS, "J", "Q", "K", *extra], lang)
        return view.field("cards", name, label, typed[name], about=about, deck=deck, sends="change")

    def choice(name: str, label: str, choices: dict[str, str], about: str = "") -> Json:
        return view.field("choice", name, label, typed[name], about=about, choices=choices, sends="change")

    options = [Rules.options()[name] for name in ODDS_OPTIONS]
    more = [
        choice(
            found.name, found.title.text(lang), {str(value): found.label(value).text(lang) for value in found.values}
        )
        for found in options
    ]
    changed = any(typed[name] != USUAL[name] for name in ("gone", *ODDS_OPTIONS))
    return [
        view.panel([cards("hand"), cards("dealer", HIDDEN)], "columns"),
        choice("dealer_stands", say("odds.screen.dealer_stands", lang), stopping_points(lang)),
        view.fold("more", say("odds.screen.more", lang), [cards("gone"), *more], opened=changed),
    ]


def _results(found: Odds, lang: str) -> list[Json]:
    if not verdict.is_open(found):
        return []
    blocks = []
    if choices := verdict.choices(found, lang):
        head = [say(f"odds.{column}", lang) for column in ("choice", "value", "wins")]
        blocks.append(view.grid(say("odds.screen.choices", lang), head, choices))
    blocks += [view.text(verdict.next_card_text(found, lang)), *unseen_cards(found, lang)]
    if found.hidden:
        shown = [view.card(kind, lang, note=percent(chance, lang, 0)) for kind, chance in found.hidden.items()]
        blocks.append(view.hand(say("odds.screen.hidden", lang), shown))
    return [*blocks, view.text(verdict.assumption(found, lang), "quiet")]
