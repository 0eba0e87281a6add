"""Simulated evenings in words that anyone can read."""

import math
from collections.abc import Sequence

from kaarttafel.analysis.thirty_one.evening.results import SHARES
from kaarttafel.analysis.thirty_one.evening.side import LAST_CARDS, Player, Side
from kaarttafel.analysis.thirty_one.evening.studies import Study
from kaarttafel.analysis.thirty_one.with_bets import limits_words
from kaarttafel.core.intervals import Difference, Estimate
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.exact_odds.dealer import describe
from kaarttafel.words import Amount, Sentence, Series, number, say

UNKNOWN = "–"
_UNSIGNED = ("reign", "swing", *SHARES)
# The other measures that a sentence names are in chips per 100 hands.
_UNITS = {"reign": "hands", "first_dealer": "per_evening"} | dict.fromkeys(SHARES, "points")
_ALWAYS_NAMED = ("players", "min_bet", "max_bet", "shuffle", "chips")


def _family(measure: str) -> str:
    return measure.partition(".")[0]


def scale(measure: str) -> int:
    return 100 if _family(measure) in SHARES else 1


def label(measure: str, lang: str) -> str:
    """A measure by seat is that of the reader, who has seat 0."""
    return say(f"evening.measures.{_family(measure)}.label", lang)


def figure(measure: str, value: float | None, lang: str, *, is_change: bool = False) -> str:
    """A change of a share is in percentage points."""
    if value is None:
        return UNKNOWN
    text = number(value * scale(measure), lang, 1, signed=is_change or _family(measure) not in _UNSIGNED)
    return text + "%" * (_family(measure) in SHARES and not is_change)


def interval(measure: str, found: Estimate | Difference, lang: str) -> str:
    if found.low is None:
        return UNKNOWN
    low, high = (figure(measure, end, lang, is_change=isinstance(found, Difference)) for end in (found.low, found.high))
    return say("simulation.interval", lang, low=low, high=high)


def estimate_cells(measure: str, found: Estimate, lang: str) -> list[str]:
    return [figure(measure, found.value, lang), interval(measure, found, lang)]


def _with_unit(measure: str, text: str, lang: str) -> str:
    return say(f"evening.units.{_UNITS.get(_family(measure), 'per_hundred')}", lang, figure=text)


def bound(measure: str, found: Difference, lang: str) -> str:
    """The largest difference that the interval leaves room for, with its unit."""
    most = max(-(found.low or 0), found.high or 0) * scale(measure)
    return _with_unit(measure, number(math.ceil(10 * most) / 10, lang, 1), lang)


def change(measure: str, found: Difference, lang: str, rules: Sentence | None = None) -> str:
    """What the other `rules` do to a measure. Without them, it is a further sentence about the same rules."""
    a, b = (figure(measure, value, lang) for value in (found.a, found.b))
    outcome = "changed" if found.verdict() in ("higher", "lower") and a != b else "unclear"
    b = b if _family(measure) in SHARES else _with_unit(measure, b, lang)
    about, key = Sentence(f"evening.measures.{_family(measure)}.about"), "first" if rules else "further"
    return say(f"evening.{outcome}.{key}", lang, rules=rules, about=about, a=a, b=b, bound=bound(measure, found, lang))


def table(rules: Rules) -> Sentence:
    """The players, the bets and the shuffle, and any other setting that is not the usual one."""
    words = Sentence(
        "evening.table",
        players=rules.players,
        limits=limits_words(rules.min_bet, rules.max_bet),
        shuffle=Sentence(f"evening.shuffled.{rules.shuffle}"),
        count=rules.chips,
        chips=Amount(rules.chips),
    )
    others = [rules.in_words(name) for name in rules.settings() if name not in _ALWAYS_NAMED]
    return Sentence("evening.table_with", table=words, others=Series(others)) if others else words


def _bot(player: Player) -> Sentence:
    if player.own:
        return Series([player.name])
    how = Sentence(f"evening.bots.{player.bot}", total=player.stands_on, count=LAST_CARDS)
    if player.betting == "best":
        return how
    betting = Sentence(f"evening.betting.{player.betting}")
    return Sentence("evening.bots.with_rule", how=how, betting=betting, dealer=describe(player.dealer_stands, "first"))


def lineup(side: Side) -> Sentence:
    first, *others = side.players
    if len(set(side.players)) == 1:
        return Sentence("evening.lineup.all", bot=_bot(first))
    if len(set(others)) == 1:
        return Sentence("evening.lineup.one", first=_bot(first), others=_bot(others[0]))
    seats = [Sentence("evening.lineup.seat", seat=seat, bot=_bot(one)) for seat, one in enumerate(side.players)]
    return Series(seats, "space")


def _terms(side: Side) -> list[Sentence]:
    """What the words of `lineup` mean, for those that it uses."""
    used = {"good_card": any(one.betting == "good_card" for one in side.players), "best": side.solved_for}
    return [Sentence(f"evening.terms.{term}") for term, is_used in used.items() if is_used]


def _sample(side: Side, evenings: int) -> Sentence:
    return Sentence("evening.sample_size", evenings=Amount(evenings), hands=side.hands, seed=side.seed)


def among_best(study: Study) -> Sentence:
    """The basis of studies that differ in the bot of seat 0."""
    return Sentence("evening.among_best", table=table(study.side.rules), sample=_sample(study.side, study.evenings))


def basis(sides: Sequence[Side], evenings: int, lang: str) -> str:
    """The rules, bots, sample size and seed, which belong under every figure."""
    tables = [table(side.rules) for side in sides]
    rules = say("evening.tables", lang, a=tables[0], b=tables[1]) if sides[1:] else f"{tables[0].text(lang)}."
    told = [lineup(sides[0]), *_terms(sides[0]), _sample(sides[0], evenings)]
    return f"{rules} {Series(told, 'space').text(lang)}"
