"""How chosen house rules meet, and which of them do nothing at a table. The words are in `catalog/meetings.toml`.

The rulebook decides what happens; this only knows what is worth saying. Each statement has a test that plays it.
"""

from collections.abc import Set
from dataclasses import dataclass

from kaarttafel.president.rulebook import dealing
from kaarttafel.president.rules import Rules
from kaarttafel.words import Sentence

__all__ = ["Meeting", "chosen", "idle", "meetings"]


@dataclass(frozen=True)
class Meeting:
    """Rules that touch each other. It holds when each of `needs` does; `a|b` is either. See `_in_force`."""

    name: str
    needs: tuple[str, ...]

    @property
    def ruling(self) -> Sentence:
        return Sentence(f"meetings.rulings.{self.name}")

    @property
    def topic(self) -> str:
        """The heading under which a sheet lists it."""
        return self.name.partition("_")[0]

    def is_between(self, names: Set[str]) -> bool:
        return all(not names.isdisjoint(need.split("|")) for need in self.needs)


def _meeting(name: str, *needs: str) -> Meeting:
    return Meeting(name, needs)


_WILD = "wild_jokers|wild_twos"
MEETINGS = (
    _meeting("bomb_revolution", "bomb", "revolution"),
    _meeting("revolution_jokers", "revolution", "jokers"),
    _meeting("revolution_clear", "revolution", "two_clears"),
    _meeting("revolution_foul", "revolution", "no_finish_on_two"),
    _meeting("revolution_cut", "revolution", "eight_cuts"),
    _meeting("revolution_straight", "revolution", "straights"),
    _meeting("revolution_red_twos", "revolution", "red_twos"),
    _meeting("revolution_wild_twos", "revolution", "wild_twos"),
    _meeting("revolution_wild", "revolution", _WILD),
    _meeting("revolution_big", "revolution", "big_sets"),
    _meeting("bomb_wild", "bomb", _WILD),
    _meeting("bomb_jokers", "bomb", "jokers"),
    _meeting("bomb_straight", "bomb", "straights"),
    _meeting("bomb_lock", "bomb", "suit_lock"),
    _meeting("bomb_skip", "bomb", "skips", f"two_decks|{_WILD}"),
    _meeting("clear_jokers", "two_clears", "jokers"),
    _meeting("clear_lock", "two_clears", "suit_lock"),
    _meeting("clear_straight", "two_clears", "straights"),
    _meeting("clear_wild_twos", "two_clears", "wild_twos"),
    _meeting("clear_red_twos", "two_clears", "red_twos"),
    _meeting("clear_foul", "two_clears", "no_finish_on_two"),
    _meeting("cut_straight", "eight_cuts", "straights"),
    _meeting("cut_joker", "eight_cuts", "straights", "wild_jokers"),
    _meeting("cut_lock", "eight_cuts", "suit_lock"),
    _meeting("straight_joker", "straights", "wild_jokers"),
    _meeting("straight_wild_twos", "straights", "wild_twos"),
    _meeting("straight_red_twos", "straights", "red_twos"),
    _meeting("straight_equal", "straights", "equal"),
    _meeting("straight_more", "straights", "more_cards"),
    _meeting("straight_lock", "straights", "suit_lock"),
    _meeting("straight_foul", "straights", "no_finish_on_two"),
    _meeting("lock_jokers", "suit_lock", "jokers"),
    _meeting("lock_wild_twos", "suit_lock", "wild_twos"),
    _meeting("lock_more", "suit_lock", "more_cards"),
    _meeting("wild_four_at_most", _WILD, "four_at_most"),
    _meeting("wild_twos_jokers", "wild_twos", "jokers"),
    _meeting("wild_foul", _WILD, "no_finish_on_two"),
    _meeting("wild_red_twos", "wild_jokers", "red_twos"),
    _meeting("equal_red_twos", "equal", "red_twos"),
    _meeting("equal_more", "equal", "more_cards"),
    _meeting("equal_pass_once", "skips", "pass_once"),
    _meeting("end_call_pass_once", "call_last_card", "pass_once"),
    _meeting("end_call_effects", "call_last_card", "bomb|revolution|two_clears|eight_cuts|skips"),
    _meeting("end_foul_fall", "no_finish_on_two", "president_falls"),
    _meeting("exchange_jokers", "exchanging", "jokers"),
    _meeting("exchange_red_twos", "exchanging", "red_twos"),
    _meeting("exchange_uprising_lead", "uprising", "first_lead"),
)


def chosen(rules: Rules) -> list[str]:
    """The house rules that this table has set, in the order of their declaration."""
    return [name for name in rules.settings() if Rules.options()[name].group != "table"]


def _exchanges(rules: Rules) -> bool:
    return any(dealing.exchange_size(rules.core, pair) for pair in range(dealing.PAIRS))


def _why_idle(rules: Rules) -> dict[str, str]:
    """For each rule that could not change a game at this table, whether or not it is chosen, the cause."""
    alone, swaps = rules.players == 2, _exchanges(rules)
    has_wild_cards = rules.wild_twos or (rules.wild_jokers and rules.jokers > 0)
    # Only a straight cares which 2 it gets in the exchange.
    twos_are_alike = rules.two_clears and not rules.revolution and not (rules.straights and swaps)
    causes = [
        ("wild_jokers", "no_jokers", rules.jokers == 0),
        ("big_sets", "no_big_sets", rules.deck_count == 1 and not has_wild_cards),
        ("red_twos", "every_two_clears", twos_are_alike),
        ("pass_once", "two_pass", alone),
        ("president_falls", "two_fall", alone),
        ("reseat", "two_seats", alone),
        ("exchange", "two_exchange", alone),
        ("exchange", "three_instead", rules.three_card_exchange and rules.players >= 6 and rules.exchange != 3),
        ("vice_exchange", "no_vices", rules.players < 4),
        ("three_card_exchange", "under_six", rules.players < 6),
        ("three_card_exchange", "three_already", rules.players >= 6 and rules.exchange == 3),
        ("uprising", "no_exchange", not swaps),
        ("return_lowest", "no_exchange", not swaps),
    ]
    return {name: cause for name, cause, holds in causes if holds}


def idle(rules: Rules) -> dict[str, Sentence]:
    """The chosen rules that do nothing at this table, each with the reason."""
    causes = _why_idle(rules)
    return {name: Sentence(f"meetings.idle.{causes[name]}") for name in chosen(rules) if name in causes}


def _in_force(rules: Rules) -> set[str]:
    """The chosen rules that do something, and a few facts about the table."""
    facts = {
        "skips": rules.equal == "skips",
        "exchanging": _exchanges(rules),
        "four_at_most": not rules.big_sets,
        "two_decks": rules.deck_count == 2,
    }
    return set(chosen(rules)) - set(idle(rules)) | {fact for fact, holds in facts.items() if holds}


def meetings(rules: Rules) -> list[Meeting]:
    """Where this table's rules meet. No telling of the game settles these, so each is this project's ruling."""
    in_force = _in_force(rules)
    return [found for found in MEETINGS if found.is_between(in_force)]
