"""What a score sheet shows, in words. It never says that players are equal: a sheet cannot show that."""

from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.scorebook import luck
from kaarttafel.analysis.scorebook.scores import COLUMNS, Scores
from kaarttafel.analysis.scorebook.shares import Spell
from kaarttafel.core import intervals
from kaarttafel.core.intervals import Difference
from kaarttafel.president import Rules
from kaarttafel.president.scorebook.standings import count
from kaarttafel.words import number, percent, say

STAYS = "president_stays"
FEWEST_ROUNDS, USUAL_ROUNDS = 5, 30
# With fewer changes of president than this, every shuffled evening looks like the real one.
FEWEST_TAKEOVERS = 2


def luck_words(scores: Scores, lang: str) -> str:
    found = scores.luck
    chance = percent(found.p_value, lang, 0 if found.p_value >= 0.095 else 1)
    if found.p_value < 0.003:
        chance = say("scores.luck.under", lang, share=percent(0.003, lang))

    def words(key: str, more: int = 0) -> str:
        return say(f"scores.luck.{key}", lang, name=found.leader, chance=chance, more=number(more, lang))

    stayed = count(STAYS, scores.changes)
    if found.is_skill:
        return words("skill")
    if scores.rounds < FEWEST_ROUNDS:
        return words("few", USUAL_ROUNDS)
    if stayed.times >= FEWEST_ROUNDS and stayed.out_of - stayed.times < FEWEST_TAKEOVERS:
        return words("stuck", USUAL_ROUNDS)
    if scores.standings[0].ahead <= 0:
        return words("level")
    more = words("more", found.more_rounds) if found.more_rounds else words("many", luck.MOST_MORE_ROUNDS)
    return f"{words('open')} {more}"


def standings_cells(scores: Scores, lang: str) -> list[list[str]]:
    """The head, and a row for each player."""
    rows = [[say(f"scores.columns.{column}", lang) for column in COLUMNS]]
    for line in scores.standings:
        digits = {"mean_place": 2, "points": int(line.points % 1 > 0)}
        rows.append(
            [line.name, *(number(getattr(line, column), lang, digits.get(column, 0)) for column in COLUMNS[1:])]
        )
    return rows


def stays_words(scores: Scores, lang: str) -> str:
    stayed, found = count(STAYS, scores.changes), scores.president_stays
    if not stayed.out_of:
        return say("scores.stays_unknown", lang)
    low, high = (percent(end or 0, lang, 0) for end in (found.low, found.high))
    interval, share = say("simulation.interval", lang, low=low, high=high), percent(found.value or 0, lang, 0)
    return say("scores.stays", lang, times=stayed.times, count=stayed.out_of, share=share, interval=interval)


def rules_words(spell: Spell, lang: str) -> str:
    """The spell's rules in words, without party rules, which do not affect play."""
    usual = Rules(telling=spell.rules.telling)
    changes = usual.changes_to(spell.rules).items()
    settings = {name: value for name, value in changes if Rules.options()[name].group != "party"}
    return wording.settings_words(settings).text(lang)


def rule_effect(before: Spell, after: Spell, measure: str = STAYS) -> Difference:
    return intervals.difference_of_shares(before.estimate(measure), after.estimate(measure))


def rule_words(before: Spell, after: Spell, lang: str) -> str:
    found = rule_effect(before, after)
    fewest = min(spell.count(STAYS).out_of for spell in (before, after))
    if fewest < FEWEST_ROUNDS or found.a is None or found.b is None or found.low is None or found.high is None:
        return say("scores.rule.few", lang)
    low, high = (number(100 * end, lang, signed=True) for end in (found.low, found.high))
    key = "open" if found.verdict() == "unsettled" else "changed"
    return say(f"scores.rule.{key}", lang, a=percent(found.a, lang, 0), b=percent(found.b, lang, 0), low=low, high=high)
