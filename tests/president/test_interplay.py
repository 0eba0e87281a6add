"""Every ruling on rules that meet is played on the engine, in both orders, under random mixes that would show it.

A failure means that some rule in the mix makes the sentence untrue: reword it, or narrow its `CONDITIONS`.
"""

import contextlib
import random
import re
from functools import cache
from itertools import islice, pairwise

import pytest

from kaarttafel import BadInput
from kaarttafel.president import Round, Rules
from kaarttafel.president.house_rules.idle import alone, missing_options
from kaarttafel.president.house_rules.interplay import CONDITIONS, FACTS, Interplay, applies, interplay
from kaarttafel.president.rulebook import possibilities
from kaarttafel.words import known
from tests.president.mixes import HOUSE_RULES, MARKED_RANKS, mix_with, pack_of

MIXES, SEATS = 30, 5


class NotStaged(Exception):
    """The position that a claim is about cannot come about in this mix."""


class Table:
    """Stages tricks. In a card, a small letter stands for a rank:

    `a b c` have no power, and rise in the order that holds. `p q r s u` rise too, and are consecutive.
    `t` is the top rank in that order, and `h` and `l` are the pack's highest and lowest. `w` has the claim's own power.
    """

    def __init__(self, rules, turned):
        self.rules, self.turned = rules, turned
        order = "3456789TJQKA2" if rules.pack == "two_high" else "23456789TJQKA"
        self.order = [rank for rank in order if f"{rank}C" in pack_of(rules)]
        self.powers = {getattr(rules, name) for name, option in Rules.options().items() if option.is_rank}
        rising = self.order[1:-1][:: -1 if turned else 1]
        self.plain = [rank for rank in rising if rank not in {*self.powers, *"238"}]
        cutting = {rules.cut_rank, "8" * rules.eight_cuts}
        runs = (rising[at : at + 5] for at in range(len(rising) - 4))
        self.ranks = dict(zip("abc", self.plain, strict=False))
        self.ranks |= zip("pqrsu", next(filter(cutting.isdisjoint, runs), ()), strict=False)
        self.ranks |= {"t": self.order[0 if turned else -1], "h": self.order[-1], "l": self.order[0]}

    def given(self, holds):
        if not holds:
            raise NotStaged
        return self

    def power(self, name):
        self.ranks["w"] = getattr(self.rules, name)
        return self

    def with_rules(self, **changes):
        return Table(self.rules.replace(**changes), self.turned)

    def cards(self, text):
        return re.sub(r"\b[a-z](?=[CDHS]\b)", lambda letter: self.given(letter[0] in self.ranks).ranks[letter[0]], text)

    def around(self, rank):
        """Three ranks in a row, with this one among them."""
        at = min(max(self.given(rank in self.order).order.index(rank) - 1, 0), len(self.order) - 3)
        return self.order[at : at + 3]

    def deal(self, hands, spare=(), **start):
        """Every seat gets its cards, and as many others as `spare` says, or else two."""
        hands = [self.cards(hand).split() for hand in (*hands, *[""] * (SEATS - len(hands)))]
        unused = iter([card for card in pack_of(self.rules) if not any(card in hand for hand in hands)][::-1])
        hands = [hand + [next(unused) for _ in range(dict(spare).get(seat, 2))] for seat, hand in enumerate(hands)]
        try:
            return Round.from_hands(self.rules, hands, reversed=self.turned, **start)
        except BadInput:
            raise NotStaged from None

    def stage(self, game, moves, after=""):
        """These moves must be legal, and bring about the effects in `after` and no others."""
        for move in map(self.cards, moves):
            self.given(game.refusal(move) is None)
            game = game.play(move)
        self.given({effect for step in game.steps for effect in step.effects} == set(after.split()))
        return game

    def __call__(self, turns, *, after="", left=2, **start):
        """What the last of these turns brings about, with `legal`; or the reason why it is refused."""
        *earlier, last = hands = self.cards(turns).split(" / ")
        game = self.stage(self.deal(hands, {len(earlier): left}, **start), earlier, after)
        refusal = game.refusal(last)
        return {refusal.reason} if refusal else {"legal", *game.play(last).steps[-1].effects}

    def passed(self, game):
        self.given("pass" in game.options())
        return game.play("pass")

    def allows(self, turns, **how):
        return "legal" in self(turns, **how)

    def gift(self, beggar, count):
        """What a beggar with these cards has to give."""
        table = self.with_rules(exchange=count, blind_exchange=False, uprising=False)
        return set(table.deal(["", "", "", "", beggar], {4: 0}, ranking=range(SEATS)).gifts[0].cards)

    @property
    def wild(self):
        return "X" if self.rules.wild_jokers and self.rules.jokers else "2S"


