"""`{house-rules}`: the catalogue, with a card for each house rule that `president/declaration.py` declares.

A rule's hands are the lessons that switch it. `book/house-rules.toml` may add notes. `house-rules.js` does the rest.
"""

import tomllib
from functools import cache
from typing import Any

from kaarttafel.analysis.president import rule_effects
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.core.folders import sources
from kaarttafel.core.options import Option, Value, as_typed
from kaarttafel.president import Rules
from kaarttafel.president.house_rules.idle import why_idle
from kaarttafel.president.rules import GROUPS
from kaarttafel.site import frame
from kaarttafel.site.book.inserts import rule_effect
from kaarttafel.table.lessons import rule_lessons
from kaarttafel.table.president import rule_search
from kaarttafel.table.president.rule_words import UNNAMED_IN_CLASS, setting_name
from kaarttafel.words import Audience, say


def group_titles(lang: str) -> dict[str, str]:
    """The rules of play come first: most readers look for one of those."""
    shown = sorted((group for group in GROUPS if group != "table"), key=lambda group: group != "playing")
    return {group: say(f"president_rules.groups.{group}", lang) for group in shown}


@cache
def markdown(argument: str, lang: str) -> str:
    blocks = []
    for group, title in group_titles(lang).items():
        blocks += [f"(group-{group})=\n{{.rule-group}}\n## {title}", *_notes("groups", group, lang)]
        blocks += [_card(option, lang) for option in Rules.options().values() if option.group == group]
    return "\n\n".join(blocks)


def raw(html: str) -> str:
    return f"```{{raw}} html\n{html}\n```"


@cache
def _all_notes() -> dict[str, Any]:
    return tomllib.loads((sources() / "book/house-rules.toml").read_text(encoding="utf-8"))


def _notes(kind: str, name: str, lang: str) -> list[str]:
    notes = {part: texts[lang] for part, texts in _all_notes()[kind].get(name, {}).items()}
    ruling = f":::{{admonition}} {say('catalogue.ruling', lang)}\n:class: ruling\n{notes.get('ruling')}\n:::"
    return [*[notes.get("more", "")] * ("more" in notes), *[ruling] * ("ruling" in notes)]


def _card(option: Option, lang: str) -> str:
    # One page serves a class too, so it has the mild words.
    lang, name = Audience(lang, ""), option.name
    measured = rule_effects.measured_values(option)
    rule = {
        "name": name,
        "group": option.group,
        "isRank": option.is_rank,
        "words": " ".join(rule_search.words_of(name)),
        "effects": {as_typed(value): _effects(name, value, lang) for value in measured},
    }
    choices = {as_typed(value): option.label(value).text(lang) for value in option.values if value != option.default}
    tools = {"option": option, "choices": choices, "typical": as_typed(option.typical), "rule": frame.script_json(rule)}
    example = say("catalogue.for_instance", lang, rule=setting_name(name, option.typical))
    lessons = rule_lessons(name)
    settings = dict.fromkeys(f"{name}={as_typed(value)}" for value in lessons.values() if value in measured)
    bases = [rule_effect.markdown(setting, lang) for setting in (settings if len(settings) > 1 else [name])]
    blocks = [
        f"(rule-{name.replace('_', '-')})=\n{{.house-rule{' .not-in-class' * (name in UNNAMED_IN_CLASS)}}}\n"
        f"### {option.title.text(lang)}",
        option.rule.text(lang),
        raw(frame.render("rule-tools.html", lang, **tools)),
        raw(f'<details class="more"><summary>{say("catalogue.hand", lang)}</summary>'),
        *(f"```{{lesson}} {lesson}\n```" for lesson in lessons),
        *[f"{{.found-by}}\n{example}"] * option.is_rank,
        *_notes("options", name, lang),
        *[say("catalogue.in_dutch", lang, name=option.title.text(Audience("nl", "")))] * (lang != "nl"),
        raw('<p class="basis card-basis no-print"></p>'),
        *(f":::::{{div}} measured no-search no-print\n{basis}\n:::::" for basis in bases),
        raw("</details>"),
    ]
    return "\n\n".join(blocks)


def _effects(name: str, value: Value, lang: str) -> dict[int, object]:
    """By number of players: what was measured, or why the rule does nothing there."""
    found: dict[int, object] = {}
    for players in rule_effects.TABLES:
        rules = rule_effects.sides(name, value, players)[1]
        table = wording.rules_words(rules).text(lang)
        if why := why_idle(rules, name):
            found[players] = {"note": say("catalogue.idle", lang, count=players, why=why)}
        else:
            outcome = rule_effects.effect(name, value, players)
            changes = [_change(outcome, measure, lang) for measure in rule_effects.MEASURES]
            found[players] = {"note": table, "changes": changes, "sample": wording.sample_words(outcome).text(lang)}
    return found


def _change(outcome: Outcome, measure: str, lang: str) -> list[str]:
    """The verdict, the figures without and with the rule, and the interval of their difference.

    A difference that is settled, but that nobody at a table would notice, counts as `same`.
    """
    verdict = outcome.verdict(measure)
    verdict = verdict if verdict == "unsettled" or outcome.is_noticeable(measure) else "same"
    before, after, _, interval = wording.difference_cells(measure, outcome.difference(measure), lang)
    return [verdict, before, after, interval]
