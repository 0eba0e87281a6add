"""What an option needs to do anything, and so which house rules are idle at a table.

An option lists its `needs` in `declaration.py`. Each is a key of `NEEDS`, the name of another option that must be in
force, or `!NAME` for an option that takes its place. `VALUE:NEED` applies to that value only.
"""

from collections.abc import Callable
from typing import NamedTuple

from kaarttafel.core.options import Settings, Value
from kaarttafel.president.notation import number_of
from kaarttafel.president.rulebook import dealing, order, plays, possibilities
from kaarttafel.president.rulebook.bits import HIGHEST, JOKER_RANK, of_rank
from kaarttafel.president.rulebook.state import CoreRules
from kaarttafel.president.rules import Rules
from kaarttafel.words import Sentence, known

__all__ = ["alone", "chosen", "companions", "idle", "missing_options", "rules_that", "why_idle"]


class Need(NamedTuple):
    """`is_met` takes the rules and the option that asks. `remedy` meets the need at the usual table, if that does not.

    The sentence for an unmet need is `interplay.idle.NEED`, or the option's own `idle.NEED`.
    """

    is_met: Callable[[Rules, str], bool]
    remedy: str = ""


def _without(rules: Rules, name: str) -> CoreRules:
    option = Rules.options()[name]
    return rules.core._replace(**{name: option.number(option.default)})


def _rank(rules: Rules, name: str) -> int | None:
    """The rulebook's number of the rank that has this power, if any has."""
    return number_of(rules.core, f"{getattr(rules, name)}C") >> 2 if name in rules.settings() else None


def _rank_is_in_pack(rules: Rules, name: str) -> bool:
    return (rank := _rank(rules, name)) is None or rank >= rules.core.lowest_rank


def _rank_can_be_answered(rules: Rules, name: str) -> bool:
    rank = _rank(rules, name)
    return rank is None or not possibilities.always_ends_trick(rules.core, possibilities.set_of(rank))


def _rank_does_not_cut_yet(rules: Rules, name: str) -> bool:
    if (rank := _rank(rules, name)) is None:
        return True
    core = _without(rules, name)
    holding = (play for play in possibilities.leads(core) if plays.ranks_in(play) & of_rank(rank))
    return not all(possibilities.always_ends_trick(core, play) for play in holding)


def _twos_can_differ(rules: Rules, name: str) -> bool:
    """2s that always clear never meet each other. Then only a straight cares which of them comes in the exchange."""
    core = rules.core
    if not possibilities.always_clears(core, HIGHEST) or (plays.has_straights(core) and dealing.exchanges(core)):
        return True
    # An order among the 2s still matters if it keeps them from standing above the jokers.
    return core.jokers > 0 and order.twos_beat_jokers(_without(rules, name), 0)


def _changes_the_deal(rules: Rules, name: str) -> bool:
    """Compared with the deal without `even_deal`, so that the two are never both called idle for each other."""
    usual = _without(rules, name)._replace(even_deal=0)
    return name not in rules.settings() or dealing.cards_dealt(rules.core) != dealing.cards_dealt(usual)


