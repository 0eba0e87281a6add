"""Estimates in words that anyone can read."""

import math
from collections.abc import Iterable

from kaarttafel.analysis.president import changes
from kaarttafel.analysis.president.simulator.experiment import MIXED
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.analysis.president.statistics.measures import measure
from kaarttafel.core.intervals import Difference, Estimate
from kaarttafel.core.options import ignoring
from kaarttafel.president import Rules
from kaarttafel.president.bots.searcher import PLAYOUTS
from kaarttafel.table.president.rule_words import setting_name, warnings
from kaarttafel.words import Amount, Sentence, Series, brief_digits, known, number, say

UNKNOWN = "–"


def scaled(name: str, value: float | None) -> float | None:
    """A share in hundredths, and anything else as it is."""
    return None if value is None else value * _scale(name)


def _scale(name: str) -> int:
    return 100 if measure(name).is_share else 1


def figure(name: str, value: float | None, lang: str, *, signed: bool = False) -> str:
    """`41.3%`. A signed figure is a difference, so a share is then in percentage points."""
    if value is None:
        return UNKNOWN
    declared = measure(name)
    text = number(value * _scale(name), lang, declared.digits, signed=signed)
    return text + "%" * (declared.is_share and not signed)


def interval(name: str, found: Estimate | Difference, lang: str) -> str:
    if found.low is None:
        return UNKNOWN
    low, high = (figure(name, end, lang, signed=isinstance(found, Difference)) for end in (found.low, found.high))
    return say("simulation.interval", lang, low=low, high=high)


def difference_cells(name: str, found: Difference, lang: str) -> list[str]:
    """Side a, side b, the difference and its interval."""
    sides = [figure(name, value, lang) for value in (found.a, found.b)]
    return [*sides, figure(name, found.difference, lang, signed=True), interval(name, found, lang)]


def settings_words(settings: changes.Settings, under: Rules | None = None) -> Sentence:
    """`Revolution + 2 jokers`. With `and`, names such as `The president falls` would run together as a sentence."""
    parts = [setting_name(name, value, under=under) for name, value in settings.items()]
    if changes.is_no_exchange(settings):
        others = {name: value for name, value in settings.items() if name not in changes.NOBODY_SWAPS}
        parts = [Sentence("simulation.no_exchange"), *([settings_words(others, under)] if others else [])]
    return Series(parts, "plus") if parts else Sentence("simulation.base_game")


def rules_words(rules: Rules) -> Sentence:
    house_rules = settings_words(Rules(players=rules.players).changes_to(rules), rules)
    return Sentence("simulation.table", players=rules.players, rules=house_rules)


def unused_words(sides: Iterable[Rules], lang: str) -> list[str]:
    """A line for each chosen rule that does nothing at its table, and one for the customs that no bot keeps."""
    lines: list[str] = []
    for rules in sides:
        lines += warnings(rules, lang).values()
        if customs := [name for name in rules.settings() if rules.options()[name].group == "party"]:
            lines.append(ignoring(setting_name(name, True) for name in customs).text(lang))
    return list(dict.fromkeys(lines))


def sample_words(outcome: Outcome) -> Sentence:
    """The bots, the sample size and the seed, which belong under every figure."""
    experiment = outcome.experiment
    return size_words(experiment.bots, outcome.matches, experiment.rounds, experiment.seed, experiment.playouts)


def size_words(lineup: str, matches: int, rounds: int, seed: int, playouts: int = PLAYOUTS) -> Sentence:
    named = (Sentence(f"bots.{bot}.kind") if known(f"bots.{bot}.kind") else bot for bot in lineup.split(","))
    bots = Sentence("simulation.mixed") if lineup == MIXED else Series(named)
    if "searcher" in lineup:
        bots = Sentence("simulation.playouts", bots=bots, amount=Amount(playouts))
    return Sentence(
        "simulation.sample",
        bots=bots,
        matches=Sentence("simulation.matches", count=matches, amount=Amount(matches)),
        rounds=Sentence("simulation.rounds", count=rounds, amount=Amount(rounds)),
        seed=seed,
    )


def verdict_words(outcome: Outcome, name: str, subject: Sentence | None = None) -> Sentence:
    """One sentence on what side b does to a headline measure. `subject` opens it, as in "with this rule"."""
    subject = subject or Sentence("simulation.with_this_rule")
    found, verdict, about = outcome.difference(name), outcome.verdict(name), Sentence(f"measures.{name}.about")
    if found.a is None or found.b is None or found.low is None or found.high is None:
        return Sentence("simulation.verdict.too_few", about=about)
    scale, digits = _scale(name), measure(name).digits
    if found.low == found.high == 0:
        return Sentence("simulation.verdict.identical", subject=subject)
    if verdict in ("higher", "lower"):
        # Whole numbers read best, as long as they still show the difference, and the ratio of small figures.
        digits -= abs(found.b - found.a) * scale * 10 ** (digits - 1) >= 2
        digits = max(digits, *(brief_digits(side * scale) for side in (found.a, found.b)))
        a, b = Amount(found.a * scale, digits), Amount(found.b * scale, digits)
        if a.text() != b.text():
            return Sentence(f"measures.{name}.changed", subject=subject, a=a, b=b)
        # A difference that rounding hides is better told by its bound.
        verdict = "same"
    unit = f"measures.{'hundredths' if measure(name).is_share else name}.unit"
    if verdict == "same":
        bound = math.ceil(max(-found.low, found.high) * scale * 10**digits) / 10**digits
        most = Sentence(unit, amount=Amount(bound, digits))
        return Sentence("simulation.verdict.same", subject=subject, about=about, most=most)
    low = Amount(found.low * scale, digits, signed=True)
    high = Sentence(unit, amount=Amount(found.high * scale, digits, signed=True))
    return Sentence("simulation.verdict.unsettled", about=about, low=low, high=high)


def agreement_words(weak: Outcome, strong: Outcome, name: str) -> Sentence:
    """Whether the same experiment with weak and with strong bots gives the same verdict on a measure."""
    verdicts = (weak.verdict(name), strong.verdict(name))
    least, most = sorted(abs(outcome.difference(name).difference or 0) for outcome in (weak, strong))
    margin = min(weak.margin(name), strong.margin(name))
    small = most <= margin
    if "unsettled" in verdicts:
        key = "open"
    elif verdicts[0] == verdicts[1]:
        key = "direction" if most > 2 * least + margin else "agree"
    else:
        key = "small" if small else "differ" if "same" in verdicts else "opposed"
    return Sentence(f"simulation.agreement.{key}")
