"""The chapter on the odds of 31."""

import math

from kaarttafel.analysis import thirty_one
from kaarttafel.analysis.thirty_one.unseen import cards_left
from kaarttafel.site.book.facts.checks import require
from kaarttafel.thirty_one import odds
from kaarttafel.words import brief_percent, number

HAND, DEALER = "KS 9H 8C", "? TD 8S"
LONG_EVENING = 100


def chance_of_losing(gain: float, hands: int) -> float:
    """The chance of being behind after independent hands for one chip each, which is binomial."""
    win = (1 + gain) / 2
    return sum(math.comb(hands, won) * win**won * (1 - win) ** (hands - won) for won in range((hands + 1) // 2))


def facts(lang: str) -> dict[str, object]:
    return _one_hand(lang) | _strategy(lang) | _edge(lang)


def _chips(value: float, lang: str, digits: int = 1) -> str:
    return number(100 * abs(value), lang, digits)


def _one_hand(lang: str) -> dict[str, object]:
    alone, facing, left = odds(HAND), odds(HAND, DEALER), cards_left(HAND, DEALER)
    require(alone.busting == tuple("56789T") and alone.next_card["bust"] > 0.5, "only an ace, 2, 3 or 4 fits")
    require(set(facing.hidden) == set("A89T"), "the hidden card is an ace, an 8, a 9 or a card worth 10")
    require(facing.stand is not None and facing.draw is not None and facing.stand < facing.draw < 0, "draw anyway")
    require(0.4 < left["can_be_hidden"].mean() < 0.6, "standing rules out about half of the deck")
    scores = thirty_one.edge().dealer_scores
    require(max(scores, key=scores.__getitem__) == "bust", "no single score is as likely as going bust")
    return {
        "busting": sum(alone.unseen[kind] for kind in alone.busting),
        "unseen": sum(alone.unseen.values()),
        "bust": brief_percent(alone.next_card["bust"], lang),
        "ten_hidden": brief_percent(facing.hidden["T"], lang),
        "ten_at_random": brief_percent(facing.unseen["T"] / len(left), lang),
        "stand_wins": brief_percent((1 + (facing.stand or 0)) / 2, lang),
        "draw_wins": brief_percent((1 + (facing.draw or 0)) / 2, lang),
        "dealer_bust": brief_percent(scores["bust"], lang),
        "dealer_31": brief_percent(scores["31"], lang),
        "dealer_14": brief_percent(scores["14"], lang),
    }


def _strategy(lang: str) -> dict[str, object]:
    chart = thirty_one.strategy()
    hard = chart.query("not soft and score != '14'")
    usual = hard.query("dealer_shows != '14*'")
    total, draws = usual["score"].astype(int), usual["advice"] == "draw"
    require(draws[total <= 26].all() and not draws[total >= 29].any(), "draw up to 26, and stand from 29")
    require(0 < draws[total == 27].mean() < 1 and draws[total == 28].mean() < 0.5, "27 is the hard one")
    require((hard.query("dealer_shows == '14*' and score != '31'")["advice"] == "draw").all(), "against 14, draw on")
    require(0 < chart.attrs["chart_ev"] < chart.attrs["player_ev"], "the chart keeps an edge")
    return {"chart_edge": _chips(chart.attrs["chart_ev"], lang)}


def _edge(lang: str) -> dict[str, object]:
    points, edge = thirty_one.stopping_points(), thirty_one.edge()
    best = points[points["player_stands"].isna()].set_index("dealer_stands")["player_ev"]
    fixed = points.query("dealer_stands == 26 and player_stands.notna()").set_index("player_stands")["player_ev"]
    require((best > 0).all() and best.idxmin() == 26, "perfect play beats each dealer, and 26 is the toughest")
    require(fixed[26] < 0, "whoever copies the dealer loses")
    first = thirty_one.first_cards().set_index("first_card")["player_ev"]
    require(set(first.nlargest(2).index) == {"A", "4"} and first["4"] > 5 * first.drop(["A", "4"]).max(), "ace and 4")
    require(set(first[first < 0].index) == set("56789"), "5 to 9 lose")
    hiding = thirty_one.hiding().query("dealer_stands == 26").set_index("hides")["player_ev"]
    require(hiding["last"] < hiding["first"] < hiding["none"], "hiding the last card is better for the dealer")
    return {
        "edge": _chips(edge.player_ev, lang),
        "dealer": edge.against.text(lang),
        "lowest_point": best.index.min(),
        "highest_point": best.index.max(),
        "copy_loss": _chips(fixed[26], lang),
        "ace": _chips(first["A"], lang, 0),
        "four": _chips(first["4"], lang, 0),
        "hides_last": _chips(hiding["last"], lang),
        "hides_none": _chips(hiding["none"], lang),
        "hands": LONG_EVENING,
        "behind": brief_percent(chance_of_losing(edge.player_ev, LONG_EVENING), lang),
    }