FOUR, LOCK, LOCKED = "aC aD aH aS", "aH / bH", {"after": "suit_lock"}


def four_eights_cut_and_turn(t):
    return t("8C 8D 8H 8S") >= {"eight_cuts", "revolution"} and "eight_cuts" in t("8H")


def only_the_lows_clear(t, turning="", **how):
    return "two_clears" in t(f"{turning}lH", **how) and "trick_over" not in t(f"{turning}hH", **how)


def the_lows_clear_after_a_flip(t):
    t.given(not t.turned).power("flip_rank").given(t.ranks["w"] not in (t.ranks["h"], t.ranks["l"]))
    return only_the_lows_clear(t, "wC wD / ", after="flip_rank")


def no_straight_revolts(t, sizes):
    straights = (t.order[low : low + size] for size in sizes for low in (0, len(t.order) - size))
    stays = all("revolution" not in t(" ".join(f"{rank}H" for rank in straight)) for straight in straights)
    return stays and t.allows("pH qH rH / qD rD sD") and not t.allows("qH rH sH / pD qD rD")


def the_top_clears_a_straight_but_not_inside_one(t):
    inside = t.around(t.ranks["h"])
    t.given(not t.turned and t.powers.isdisjoint(inside[:2]))
    return "two_clears" in t("pH qH rH / tD") and "trick_over" not in t(" ".join(f"{rank}H" for rank in inside))


def an_eight_follows_the_lock(t):
    weaker = [rank for rank in t.plain if (t.order.index(rank) < t.order.index("8")) != t.turned]
    t.given(len(weaker) >= 2)
    lock = f"{weaker[0]}H / {weaker[1]}H"
    return t(f"{lock} / 8C", **LOCKED) == {"wrong_suit"} and "eight_cuts" in t(f"{lock} / 8H", **LOCKED)


def a_two_never_stands_for_a_joker(t):
    game = t.deal(["X 2S"])
    return bool(game.refusal("X 2S")) or "X" not in game.play("X 2S").steps[-1].stand_for


def a_skipped_player_comes_back(t):
    game = t.stage(t.deal(["aC", "aD", "", "bH"]), ["aC", "aD", "bH"], "skip")
    for _ in range(3):
        game = t.passed(game)
    return game.steps[1].skipped == game.turn == 2


def a_forgotten_call_has_no_effect(t):
    turns = (FOUR, "tH", "8H", "3C", "X", "aC / aD", "pH qH rH sH uH", *(f"{rank}H" for rank in t.powers - {"none"}))
    outcomes = []
    for turn in turns:
        with contextlib.suppress(NotStaged):
            outcomes.append(t(turn, left=1))
    return all(outcome - {"locked_out"} == {"legal", "taken_back"} for outcome in outcomes if "legal" in outcome)


def a_flip_undoes_a_revolution_for_one_trick(t):
    game = t.given(t.turned).power("flip_rank").stage(t.deal(["wH"]), ["wH"], "flip_rank")
    was_normal = not game.reversed
    while game.view().trick:
        game = t.passed(game)
    return was_normal and game.reversed


