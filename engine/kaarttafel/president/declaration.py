"""Every option of Presidenten, declared once. Their words are in `words/catalog/president_rules.toml`.

`core.options.About` explains the keywords, and `house_rules/idle.py` defines the `needs`. Rule codes have been printed,
so never change a default, a `code`, or the order of an option's values.
"""

from dataclasses import dataclass
from typing import ClassVar

from kaarttafel.cards import RANKS
from kaarttafel.core.options import RuleSet, option
from kaarttafel.words import BadInput

GROUPS = ("table", "pack", "playing", "powers", "ending", "between", "common", "party")
MAX_PLAYERS = 16
MOST_ON_ONE_DECK, MOST_ON_ONE_PIQUET_PACK = 10, 8
_RANKS = ("none", *RANKS)
_TWO_DECKS_FROM = {"presidenten": 9, "klootzakken": 8}
_TWO_PIQUET_PACKS_FROM = 7
_OPENERS = ("clubs", "diamonds", "spades", "queen_of_hearts", "dealer", "dealers_left")


@dataclass(frozen=True, kw_only=True)
class Declaration(RuleSet):
    """The fields of `Rules`. `telling` gives the titles, and the size of a table with two decks."""

    CATALOG: ClassVar[str] = "president_rules"

    telling: str = option("presidenten", tuple(_TWO_DECKS_FROM), group="table")
    players: int = option(4, range(2, MAX_PLAYERS + 1), group="table")
    decks: int | None = option(None, range(1, 3), group="table", mistaken_for="pack")

    pack: str = option(
        "two_high",
        ("two_high", "ace_high", "piquet"),
        group="pack",
        typical="piquet",
        mistaken_for="decks",
        steps=(("two_high", "ace_high"), ("two_high", "piquet")),
        code=50,
    )
    twos_rank: str = option(
        "usual",
        ("usual", "as_aces", "above_jokers", "black_highest"),
        group="pack",
        typical="as_aces",
        needs="twos_on_top !red_twos as_aces:twos_follow above_jokers:jokers black_highest:twos_differ",
        steps=(("usual", "as_aces"), ("usual", "above_jokers"), ("usual", "black_highest")),
        code=52,
    )
    even_deal: bool = option(False, group="pack", needs="uneven_deal", code=60)
    hand_size: int = option(0, (0, *range(5, 27)), group="pack", typical=8, needs="other_deal", code=128)
    opener: str = option(
        "clubs",
        _OPENERS,
        group="pack",
        typical="dealers_left",
        rounds="first",
        steps=(("clubs", "queen_of_hearts"), ("clubs", "dealers_left")),
        code=55,
    )
    open_with_card: bool = option(False, group="pack", needs="opening_card", rounds="first", code=61)

    jokers: int = option(0, range(5), group="playing", typical=2)
    wild_jokers: bool = option(False, group="playing", needs="jokers")
    equal: str = option(
        "no",
        ("no", "allowed", "skips"),
        group="playing",
        typical="skips",
        steps=(("no", "allowed"), ("no", "skips"), ("allowed", "skips")),
    )
    two_clears: bool = option(False, group="playing")
    revolution: bool = option(False, group="playing")
    eight_cuts: bool = option(False, group="playing")
    straights: bool = option(False, group="playing")
    suit_lock: bool = option(False, group="playing")
    bomb: bool = option(False, group="playing")
    red_twos: bool = option(False, group="playing", needs="twos_on_top twos_differ")
    big_sets: bool = option(False, group="playing", needs="five_alike")
    pass_once: bool = option(False, group="playing", needs="three_players second_turn")
    four_clears: bool = option(False, group="playing", measured_with="equal=allowed", code=62)
    jump_in: bool = option(False, group="playing", code=63)
    one_lap: bool = option(False, group="playing", code=64)
    must_play: bool = option(False, group="playing", code=65)
    out_clears: bool = option(False, group="playing", needs="three_players", code=66)
    spade_three: bool = option(False, group="playing", needs="low_cards jokers joker_stays", code=67)
    club_three: bool = option(False, group="playing", needs="low_cards", code=68)
    joker_clears: bool = option(False, group="playing", needs="jokers", code=125)
    count_beats_rank: bool = option(False, group="playing", code=126)
    straight_revolution: bool = option(False, group="playing", needs="straights", code=127)

    cut_rank: str = option("none", _RANKS, group="powers", typical="T", needs="rank_in_pack rank_not_cut", code=73)
    lower_rank: str = option("none", _RANKS, group="powers", typical="7", needs="rank_in_pack rank_stays", code=37)
    skip_rank: str = option("none", _RANKS, group="powers", typical="8", needs="rank_in_pack rank_stays", code=86)
    flip_rank: str = option("none", _RANKS, group="powers", typical="J", needs="rank_in_pack rank_stays", code=99)
    clear_rank: str = option("none", _RANKS, group="powers", typical="T", needs="rank_in_pack", code=112)

    no_finish_on_two: bool = option(False, group="ending")
    president_falls: bool = option(False, group="ending", needs="three_players", rounds="later")
    call_last_card: bool = option(False, group="ending")

    exchange: int = option(
        2, range(5), group="between", typical=0, needs="own_amount presidents_swap", rounds="later", steps=((2, 1),)
    )
    vice_exchange: int = option(1, range(4), group="between", typical=0, needs="four_players", rounds="later")
    three_card_exchange: bool = option(False, group="between", needs="six_players not_three_yet", rounds="later")
    uprising: bool = option(False, group="between", needs="any_exchange", measured_with="jokers=2", rounds="later")
    reseat: bool = option(False, group="between", needs="three_players", rounds="later")
    blind_exchange: bool = option(False, group="between", needs="any_exchange", rounds="later", code=69)
    third_exchange: int = option(0, range(3), group="between", typical=1, needs="six_players", rounds="later", code=71)
    duel_exchange: bool = option(False, group="between", needs="two_players cards_to_swap", rounds="later", code=70)

    wild_twos: bool = option(False, group="common", needs="low_cards")
    more_cards: bool = option(False, group="common", needs="!count_beats_rank")
    return_lowest: bool = option(False, group="common", needs="any_exchange", rounds="later")
    first_lead: str = option("beggar", ("beggar", "president"), group="common", typical="president", rounds="later")

    throne: bool = option(False, group="party")
    chores: bool = option(False, group="party")
    presidents_law: bool = option(False, group="party")
    toast: bool = option(False, group="party")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.decks == 1 and self.players > self.most_on_one_deck:
            raise BadInput("president.one_deck_too_few", most=self.most_on_one_deck, players=self.players)

    @property
    def most_on_one_deck(self) -> int:
        return MOST_ON_ONE_PIQUET_PACK if self.pack == "piquet" else MOST_ON_ONE_DECK

    @property
    def deck_count(self) -> int:
        """The number of decks in play: `decks`, or else what the telling takes for this many players."""
        two_from = _TWO_PIQUET_PACKS_FROM if self.pack == "piquet" else _TWO_DECKS_FROM[self.telling]
        return self.decks or (2 if self.players >= two_from else 1)

    @property
    def wording(self) -> str:
        """Words that speak of the 2 as the top rank, or of jokers above it, have a variant for other orders."""
        if self.pack != "two_high":
            return "aces_high"
        return "twos_high" if self.twos_rank == "above_jokers" and not self.red_twos else ""
