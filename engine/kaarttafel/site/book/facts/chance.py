"""The worksheet on 31. Each answer is worked out the way a pupil would, and must equal what the engine gives."""

import json
import math

from kaarttafel.analysis import thirty_one
from kaarttafel.analysis.thirty_one.unseen import cards_left
from kaarttafel.cards import card_symbol
from kaarttafel.cards.notation import DECK
from kaarttafel.site.book.facts.checks import require
from kaarttafel.site.book.facts.odds import LONG_EVENING, chance_of_losing
from kaarttafel.site.book.facts.tables import table
from kaarttafel.table.exercises import Exercise
from kaarttafel.thirty_one import odds
from kaarttafel.widgets.chapters.deck import deck_picture
from kaarttafel.words import number, say

Facts = dict[str, object]
HAND, DEALER = "KS 9H 9C", "? TD 8S"
CHASING, FOURTEEN = "KS QH 9C", "TD 4C"
HIGH_BET = 5


def facts(lang: str) -> Facts:
    cards = {"hand": HAND, "dealer": DEALER[2:], "chasing": CHASING, "fourteen": FOURTEEN}
    named: Facts = {name: " ".join(card_symbol(one).text(lang) for one in text.split()) for name, text in cards.items()}
    named["deck"] = deck_picture(DECK, (), say("chapters.whole_deck", lang), lang)
    named["vote"] = json.dumps(_vote(lang).record())
    return named | _next_card(lang) | _hidden_card(lang) | _tree(lang) | _betting(lang)


def _vote(lang: str) -> Exercise:
    """The worksheet's hand, for a live class. Which card is hidden makes no difference to the better move."""
    position = {"format": 1, "game": "thirty-one", "hands": [HAND, DEALER.replace("?", "9D")], "dealer": 1}
    return Exercise.read(position | {"question": say("classroom.stand_or_draw", lang), "win": {"best_move": True}})


def _same(by_hand: float, by_engine: float | None) -> None:
    require(by_engine is not None and math.isclose(by_hand, by_engine), "the worked answer is the engine's answer")


def _fraction(above: int, below: int, lang: str) -> str:
    return f"{above}/{below} ≈ {number(above / below, lang, 3)}"


def _chips(value: float | None, lang: str, digits: int = 3) -> str:
    return number(value or 0, lang, digits, signed=True)


def _next_card(lang: str) -> Facts:
    left, found = cards_left(HAND), odds(HAND)
    bust, best = (int((left["score"] == score).sum()) for score in ("bust", "31"))
    _same(bust / len(left), found.next_card["bust"])
    require(found.score == "28" and found.busting == tuple("456789T"), "on 28 only an ace, 2 or 3 fits")
    return {"unseen": len(left), "bust": _fraction(bust, len(left), lang), "best": _fraction(best, len(left), lang)}


def _hidden_card(lang: str) -> Facts:
    left, found = cards_left(HAND, DEALER), odds(HAND, DEALER)
    require(list(found.dealer_scores) == ["26", "27", "28", "29"] and set(found.hidden) == set("89TA"), "8, 9, 10 or A")
    marked = set(left.query("can_be_hidden")["card"])
    counts, possible, unseen = found.unseen, len(marked), len(left)
    wins, aces = counts["8"] + counts["9"], counts["A"]
    _same((2 * wins - possible) / possible, found.stand)
    ace_next = (aces * (aces - 1) + (possible - aces) * aces) / (possible * (unseen - 1))
    _same(ace_next, found.next_kinds["A"])
    require(found.advice == "draw" and (found.draw or 0) < 0, "drawing loses too, but less than standing")
    require(ace_next < aces / unseen, "the next card is less likely to be an ace")
    return {f"left_{kind}": counts[kind] for kind in "89A"} | {
        "hidden_deck": deck_picture(
            set(left["card"]), marked, say("chapters.marked_cards", lang, count=possible), lang
        ),
        "possible": possible,
        "wins": wins,
        "losses": possible - wins,
        "win": _fraction(wins, possible, lang),
        "stand": _chips(found.stand, lang),
        "draw": _chips(found.draw, lang),
        "ace_sum": f"{aces}/{possible} × {aces - 1}/{unseen - 1} + {possible - aces}/{possible} × {aces}/{unseen - 1}",
        "ace_next": number(ace_next, lang, 4),
        "ace_naive": f"{aces}/{unseen} ≈ {number(aces / unseen, lang, 4)}",
    }


def _tree(lang: str) -> Facts:
    found = odds(CHASING, FOURTEEN)
    twos, aces, unseen = found.unseen["2"], found.unseen["A"], sum(found.unseen.values())
    win = twos / unseen + aces / unseen * (aces - 1) / (unseen - 1)
    _same(2 * win - 1, found.draw)
    _same(-1, found.stand)
    return {
        "tree_sum": f"{twos}/{unseen} + {aces}/{unseen} × {aces - 1}/{unseen - 1}",
        "tree_win": number(win, lang, 4),
        "tree_loss": number(1 - win, lang, 4),
        "tree_draw": _chips(found.draw, lang),
    }


def _betting(lang: str) -> Facts:
    edge, first = thirty_one.edge(), thirty_one.first_cards().set_index("first_card")
    rest = first.drop(["A", "4"])
    worth = [*first.loc[["A", "4"], "player_ev"], (rest["chance"] * rest["player_ev"]).sum() / rest["chance"].sum()]
    ace, four, other = (round(value, 3) for value in worth)
    flat, varied = ((bet * (ace + four) + 11 * other) / 13 for bet in (1, HIGH_BET))
    require(other < 0 < flat < varied and round(flat, 3) == round(edge.player_ev, 3), "bet high on an ace or a 4")
    names = [say("cards.one.A", lang), say("cards.one.4", lang), say("chapters.other_cards", lang)]
    return {
        "first_cards": table(
            ["first_card", "worth"], zip(names, (_chips(one, lang) for one in worth), strict=True), lang
        ),
        "against": edge.against.text(lang),
        "ace": number(ace, lang, 3),
        "four": number(four, lang, 3),
        "other": number(-other, lang, 3),
        "flat": _chips(flat, lang),
        "high_bet": HIGH_BET,
        "varied": _chips(varied, lang),
        "hands": LONG_EVENING,
        "most_wins_behind": (LONG_EVENING - 1) // 2,
        "win_chance": number((1 + edge.player_ev) / 2, lang, 4),
        "behind": number(chance_of_losing(edge.player_ev, LONG_EVENING), lang, 2),
    }
