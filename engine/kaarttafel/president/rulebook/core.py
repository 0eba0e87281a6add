"""A set of rules as the rulebook reads it: each option as a number, and the cards that the options single out.

Those cards are computed here once, as masks, so that a move pays almost nothing for an option.
"""

from collections import namedtuple
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from kaarttafel.cards import RANKS, SUITS
from kaarttafel.core.options import Settings, Value
from kaarttafel.president.declaration import Declaration
from kaarttafel.president.rulebook.bits import HIGHEST, JOKER_RANK, JOKERS

# A strength is a place in the normal order: four times the rank, which leaves room for steps between the 2s.
HIGHEST_STRENGTH, JOKER_STRENGTH, ABOVE_JOKER_STRENGTH = 4 * HIGHEST, 4 * JOKER_RANK, 4 * JOKER_RANK + 4
_OPTIONS = {
    name: found for name, found in Declaration.options().items() if found.group != "party" and name != "telling"
}


class Roles(NamedTuple):
    """Values derived from the options. Ranks are numbered in the pack's order, and a mask is 0 if its rule is off."""

    rank_of_three: int
    lowest_rank: int
    opening_card: int
    # The strength of the highest rank; the two 2s that stand above the others; and all of its strengths, as a mask.
    highest_strength: int
    best_two: int
    second_two: int
    highest_strengths: int
    # The cards that stand elsewhere in the exchange than their number says.
    displaced_cards: int
    wild_two_cards: int
    club_three_card: int
    spade_three_card: int
    eight_cards: int
    cut_cards: int
    lower_cards: int
    skip_cards: int
    flip_cards: int
    clear_cards: int
    clearing_jokers: int
    # Flags that let the usual game skip work: whether any play can end a trick at once, whether any can go on a pile
    # whose rank it does not follow, and whether cards of one rank in a row are counted.
    has_endings: int
    has_overrides: int
    has_rows: int


def _roles(rules: Settings) -> Roles:
    has_twos_on_top = rules["pack"] == "two_high"
    order = RANKS if has_twos_on_top else RANKS[-1] + RANKS[:-1]
    lowest = "7" if rules["pack"] == "piquet" else order[0]

    def cards(rank: Value, suits: str = SUITS) -> int:
        return sum(1 << 4 * order.index(str(rank)) + SUITS.index(suit) for suit in suits if rank in set(order))

    twos = "usual" if not has_twos_on_top else "red" if rules["red_twos"] else str(rules["twos_rank"])
    steps = {"red": "DH", "black_highest": "SC"}.get(twos, "")
    highest = {"as_aces": HIGHEST_STRENGTH - 4, "above_jokers": ABOVE_JOKER_STRENGTH}.get(twos, HIGHEST_STRENGTH)
    openers = {
        "clubs": (lowest, "C"),
        "diamonds": (lowest, "D"),
        "spades": (lowest, "S"),
        "queen_of_hearts": ("Q", "H"),
    }
    club_three = cards("3", "C") if rules["club_three"] else 0
    has_overrides = any(rules[name] for name in ("bomb", "two_clears", "spade_three", "club_three", "jump_in"))
    has_overrides |= rules["clear_rank"] != "none" or bool(rules["joker_clears"] or rules["count_beats_rank"])
    ends = rules["cut_rank"] != "none" or any(rules[name] for name in ("eight_cuts", "four_clears", "out_clears"))
    return Roles(
        rank_of_three=order.index("3"),
        lowest_rank=order.index(lowest),
        opening_card=cards(*openers.get(str(rules["opener"]), ("", ""))),
        highest_strength=highest,
        best_two=cards("2", steps[:1]),
        second_two=cards("2", steps[1:]),
        highest_strengths=(7 if steps else 1) << highest,
        displaced_cards=(cards("2") if steps or twos == "above_jokers" else 0) | club_three,
        wild_two_cards=cards("2") if rules["wild_twos"] else 0,
        club_three_card=club_three,
        spade_three_card=cards("3", "S") if rules["spade_three"] else 0,
        eight_cards=cards("8") if rules["eight_cuts"] else 0,
        cut_cards=cards(rules["cut_rank"]),
        lower_cards=cards(rules["lower_rank"]),
        skip_cards=cards(rules["skip_rank"]),
        flip_cards=cards(rules["flip_rank"]),
        clear_cards=cards(rules["clear_rank"]),
        clearing_jokers=JOKERS if rules["joker_clears"] else 0,
        has_endings=int(has_overrides or ends),
        has_overrides=int(has_overrides),
        has_rows=int(bool(rules["four_clears"] or rules["jump_in"])),
    )


class CoreRules(namedtuple("CoreRules", [*_OPTIONS, *Roles._fields])):  # type: ignore[misc]
    """The options that move cards, each as its `Option.number`, and their `Roles`."""

    def _replace(self, **numbers: int) -> "CoreRules":
        """With other numbers for some options, and the roles that follow from them."""
        return core_rules(tuple(numbers.get(name, getattr(self, name)) for name in _OPTIONS))

    if TYPE_CHECKING:

        def __init__(self, *numbers: int) -> None: ...
        def __getattr__(self, name: str) -> int: ...


@lru_cache(maxsize=1024)
def core_rules(numbers: tuple[int, ...]) -> CoreRules:
    values = {
        name: found.values[number] if isinstance(found.default, str) else number
        for (name, found), number in zip(_OPTIONS.items(), numbers, strict=True)
    }
    return CoreRules(*numbers, *_roles(values))


def core_of(rules: Declaration) -> CoreRules:
    return core_rules(
        tuple(
            rules.deck_count if name == "decks" else found.number(getattr(rules, name))
            for name, found in _OPTIONS.items()
        )
    )
