"""`{rule-effect} NAME`, or `NAME=VALUE`: what a house rule of Presidenten does, worded from the stored figures."""

from urllib.parse import urlencode

from kaarttafel.analysis.president import changes, figures, wording
from kaarttafel.analysis.president.estimates import Outcome
from kaarttafel.analysis.president.measures import label
from kaarttafel.president import Rules
from kaarttafel.words import Sentence, known, say

MEASURES = ("president_stays", "moves_per_round")
COLUMNS = ("bots", "before", "after", "difference", "interval")


def markdown(argument: str, lang: str) -> str:
    option = Rules.find_option(argument.partition("=")[0])
    if option.group == "party":
        return f"*{_own_or(option.name, 'party').text(lang)}*"
    weak, strong = (figures.rule_effect(argument, bots) for bots in ("lowest", "careful"))
    without, with_rule = figures.sides(argument)
    subject = _own_or(option.name, "subject", jokers=with_rule.jokers)
    blocks = [
        f"::::{{admonition}} {say('course.title', lang, table=wording.rules_words(without))}\n:class: measured",
        *(_finding(weak, strong, name, subject, lang) for name in MEASURES),
        f":::{{dropdown}} {say('course.details', lang)}",
        *(_table((strong, weak), name, lang) for name in MEASURES),
        say("course.caveat", lang),
        " ".join(wording.sample_words(outcome).text(lang) for outcome in (strong, weak)),
        ":::",
        f"```{{dashboard}} debate?{urlencode(changes.debate_query(without, with_rule))}\n"
        f"{say('course.debate', lang)}\n```",
        "::::",
    ]
    return "\n\n".join(blocks)


def _own_or(rule: str, part: str, **values: object) -> Sentence:
    own = f"course.{part}.{rule}"
    return Sentence(own if known(own) else f"course.{part}.usual", **values)


def _finding(weak: Outcome, strong: Outcome, name: str, subject: Sentence, lang: str) -> str:
    """What the strong bot shows, and the weak bot's own figures wherever it does not show the same."""
    told = [wording.verdict_words(strong, name, subject)]
    if weak.verdict(name) != strong.verdict(name):
        told.append(wording.agreement_words(weak, strong, name))
        told.append(Sentence("course.weak", verdict=wording.verdict_words(weak, name, subject)))
    elif strong.difference(name).low != strong.difference(name).high:
        told.append(wording.agreement_words(weak, strong, name))
    return " ".join(sentence.text(lang) for sentence in told)


def _table(outcomes: tuple[Outcome, ...], name: str, lang: str) -> str:
    rows = [[say(f"course.columns.{column}", lang) for column in COLUMNS], ["---"] * len(COLUMNS)]
    rows += [[one.experiment.bots, *wording.difference_cells(name, one.difference(name), lang)] for one in outcomes]
    return f"**{label(name).text(lang)}**\n\n" + "\n".join(f"| {' | '.join(row)} |" for row in rows)