NEEDS = {
    "two_players": Need(lambda rules, _: rules.players == 2, "players=2"),
    "three_players": Need(lambda rules, _: rules.players >= 3),
    "four_players": Need(lambda rules, _: rules.players >= 4),
    "six_players": Need(lambda rules, _: rules.players >= 6, "players=6"),
    "low_cards": Need(lambda rules, _: rules.core.lowest_rank == 0),
    "twos_on_top": Need(lambda rules, _: number_of(rules.core, "2C") >> 2 == HIGHEST),
    "uneven_deal": Need(
        lambda rules, name: dealing.cards_dealt(_without(rules, name)) % rules.players > 0, "players=5"
    ),
    "other_deal": Need(_changes_the_deal),
    "opening_card": Need(lambda rules, _: rules.core.opening_card != 0),
    "five_alike": Need(
        lambda rules, _: rules.deck_count > 1 or possibilities.has_wild_cards(rules.core), "jokers=2 wild_jokers"
    ),
    "twos_follow": Need(lambda rules, _: not possibilities.always_clears(rules.core, HIGHEST)),
    "twos_differ": Need(_twos_can_differ),
    "joker_stays": Need(lambda rules, _: not possibilities.always_clears(rules.core, JOKER_RANK)),
    "rank_in_pack": Need(_rank_is_in_pack),
    "rank_stays": Need(_rank_can_be_answered),
    "rank_not_cut": Need(_rank_does_not_cut_yet),
    "second_turn": Need(lambda rules, _: not possibilities.has_one_turn_each(rules.core)),
    "any_exchange": Need(lambda rules, _: dealing.exchanges(rules.core)),
    "cards_to_swap": Need(lambda rules, _: rules.exchange > 0),
    "presidents_swap": Need(lambda rules, _: dealing.exchange_size(rules.core._replace(exchange=1), 0) > 0),
    "own_amount": Need(lambda rules, _: rules.players == 2 or dealing.exchange_size(rules.core, 0) == rules.exchange),
    "not_three_yet": Need(lambda rules, _: rules.exchange != 3),
}


def chosen(rules: Rules) -> list[str]:
    """The house rules that this table has set, in the order of their declaration."""
    return [name for name in rules.settings() if Rules.options()[name].group != "table"]


def _needs(name: str, value: Value = None) -> list[str]:
    """What an option needs with this value, or without one, with any of its values."""
    parts = (need.rpartition(":") for need in Rules.options()[name].needs.split())
    return [need for only, _, need in parts if value is None or only in ("", str(value))]


def _is_met(rules: Rules, name: str, need: str) -> bool:
    if need in NEEDS:
        return NEEDS[need].is_met(rules, name)
    is_chosen = Rules.options()[need.removeprefix("!")].name in rules.settings()
    return not is_chosen if need.startswith("!") else is_chosen and why_idle(rules, need) is None


def why_idle(rules: Rules, name: str) -> Sentence | None:
    """Why an option, chosen or not, does nothing under these rules. It ends a sentence: "... because"."""
    for need in _needs(name, getattr(rules, name)):
        if not _is_met(rules, name, need):
            general = "replaced" if need.startswith("!") else "other_rule"
            keys = (f"president_rules.{name}.idle.{need}", f"interplay.idle.{need}", f"interplay.idle.{general}")
            other = None if need in NEEDS else rules.worded(need.removeprefix("!")).title
            return Sentence(next(filter(known, keys)), rule=other)
    return None


def idle(rules: Rules) -> dict[str, Sentence]:
    """The chosen rules that do nothing at this table, each with the reason."""
    return {name: why for name in chosen(rules) if (why := why_idle(rules, name))}


def missing_options(rules: Rules, name: str, value: Value = None) -> Settings:
    """The other options that this one needs and these rules lack, each with its typical value."""
    missing: Settings = {}
    for need in _needs(name, value):
        if need in Rules.options() and need not in rules.settings():
            missing |= missing_options(rules, need) | {need: Rules.options()[need].typical}
    return missing


def companions(name: str) -> Settings:
    """What to add to the usual table, so that every value of this option does something there."""
    remedies = [NEEDS[need].remedy for need in _needs(name) if need in NEEDS]
    added = " ".join([*remedies, Rules.options()[name].measured_with])
    return missing_options(Rules(), name) | Rules.read_settings(added.split())


def alone(name: str, value: Value) -> Rules:
    """The usual table with just this house rule and its `companions`."""
    return Rules.read(companions(name) | {name: value})


def rules_that(rules: Rules, allow: Callable[[CoreRules], object]) -> set[str]:
    """The chosen rules that each make something possible, such as `possibilities.can_revolt`."""
    found = (name for name in chosen(rules) if allow(alone(name, getattr(rules, name)).core))
    return {name for name in found if not allow(Rules.read(companions(name)).core)}
