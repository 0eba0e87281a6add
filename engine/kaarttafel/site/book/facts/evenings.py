"""Whole evenings of 31: what memory is worth, and the fair rules on the advice card."""

from kaarttafel.analysis.thirty_one.evening import studies, wording
from kaarttafel.analysis.thirty_one.evening.side import LAST_CARDS
from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.core.intervals import Estimate
from kaarttafel.core.steps import finish
from kaarttafel.site.book.facts.checks import require
from kaarttafel.site.book.facts.tables import table
from kaarttafel.words import number, say

# For each fair rule: what it evens out, and the studies without it and with it.
FAIR_RULES = {
    "equal_bets": ("player", "nothing", "equal_bets"),
    "shuffle": ("seat.0", "every_card", "shuffled"),
    "two_hands": ("first_dealer", "nothing", "two_hands"),
}


def _sign(found: Estimate) -> int:
    return ((found.low or 0) > 0) - ((found.high or 0) < 0)


def facts(lang: str) -> dict[str, object]:
    found = {name: finish(studies.measured(study, LocalWorkers())) for name, study in studies.OF_THE_BOOK.items()}

    def chips(study: str, measure: str, digits: int = 0) -> str:
        return number(abs(found[study][measure].value or 0), lang, digits)

    def with_interval(study: str, measure: str) -> str:
        one = found[study][measure]
        reach = number((one.high or 0) - (one.value or 0), lang, 1)
        return f"{wording.figure(measure, one.value, lang)} ±&nbsp;{reach}"

    rows = []
    for rule, (measure, without, with_it) in FAIR_RULES.items():
        require(_sign(found[without][measure]) != 0 == _sign(found[with_it][measure]), "each fair rule evens it out")
        rows.append(
            (say(f"advice31.fair.{rule}", lang), with_interval(without, measure), with_interval(with_it, measure))
        )
    yours = {memory: found[memory]["seat.0"] for memory in studies.MEMORIES}
    require(_sign(yours["nothing"]) == 0, "without memory, the edge evens out as the deal goes round")
    require(
        _sign(yours["last_cards"]) == 0 < _sign(yours["aces"]), "the aces are worth remembering, the last cards not"
    )
    require(100 < (yours["every_card"].value or 0) < 200, "a perfect memory wins more than a chip a hand")
    require(_sign(found["nothing"]["player"]) > 0, "at a full table too, free bets put the players ahead")
    usual = studies.OF_THE_BOOK["nothing"]
    return {
        "players": usual.side.rules.players,
        "player": chips("nothing", "player"),
        "dealer": chips("nothing", "dealer"),
        "every_card": chips("every_card", "seat.0"),
        "aces": chips("aces", "seat.0"),
        "last_cards": LAST_CARDS,
        "fair_rules": table([say(f"advice31.heads.{head}", lang) for head in ("agree", "without", "with")], rows, lang),
        "basis": wording.among_best(usual).text(lang),
    }
