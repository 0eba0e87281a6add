"""`{rule-effect} NAME`, or `NAME=VALUE`: what a house rule of Presidenten does, worded from the stored figures."""

from urllib.parse import urlencode

from kaarttafel.analysis.president import book_figures, changes
from kaarttafel.analysis.president.rule_effects import MEASURES
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.analysis.president.statistics.measures import label
from kaarttafel.president import Rules
from kaarttafel.words import Sentence, known, say


def markdown(argument: str, lang: str) -> str:
    option = Rules.find_option(argument.partition("=")[0])
    if option.group == "party":
        return f"*{_first_known(f'course.party.{option.name}', 'course.party.usual').text(lang)}*"
    weak, strong = (book_figures.rule_effect(argument, bots) for bots in ("lowest", "careful"))
    without, with_rule = book_figures.sides(argument)
    subject = _first_known(f"president_rules.{option.name}.measured", "course.measured", jokers=with_rule.jokers)
    blocks = [
        f":::{{basis}}\n**{say('course.title', lang, table=wording.rules_words(without))}**",
        *(" ".join(words.text(lang) for words in paragraph) for paragraph in _findings(weak, strong, subject)),
        *(_intervals((strong, weak), name, lang) for name in MEASURES),
        " ".join(wording.sample_words(outcome).text(lang) for outcome in (strong, weak)),
        ":::",
        f"```{{dashboard}} debate?{urlencode(changes.debate_query(without, with_rule))}\n"
        f"{say('course.debate', lang)}\n```",
    ]
    return "\n\n".join(blocks)


def _first_known(*keys: str, **values: object) -> Sentence:
    return Sentence(next(filter(known, keys)), **values)


def _is_unused(outcome: Outcome) -> bool:
    return all(found.difference == 0 for found in map(outcome.difference, MEASURES))


def _findings(weak: Outcome, strong: Outcome, subject: Sentence) -> list[list[Sentence]]:
    """Paragraphs on what the strong bot shows, with the weak bot's own figures wherever it shows something else."""
    told = {name: [wording.verdict_words(strong, name, subject)] for name in MEASURES}
    # A bot that never uses a rule neither agrees nor disagrees.
    if _is_unused(weak):
        return [*told.values(), [Sentence("course.unused.both" if _is_unused(strong) else "course.unused.weak")]]
    for name, paragraph in told.items():
        paragraph.append(wording.agreement_words(weak, strong, name))
        if weak.verdict(name) != strong.verdict(name) and (weak.is_noticeable(name) or strong.is_noticeable(name)):
            paragraph.append(Sentence("course.weak", verdict=wording.verdict_words(weak, name, subject)))
    return list(told.values())


def _intervals(outcomes: tuple[Outcome, ...], name: str, lang: str) -> str:
    """A list, since a table's last column would fall off a phone."""
    lines = [f"**{label(name).text(lang)}**"]
    for outcome in outcomes:
        a, b, change, interval = wording.difference_cells(name, outcome.difference(name), lang)
        bots = Sentence(f"bots.{outcome.experiment.bots}.many")
        lines.append(f"- {say('course.change', lang, bots=bots, a=a, b=b, change=change, interval=interval)}")
    return "\n".join(lines)