def going_lower_takes_a_higher_rank(t):
    at = t.given(t.turned and t.rules.lower_rank in t.order).order.index(t.power("lower_rank").ranks["w"])
    return all(t.allows(f"wC / {rank}H", after="lower_rank") == (t.order.index(rank) > at) for rank in t.plain)


def one_player_is_skipped(t):
    game = t.power("skip_rank").stage(t.deal(["wC", "", "wD"]), ["wC"], "skip skip_rank")
    t.given(game.refusal(t.cards("wD")) is None)
    step = game.play(t.cards("wD")).steps[-1]
    return (step.skipped, step.next_turn) == (3, 4)


def one_may_jump_after_a_pass(t):
    game = t.stage(t.deal(["aC aD", "aH aS"]), ["aC aD", "pass"], "locked_out")
    return t.cards("1: aH aS") in game.jump_ins()


def a_jump_is_not_forced(t):
    t = t.with_rules(equal="no")
    return t.stage(t.deal(["aC aD", "aH aS"], {1: 0}), ["aC aD"]).options() == [t.cards("aH aS"), "pass"]


def a_forgotten_jump_changes_nothing(t):
    game = t.stage(t.deal(["aC aD", "", "aH aS"], {2: 1}), ["aC aD"])
    after = game.play(t.cards("2: aH aS"))
    return (after.turn, after.hand(2), after.jump_ins()) == (1, game.hand(2), game.jump_ins())


def what_goes_on_anything_goes_on_lower(t):
    t.power("lower_rank")
    tried = [FOUR, "3C", *(f"{rank}H" for rank in t.order if rank not in (t.ranks["w"], t.ranks.get("b")))]
    found = [play for play in tried + ["X"] * bool(t.rules.jokers) if t.allows(f"bC bD bS / {play}")]
    t.given(found)
    return all(t.allows(f"wC wD wS / {play}", after="lower_rank") for play in found)


def powers_do_nothing_in_a_straight(t):
    for rank in {t.rules.lower_rank, t.rules.skip_rank, t.rules.flip_rank} & set(t.order):
        low = min(t.order.index(rank), len(t.order) - 3)
        if t(" ".join(f"{rank}H" for rank in t.order[low : low + 3])) & {"lower_rank", "skip", "flip_rank"}:
            return False
    return True


def a_skip_uses_the_turn(t):
    if t.rules.equal == "skips":
        game = t.stage(t.deal(["aC", "aD", "", "bH", "cS"]), ["aC", "aD", "bH"], "skip")
    else:
        game = t.power("skip_rank").stage(t.deal(["wC", "", "bD", "cH", "tS"]), ["wC", "bD", "cH"], "skip skip_rank")
    return "trick_over" in t.passed(game).steps[-1].effects


def a_three_ignores_the_lock(t):
    return (not t.rules.club_three or "club_three" in t(f"{LOCK} / 3C", **LOCKED)) and (
        not t.rules.spade_three or "spade_three" in t(f"{LOCK} / X / 3S", **LOCKED)
    )


def a_forgotten_call_lifts_the_opening(t):
    game = t.deal(["aC", "bH"], {0: 1}, opening=t.cards("aC"))
    return game.view().opening is not None and game.play(t.cards("aC")).refusal(t.cards("bH")) is None


def the_president_leads_after_an_uprising(t):
    game = t.deal(["", "", "", "", "hC hD hH hS"], ranking=range(SEATS))
    return game.uprising and game.turn == 0


def beats(t, *rising):
    """Each of these plays beats the one before it, and not the other way round, in the normal order."""
    pairs = pairwise(rising[:: -1 if t.turned else 1])
    return all(t.allows(f"{low} / {high}") and not t.allows(f"{high} / {low}") for low, high in pairs)


