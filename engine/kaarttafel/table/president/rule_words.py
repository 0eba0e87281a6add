"""House rules in words, as they are set at one table."""

from collections.abc import Mapping

from kaarttafel.cards import rank_symbol
from kaarttafel.core.options import Option, Value
from kaarttafel.president import Rules
from kaarttafel.president.house_rules.idle import chosen, idle
from kaarttafel.president.house_rules.rule_deck import NOT_IN_CLASS, RuleChange
from kaarttafel.president.house_rules.versions import VERSIONS
from kaarttafel.president.notation import cards_of
from kaarttafel.president.rulebook import dealing
from kaarttafel.president.scoring import Scoring
from kaarttafel.table.president.titles import Company
from kaarttafel.words import Sentence, Series, is_classroom, known, say

# The second telling cannot be named in a classroom.
UNNAMED_IN_CLASS = ("telling", *NOT_IN_CLASS)
Names = Mapping[str, str]
NO_NAMES: Names = {}


def _option(name: str, under: Rules | None) -> Option:
    """An option, worded for the rules that it is `under`: with 32 cards the ace clears, not the 2."""
    return under.worded(name) if under else Rules.options()[name]


def rule_name(name: str, *, under: Rules | None = None) -> Sentence:
    return _option(name, under).title


def rule_line(name: str, *, under: Rules | None = None) -> Sentence:
    """What an option is about, whatever its value."""
    return _option(name, under).rule


def _with_value(name: str, part: str, value: Value, under: Rules | None) -> Sentence | None:
    """The catalog's `name_with` or `rule_with` for this value, or for the table's wording, or else for `some` value."""
    option = Rules.options()[name]
    variants = (value,) if value == option.default else (value, under and under.wording, "some")
    key = next(filter(known, (f"{option.catalog}.{name}.{part}.{variant}" for variant in variants)), None)
    return Sentence(key, count=value, card=Sentence(f"cards.one.{value}") if option.is_rank else "") if key else None


def setting_name(name: str, value: Value, own: Names = NO_NAMES, *, under: Rules | None = None) -> Sentence:
    """`Revolution`, `Exchange: 1`, `A 10 cuts`, or the group's `own` name. A switch that is off is `Revolution: no`."""
    if (key := RuleChange(name, value).key) in own:
        return Series([own[key]])
    title = rule_name(name, under=under)
    if value is True:
        return title
    plain = Sentence("rule_form.setting", name=title, value=Rules.options()[name].label(value))
    return _with_value(name, "name_with", value, under) or plain


def setting_line(name: str, value: Value, *, under: Rules | None = None) -> Sentence:
    """The rule as it reads with this value."""
    return _with_value(name, "rule_with", value, under) or rule_line(name, under=under)


def for_audience(rules: Rules, lang: str) -> Rules:
    """A classroom plays without the rules that are not shown there."""
    return rules.replace(**dict.fromkeys(NOT_IN_CLASS, False)) if is_classroom(lang) else rules


def warnings(rules: Rules, lang: str) -> dict[str, str]:
    """A sentence for each chosen rule that does nothing at this table."""
    return {
        name: say("rule_form.idle", lang, rule=setting_name(name, getattr(rules, name), under=rules), why=why)
        for name, why in idle(rules).items()
    }


def chosen_names(rules: Rules, lang: str, own: Names = NO_NAMES) -> dict[str, Sentence]:
    """What each house rule of a table is called there."""
    played = chosen(for_audience(rules, lang))
    return {name: setting_name(name, getattr(rules, name), own, under=rules) for name in played}


def rules_in_brief(rules: Rules, lang: str, own: Names = NO_NAMES) -> str:
    """`4 players, base game`, `4 players, Bomb and Revolution`, or `5 players, 7 house rules`."""
    names = list(chosen_names(rules, lang, own).values())
    counted = Sentence("rule_form.many", count=len(names)) if names else Sentence("rule_form.base_game")
    return say("rule_form.brief", lang, players=rules.players, rules=Series(names) if 0 < len(names) <= 3 else counted)


def is_named(name: str, lang: str) -> bool:
    """Whether this audience may hear of an option."""
    return not (is_classroom(lang) and name in UNNAMED_IN_CLASS)


def named_changes(ours: Rules, theirs: Rules, lang: str) -> list[RuleChange]:
    """What turns our rules into theirs, as far as this audience may hear of it."""
    return [RuleChange(name, value) for name, value in ours.changes_to(theirs).items() if is_named(name, lang)]


def change_words(change: RuleChange, under: Rules) -> Sentence:
    """`“Bomb” on`, `“Bomb” off` or `“2 jokers”`."""
    option = Rules.options()[change.name]
    if option.is_switch or (option.is_rank and change.value == option.default):
        return Sentence(
            f"rule_form.{'on' if change.value is True else 'off'}", rule=rule_name(change.name, under=under)
        )
    return Sentence("rule_form.set", rule=setting_name(*change))


def differences(ours: Rules, theirs: Rules, lang: str) -> list[Sentence]:
    """Two rule sets compared in words: `They play with “Bomb”; you do not.`"""
    told = []
    for name, their_value in named_changes(ours, theirs, lang):
        option, our_value = Rules.options()[name], getattr(ours, name)
        if (option.is_switch or option.is_rank) and option.default in (our_value, their_value):
            who, rules = ("they", theirs) if our_value == option.default else ("you", ours)
            told.append(
                Sentence(f"rule_form.compare.{who}", rule=setting_name(name, getattr(rules, name), under=rules))
            )
        else:
            values = {"theirs": option.label(their_value), "ours": option.label(our_value)}
            told.append(Sentence("rule_form.compare.both", rule=rule_name(name), **values))
    return told


def scoring_words(scoring: Scoring, company: Company) -> str:
    """`By place: 3, 2, 1, 0. The match ends at 11 points.`"""
    players, lang = company.rules.players, company.lang
    worths = [scoring.worth(place, players) for place in range(1, players + 1)]
    by_title = {company.title(place): worth for place, worth in enumerate(worths, 1)}
    earned = map(str, worths) if scoring.place_points else (f"{title} {worth}" for title, worth in by_title.items())
    words = say(f"rule_form.points.said.{'place' if scoring.place_points else 'title'}", lang, points=", ".join(earned))
    return f"{words} {say('rule_form.points.said.target', lang, count=scoring.target)}" if scoring.target else words


def pack_ranks(rules: Rules) -> list[str]:
    """The ranks that are in play, from low to high."""
    return list(dict.fromkeys(card[0] for card in cards_of(rules.core, dealing.pack_cards(rules.core))))


def order_words(rules: Rules) -> Sentence:
    """`3 4 5 6 7 8 9 10 J Q K A 2`."""
    return Series(map(rank_symbol, pack_ranks(rules)), "space")


def version_titles(lang: str) -> dict[str, str]:
    """The known versions by name. A classroom does without the second telling."""
    offered = (version for version in VERSIONS.values() if not (is_classroom(lang) and version.name == "klootzakken"))
    return {version.name: version.title.text(lang) for version in offered}
