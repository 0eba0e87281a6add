"""Rulings for two house rules that meet, and when each is worth showing. The words are in `catalog/interplay.toml`.

The rulebook decides what happens. A test plays every ruling under random mixes of the rules that show it.
"""

from collections.abc import Callable, Set
from dataclasses import dataclass, field

from kaarttafel.president.house_rules.idle import rules_that, why_idle
from kaarttafel.president.notation import number_of, rank_letter
from kaarttafel.president.rulebook import dealing, order, plays, possibilities, tricks
from kaarttafel.president.rulebook.bits import HIGHEST, JOKER, JOKER_RANK, of_rank
from kaarttafel.president.rulebook.possibilities import set_of
from kaarttafel.president.rulebook.state import PASS, CoreRules
from kaarttafel.president.rules import Rules
from kaarttafel.words import Sentence

__all__ = ["Interplay", "interplay"]


@dataclass(frozen=True)
class Interplay:
    """A ruling that applies at a table with these `rules`."""

    name: str
    rules: Rules = field(default_factory=Rules, compare=False)

    @property
    def ruling(self) -> Sentence:
        """It may name the pack's `top` rank, and its `low` one, which is the top rank in a revolution."""
        top, low = (rank_letter(self.rules.core, order.top_rank(self.rules.core, turned)) for turned in (0, 1))
        ranks = {"top": f"one.{top}", "tops": f"many.{top}", "low": f"one.{low}", "lows": f"many.{low}"}
        return Sentence(
            f"interplay.rulings.{self.name}", **{name: Sentence(f"cards.{key}") for name, key in ranks.items()}
        )

    @property
    def topic(self) -> str:
        """The heading under which a sheet lists it."""
        return self.name.partition("_")[0]


def _top_goes_on_jokers(core: CoreRules) -> bool:
    return plays.clearing_cards(core, 0, set_of(JOKER_RANK)) & of_rank(HIGHEST) != 0


def _top_cuts_in_straight(core: CoreRules) -> bool:
    return tricks.cutting_effects(core, set_of(HIGHEST)) != 0


def _joker_goes_lower(core: CoreRules) -> bool:
    """Whether a joker may be played where the next play must be lower."""
    tables = (table for turned in possibilities.orders(core) for table in possibilities.piles(core, turned))
    return any(plays.must_go_lower(core, table) and plays.is_legal(core, table, set_of(JOKER_RANK)) for table in tables)