CLAIMS = {
    "bomb_revolution": lambda t: t(f"bC / {FOUR}") >= {"bomb", "revolution", "trick_over"},
    "revolution_jokers": lambda t: t.given(t.turned).allows("cC / X") and not t.allows("X / cC"),
    "revolution_clear": lambda t: (
        only_the_lows_clear(t, "aC aD / ") if t.turned else "two_clears" in t("hC hD hH hS") - t("lC lD lH lS")
    ),
    "revolution_foul": lambda t: "foul_finish" in t.given(t.turned)("lH", left=0) - t("hH", left=0),
    "revolution_cut": four_eights_cut_and_turn,
    "revolution_straight": lambda t: no_straight_revolts(t, range(3, len(t.order) + 1)),
    "revolution_red_twos": lambda t: beats(t.given(t.turned), "2C", "2H", "2D"),
    "revolution_wild_twos": lambda t: t.given(t.turned).allows("aC 2C") and not t.allows("aC 3H"),
    "revolution_wild": lambda t: "revolution" in t(f"aC aD aH {t.wild}"),
    "revolution_big": lambda t: "revolution" in t(f"{FOUR} {'aC' if t.rules.decks == 2 else t.wild}"),
    "bomb_wild": lambda t: "bomb" in t(f"bC / aC aD aH {t.wild}"),
    "bomb_jokers": lambda t: "bomb" in t(f"X / {FOUR}"),
    "bomb_straight": lambda t: "bomb" in t(f"pC qC rC / {FOUR}") and not t.allows("aD / pC qC rC sC"),
    "bomb_lock": lambda t: "bomb" in t.with_rules(decks=2)(f"{LOCK} / aC aC aD aD", **LOCKED),
    "bomb_skip": lambda t: t(f"aC / aD aH aS {'aC' if t.rules.decks == 2 else t.wild}") & {"bomb", "skip"} == {"bomb"},
    "clear_jokers": lambda t: "trick_over" not in t("aC / X") and not t.allows("X / hH"),
    "clear_lock": lambda t: "two_clears" in t(f"{LOCK} / tD", **LOCKED),
    "clear_straight": the_top_clears_a_straight_but_not_inside_one,
    "clear_wild_twos": lambda t: t("aC 2C") == {"legal"},
    "clear_red_twos": lambda t: t("aC aD / 2C") == t("aC aD / 2D"),
    "clear_foul": lambda t: t("aC / tH", left=0) >= {"two_clears", "foul_finish"},
    "cut_straight": lambda t: "eight_cuts" in t("7C 8C 9C"),
    "cut_joker": lambda t: "eight_cuts" in t("7C X 9C"),
    "cut_lock": an_eight_follows_the_lock,
    "straight_joker": lambda t: (
        t.allows("pC qC X") and not t.given(t.ranks["u"] not in t.powers).allows("pD qD rD / uC X X")
    ),
    "straight_wild_twos": lambda t: not t.allows("pC rC 2C"),
    "straight_red_twos": lambda t: not t.allows("KS AS 2S / KH AH 2H") and not t.allows("KH AH 2H / KS AS 2S"),
    "straight_equal": lambda t: t("pC qC rC / pD qD rD") == {"too_low"},
    "straight_more": lambda t: t("pC qC rC / qD rD sD uD") == {"wrong_shape"},
    "straight_lock": lambda t: "suit_lock" in t.with_rules(decks=2)("pH qH rH / qH rH sH"),
    "straight_foul": lambda t: "foul_finish" in t(" ".join(f"{rank}H" for rank in t.around(t.ranks["t"])), left=0),
    "lock_jokers": lambda t: t.allows(f"{LOCK} / X", **LOCKED) and "suit_lock" not in t("aH / X"),
    "lock_wild_twos": lambda t: t.allows("aH aS / bH bS / cH 2C", **LOCKED) and t("aH aS / bH 2S") == {"legal"},
    "lock_more": lambda t: t.allows(f"{LOCK} / cH cC", **LOCKED) and t(f"{LOCK} / cD cC", **LOCKED) == {"wrong_suit"},
    "wild_four_at_most": lambda t: t.allows(f"aC aD aH {t.wild}") and not t.allows(f"{FOUR} {t.wild}"),
    "wild_twos_jokers": a_two_never_stands_for_a_joker,
    "wild_foul": lambda t: ("foul_finish" in t(f"aC {t.wild}", left=0)) == (t.wild[0] in ("X", t.ranks["t"])),
    "wild_red_twos": lambda t: beats(t, "2C X", "2H 2S"),
    "equal_red_twos": lambda t: t.allows("2C / 2S") and beats(t, "2S", "2H", "2D"),
    "equal_more": lambda t: t.allows("aC / aD aH") and ("skip" in t("aC / aD aH")) == (t.rules.equal == "skips"),
    "equal_pass_once": a_skipped_player_comes_back,
    "end_call_pass_once": lambda t: "locked_out" in t("aC / bD", left=1) - t("bD", left=1),
    "end_call_effects": a_forgotten_call_has_no_effect,
    "end_foul_fall": lambda t: "president_fell" in t("aC", left=0, president=1) - t("tH", left=0, president=1),
    "exchange_jokers": lambda t: t.gift("X hD hS" + " 3C" * ("3" in t.order), 1) == {"X"},
    "exchange_red_twos": lambda t: t.gift("2D 2H 2S", 1) == {"2D"} and t.gift("2D 2H 2S", 2) == {"2D", "2H"},
    "exchange_uprising_lead": the_president_leads_after_an_uprising,
    "revolution_twos_above": lambda t: t.given(t.turned).allows("2C / aD") and t.allows("cD / X"),
    "revolution_black_twos": lambda t: beats(t.given(t.turned), "2D", "2C", "2S"),
    "revolution_flip": a_flip_undoes_a_revolution_for_one_trick,
    "revolution_lower": going_lower_takes_a_higher_rank,
    "revolution_pieces": lambda t: (
        t.with_rules(equal="allowed")("aC aD / aH aS") & {"revolution", "legal"} == {"legal"}
    ),
    "clear_twos_above": lambda t: "two_clears" in t.given(not t.turned)("X / 2C"),
    "clear_flip": the_lows_clear_after_a_flip,
    "wild_black_twos": lambda t: beats(t, "2H X", "2C 2D"),
    "equal_as_aces": lambda t: t.allows("2C / AD") and t.allows("AD / 2H"),
    "equal_lower": lambda t: t.with_rules(decks=2).power("lower_rank").allows("wH / wH", after="lower_rank"),
    "equal_skip_rank": one_player_is_skipped,
    "four_wild": lambda t: t.with_rules(equal="allowed")(f"aC aD / aH {t.wild}") == {"legal"},
    "four_jump_passed": one_may_jump_after_a_pass,
    "four_jump_lock": lambda t: "jump_in" in t(f"{LOCK} / bC bD bS", **LOCKED),
    "four_jump_forced": a_jump_is_not_forced,
    "four_jump_call": a_forgotten_jump_changes_nothing,
    "power_jokers": lambda t: t.power("lower_rank")("wH / X", after="lower_rank") == {"too_high"},
    "power_anything": what_goes_on_anything_goes_on_lower,
    "power_cut_straight": lambda t: "cut_rank" in t(" ".join(f"{rank}H" for rank in t.around(t.rules.cut_rank))),
    "power_straight": powers_do_nothing_in_a_straight,
    "power_skip_lap": a_skip_uses_the_turn,
    "lock_threes": a_three_ignores_the_lock,
    "end_call_must_play": lambda t: t("aC / bD", left=1) >= {"legal", "taken_back"},
    "end_call_opening": a_forgotten_call_lifts_the_opening,
    "exchange_club_three": lambda t: t.gift("3C AS 2S" + " X" * t.rules.jokers, 1) == {"3C"},
    "power_clear_jokers": lambda t: "clear_rank" in t.power("clear_rank")("X / wH"),
    "power_clear_straight": lambda t: (
        "clear_rank"
        in t.power("clear_rank")("pC qC rC / wH") - t(" ".join(f"{rank}H" for rank in t.around(t.ranks["w"])))
    ),
    "power_clear_lock": lambda t: "clear_rank" in t.power("clear_rank")(f"{LOCK} / wD", **LOCKED),
    "power_clear_revolution": lambda t: t.power("clear_rank")("aC / wC wD wH wS") >= {"clear_rank", "revolution"},
    "clear_wild_joker": lambda t: t("aC X") == {"legal"} and not t.allows("bC bD / aC X"),
    "clear_joker_straight": lambda t: "joker_clears" in t("pC qC rC / X"),
    "clear_joker_twos_above": lambda t: "joker_clears" in t("2C / X"),
    "count_jokers": lambda t: t.allows("X / aC aD"),
    "count_lower": lambda t: all(
        t.power("lower_rank").allows(f"wH / {rank}C {rank}D", after="lower_rank") for rank in t.plain
    ),
    "count_straight": lambda t: not t.allows("aD / pC qC rC") and "count_beats_rank" not in t("pC qC rC / aD aH aS aC"),
    "revolution_long_straight": lambda t: no_straight_revolts(t, (3, 4)) and "revolution" in t("pH qH rH sH uH"),
    "revolution_either": lambda t: "revolution" in t(FOUR) & t("pH qH rH sH uH"),
    "revolution_no_sets": lambda t: "revolution" not in t(FOUR),
    "revolution_cut_straight": lambda t: t("7H 8H 9H TH JH") >= {"eight_cuts", "revolution"},
    "revolution_joker_straight": lambda t: "revolution" in t("pH qH X sH uH"),
}


