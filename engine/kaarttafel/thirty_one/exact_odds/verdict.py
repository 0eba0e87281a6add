"""The odds of a situation in words, for the command, the table and the dashboard alike."""

from kaarttafel.cards import rank_symbol
from kaarttafel.thirty_one.exact_odds.chances import Odds
from kaarttafel.words import number, percent, say

DIGITS = 3


def score_text(name: str, lang: str) -> str:
    """A score's name as a reader sees it."""
    return say("thirty_one_rules.bust", lang) if name == "bust" else name


def kind_text(kind: str, lang: str) -> str:
    return rank_symbol(kind).text(lang)


def chips_text(value: float, lang: str) -> str:
    """An expected value per chip bet."""
    return number(value, lang, DIGITS, signed=True)


def is_open(found: Odds) -> bool:
    """Whether the player still has a choice."""
    return not found.settled and found.score not in ("bust", "31")


def headline(found: Odds, lang: str) -> str:
    """The advice and its margin, or without a dealer the risk of a bust. Notes on ambiguous input come first."""
    return " ".join([*(said.text(lang) for said in found.read_as), _advice(found, lang)])


def _advice(found: Odds, lang: str) -> str:
    if not is_open(found):
        return say(f"odds.settled.{found.settled or found.score}", lang)
    if found.stand is None or found.draw is None:
        risk = found.next_card["bust"]
        return say("odds.risk" if risk else "odds.no_risk", lang, score=found.score, chance=percent(risk, lang))
    gap = abs(found.stand - found.draw)
    if round(gap, DIGITS) == 0:
        return say(f"odds.close.{found.advice}", lang, score=found.score)
    return say(f"odds.advice.{found.advice}", lang, score=found.score, gap=number(gap, lang, DIGITS))


def choices(found: Odds, lang: str) -> list[tuple[str, str, str]]:
    """Standing and drawing, each with its value and its chance of winning; none if there is nothing to decide."""
    if found.stand is None or found.draw is None or found.settled:
        return []
    values = {"stand": found.stand, "draw": found.draw}
    return [
        (say(f"odds.{move}", lang), chips_text(ev, lang), percent(winning(ev), lang)) for move, ev in values.items()
    ]


def winning(value: float) -> float:
    """The chance of winning that an expected value stands for: every bet wins or loses one to one."""
    return (1 + value) / 2


def next_card_text(found: Odds, lang: str) -> str:
    chances = {
        name: percent(found.next_card[key], lang) for name, key in (("bust", "bust"), ("best", "31"), ("second", "14"))
    }
    return say("odds.next_card", lang, **chances)


def assumption(found: Odds, lang: str) -> str:
    """The sentence that says which dealer the values assume."""
    return say("odds.against", lang, dealer=found.against) if found.against else say("odds.no_dealer", lang)