# What a ruling may depend on besides an option. These ask the rulebook, so that they hold for a new rule too.
FACTS: dict[str, Callable[[CoreRules], bool]] = {
    "revolts": possibilities.can_revolt,
    "sets_revolt": lambda core: any(not play.straight for play in possibilities.revolutions(core)),
    "straights_revolt": lambda core: any(play.straight for play in possibilities.revolutions(core)),
    "larger_sets": plays.has_larger_sets,
    "wild_cards": possibilities.has_wild_cards,
    "on_anything": possibilities.has_play_for_any_pile,
    "exchanging": dealing.exchanges,
    "two_decks": lambda core: core.decks == 2,
    "aces_on_top": lambda core: number_of(core, "AC") >> 2 == HIGHEST,
    "top_always_clears": lambda core: possibilities.always_ends_trick(core, set_of(HIGHEST)),
    "top_on_jokers": _top_goes_on_jokers,
    "top_cuts": _top_cuts_in_straight,
    "eights_clear": lambda core: any(
        plays.clearing_cards(core, turned, PASS) >> number_of(core, "8H") & 1 for turned in possibilities.orders(core)
    ),
    "jokers_clear": lambda core: possibilities.always_clears(core, JOKER_RANK),
    "joker_goes_lower": _joker_goes_lower,
    "other_gift_first": lambda core: possibilities.highest_gift(core) != JOKER,
}
# A ruling is shown when all of its conditions hold. A condition is an option that is chosen and not idle,
# `OPTION=VALUE`, or one of `FACTS`. `a|b` is either, and `!a` the opposite.
CONDITIONS = {
    "bomb_revolution": "bomb sets_revolt",
    "revolution_jokers": "revolts jokers",
    "revolution_clear": "revolts two_clears !top_always_clears",
    "revolution_foul": "revolts no_finish_on_two",
    "revolution_cut": "sets_revolt eight_cuts",
    "revolution_straight": "revolts straights !straights_revolt",
    "revolution_red_twos": "revolts red_twos",
    "revolution_wild_twos": "revolts wild_twos !aces_on_top",
    "revolution_wild": "sets_revolt wild_cards",
    "revolution_big": "sets_revolt big_sets",
    "bomb_wild": "bomb wild_cards",
    "bomb_jokers": "bomb jokers",
    "bomb_straight": "bomb straights",
    "bomb_lock": "bomb suit_lock",
    "bomb_skip": "bomb equal=skips two_decks|wild_cards",
    "clear_jokers": "two_clears jokers !top_on_jokers !jokers_clear",
    "clear_lock": "two_clears suit_lock",
    "clear_straight": "two_clears straights !top_cuts",
    "clear_wild_twos": "two_clears wild_twos !aces_on_top",
    "clear_red_twos": "two_clears red_twos",
    "clear_foul": "two_clears no_finish_on_two",
    "cut_straight": "eight_cuts straights",
    "cut_joker": "eight_cuts straights wild_jokers",
    "cut_lock": "eight_cuts suit_lock !eights_clear",
    "straight_joker": "straights wild_jokers",
    "straight_wild_twos": "straights wild_twos",
    "straight_red_twos": "straights red_twos",
    "straight_equal": "straights equal",
    "straight_more": "straights larger_sets",
    "straight_lock": "straights suit_lock",
    "straight_foul": "straights no_finish_on_two",
    "lock_jokers": "suit_lock jokers",
    "lock_wild_twos": "suit_lock wild_twos",
    "lock_more": "suit_lock larger_sets",
    "wild_four_at_most": "wild_cards !big_sets",
    "wild_twos_jokers": "wild_twos jokers",
    "wild_foul": "wild_cards no_finish_on_two",
    "wild_red_twos": "wild_jokers red_twos",
    "equal_red_twos": "equal red_twos",
    "equal_more": "equal larger_sets",
    "equal_pass_once": "equal=skips pass_once",
    "end_call_pass_once": "call_last_card pass_once",
    "end_call_effects": "call_last_card on_anything|revolts|eight_cuts|equal=skips",
    "end_foul_fall": "no_finish_on_two president_falls",
    "exchange_jokers": "exchanging jokers !other_gift_first",
    "exchange_red_twos": "exchanging red_twos",
    "exchange_uprising_lead": "uprising first_lead",
    "revolution_twos_above": "revolts twos_rank=above_jokers",
    "revolution_black_twos": "revolts twos_rank=black_highest",
    "revolution_flip": "revolts flip_rank",
    "revolution_lower": "revolts lower_rank",
    "revolution_pieces": "sets_revolt four_clears|jump_in",
    "clear_twos_above": "two_clears twos_rank=above_jokers !jokers_clear",
    "clear_flip": "two_clears flip_rank !top_always_clears",
    "wild_black_twos": "wild_jokers twos_rank=black_highest",
    "equal_as_aces": "equal twos_rank=as_aces",
    "equal_lower": "equal lower_rank",
    "equal_skip_rank": "equal=skips skip_rank",
    "four_wild": "four_clears|jump_in wild_cards",
    "four_jump_passed": "jump_in pass_once",
    "four_jump_lock": "jump_in suit_lock",
    "four_jump_forced": "jump_in must_play",
    "four_jump_call": "jump_in call_last_card",
    "power_jokers": "lower_rank jokers !joker_goes_lower",
    "power_anything": "lower_rank on_anything",
    "power_cut_straight": "cut_rank straights",
    "power_straight": "lower_rank|skip_rank|flip_rank straights",
    "power_skip_lap": "one_lap equal=skips|skip_rank",
    "lock_threes": "suit_lock spade_three|club_three",
    "end_call_must_play": "call_last_card must_play",
    "end_call_opening": "call_last_card open_with_card",
    "exchange_club_three": "exchanging club_three",
    "power_clear_jokers": "clear_rank jokers !jokers_clear",
    "power_clear_straight": "clear_rank straights",
    "power_clear_lock": "clear_rank suit_lock",
    "power_clear_revolution": "clear_rank sets_revolt",
    "clear_wild_joker": "joker_clears wild_jokers",
    "clear_joker_straight": "joker_clears straights",
    "clear_joker_twos_above": "joker_clears twos_rank=above_jokers",
    "count_jokers": "count_beats_rank jokers !jokers_clear",
    "count_lower": "count_beats_rank lower_rank",
    "count_straight": "count_beats_rank straights",
    "revolution_long_straight": "straight_revolution",
    "revolution_either": "straight_revolution sets_revolt",
    "revolution_no_sets": "straights_revolt !sets_revolt",
    "revolution_cut_straight": "straight_revolution eight_cuts",
    "revolution_joker_straight": "straight_revolution wild_jokers",
}


def _holds(rules: Rules, condition: str, among: Set[str] | None) -> bool:
    if condition.startswith("!"):
        return not _holds(rules, condition[1:], None)
    name, _, value = condition.partition("=")
    if name in FACTS:
        return FACTS[name](rules.core) and (among is None or not among.isdisjoint(rules_that(rules, FACTS[name])))
    is_chosen = getattr(rules, name) != Rules.options()[name].default and value in ("", getattr(rules, name))
    return is_chosen and (among is None or name in among) and why_idle(rules, name) is None


def applies(rules: Rules, name: str, among: Set[str] | None = None) -> bool:
    """Whether a ruling is shown under these rules. With `among`, only if those options are the ones that meet."""
    return all(any(_holds(rules, one, among) for one in either.split("|")) for either in CONDITIONS[name].split())


def interplay(rules: Rules, among: Set[str] | None = None) -> list[Interplay]:
    """The rulings that apply. No telling of the game settles these cases, so each is this project's choice."""
    return [Interplay(name, rules) for name in CONDITIONS if applies(rules, name, among)]