@cache
def ways_to_meet(condition):
    """Settings that each make a condition hold."""
    name, _, only = condition.partition("=")
    if name in ("exchanging", "two_decks") or name.startswith("!"):
        return [{"decks": 2} if name == "two_decks" else {}]
    found = []
    for other in HOUSE_RULES if name in FACTS else [name]:
        option = Rules.options()[other]
        for value in [only] if only else [*MARKED_RANKS, *"79JQ"] if option.is_rank else option.common_values:
            if value != option.default and (name not in FACTS or FACTS[name](alone(other, value).core)):
                found.append(missing_options(Rules(), other, value) | {other: value})
    return found


def mixes_that_show(name):
    dice = random.Random(name)
    for number in range(10 * MIXES):
        settings = {}
        for either in [*CONDITIONS[name].split(), *["revolts"] * (number % 2)]:
            settings = dice.choice(ways_to_meet(dice.choice(either.split("|")))) | settings
        if applies(rules := mix_with(dice, settings, SEATS), name):
            yield rules


@pytest.mark.parametrize("name", CONDITIONS)
def test_a_ruling_is_true_wherever_it_is_shown(name):
    staged = 0
    for rules in islice(mixes_that_show(name), MIXES):
        for turned in (False, True)[: 1 + possibilities.can_revolt(rules.core)]:
            with contextlib.suppress(NotStaged):
                said = f"“{Interplay(name, rules).ruling}” under {rules.settings()}, reversed={turned}"
                assert CLAIMS[name](Table(rules, turned)), said
                staged += 1
    assert staged >= 4
    assert Interplay(name).ruling.text("en") != Interplay(name).ruling.text("nl")
    assert known(f"interplay.topics.{Interplay(name).topic}")


def test_a_ruling_names_the_ranks_of_the_pack():
    (found,) = interplay(Rules(pack="piquet", revolution=True, two_clears=True))
    assert str(found.ruling).startswith("In a revolution the 7s clear, not the aces.")


def test_only_rules_that_are_chosen_and_do_something_meet():
    assert interplay(Rules()) == interplay(Rules(bomb=True)) == interplay(Rules(bomb=True, wild_jokers=True)) == []
    assert [found.name for found in interplay(Rules(bomb=True, revolution=True))] == ["bomb_revolution"]


def test_the_rulings_can_be_narrowed_to_the_rules_that_decide_a_case():
    rules = Rules(bomb=True, revolution=True, suit_lock=True, jokers=2)
    assert [found.name for found in interplay(rules, among={"bomb", "revolution"})] == ["bomb_revolution"]
