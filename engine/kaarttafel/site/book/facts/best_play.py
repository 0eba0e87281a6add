"""Best play on both sides in 31: the opening of the chapter on the odds, and the advice that fits on a card."""

import math

from kaarttafel.analysis import thirty_one
from kaarttafel.analysis.thirty_one.best_play.findings import outwards
from kaarttafel.site.book.facts.checks import require
from kaarttafel.site.book.facts.tables import table
from kaarttafel.thirty_one import Rules
from kaarttafel.words import Sentence, Series, number, say


def facts(lang: str) -> dict[str, object]:
    return _edge(lang) | _freedoms(lang) | _variants(lang) | _rules_of_thumb(lang)


def _chips(value: float, lang: str, digits: int = 1, *, signed: bool = False) -> str:
    return number(100 * value, lang, digits, signed=signed)


def _heads(lang: str, *names: str) -> list[str]:
    return [say(f"advice31.heads.{name}", lang) for name in names]


def _edge(lang: str) -> dict[str, object]:
    solved = thirty_one.solve()
    first = solved.by_first_card.set_index("first_card")
    require(-0.0105 < solved.low < solved.high < -0.0095, "with equal bets the dealer wins, but only just")
    usual = Rules()
    bets = solved.betting(usual)
    require(bets.low > 0, "who bets high on an ace or a 4 is ahead")
    require(_chips(bets.low, lang) == _chips(bets.high, lang), "both bounds round to the same figure")
    ratio, (even_low, even_high) = bets.even_ratio or 0, bets.even_limits or (0, 0)
    require(even_low > 0, "some limits make the game even")
    low, high = outwards(solved.low, solved.high, lang, 3)
    bets_low, bets_high = outwards(bets.low, bets.high, lang, 2)
    require((thirty_one.hiding().query("dealer_stands == 26")["player_ev"] > 0).all(), "who stands on 26 is behind")
    require(set(first.index[first["high"] > 0]) == {"A", "4"}, "against best play, every other card loses")
    return {
        "edge": _chips(-solved.player_ev, lang),
        "with_bets": _chips(bets.per_chip_bet, lang),
        "per_100_hands": _chips(bets.per_hand, lang),
        "bets_low": bets_low,
        "bets_high": bets_high,
        "even_ratio": number(ratio, lang, 2),
        "even_min_bet": even_low,
        "even_max_bet": even_high,
        "min_bet": usual.min_bet,
        "max_bet": usual.max_bet,
        "low": low,
        "high": high,
        "ace": _chips(first["low"]["A"], lang, 0),
        "four": _chips(first["low"]["4"], lang, 0),
    }


def _freedoms(lang: str) -> dict[str, object]:
    def worth(least: float, most: float) -> str:
        if least < most / 2:
            return say("advice31.at_most", lang, chips=number(math.ceil(1000 * most) / 10, lang, 1))
        return _chips((least + most) / 2, lang)

    found = thirty_one.freedoms()
    sorting = found.set_index("freedom").loc["sorting"]
    require(sorting["at_most"] < 0.005, "sorting is worth little to a dealer who hides well")
    rows = [
        (say(f"advice31.freedoms.{freedom}", lang), worth(least, most))
        for freedom, least, most in zip(found["freedom"], found["at_least"], found["at_most"], strict=True)
    ]
    return {"freedoms": table(_heads(lang, "freedom", "worth"), rows, lang)}


def _variants(lang: str) -> dict[str, object]:
    found = thirty_one.solved_variants()
    names = [
        Rules().replace(**{name: value}).in_words(name)
        for name, value in zip(found["option"], found["value"], strict=True)
    ]
    rows = [(say("advice31.usual", lang), _chips(found.attrs["player_ev"], lang, signed=True))]
    rows += [
        (name.text(lang), _chips(ev, lang, signed=True)) for name, ev in zip(names, found["player_ev"], strict=True)
    ]
    require(((found["low"] > 0) | (found["high"] < 0)).all(), "under each variant, one side is ahead")
    turned = [f"“{name.text(lang)}”" for name, low in zip(names, found["low"], strict=True) if low > 0]
    ahead = Sentence("advice31.turns", variants=Series(turned, "or")) if turned else Sentence("advice31.stays")
    return {"variants": table(_heads(lang, "rules", "result"), rows, lang), "who_is_ahead": ahead.text(lang)}


def _rules_of_thumb(lang: str) -> dict[str, object]:
    found = thirty_one.rules_of_thumb()
    require(-0.001 < found.query("side == 'dealer'")["player_ev"].iloc[-1] <= 0, "with these a dealer breaks even")
    told: dict[str, object] = {}
    for side in ("dealer", "player"):
        own = found[found["side"] == side]
        require(own["cost"].is_monotonic_decreasing, "each rule helps")
        rows = [
            (say(f"advice31.rules.{rule}", lang), _chips(cost, lang))
            for rule, cost in zip(own["rule"], own["cost"], strict=True)
        ]
        told[f"{side}_rules"] = table(_heads(lang, "rule", "cost"), rows, lang)
        told[f"{side}_result"] = _chips(
            own["player_ev"].iloc[-1] * (1 if side == "player" else -1), lang, 2, signed=True
        )
    return told
