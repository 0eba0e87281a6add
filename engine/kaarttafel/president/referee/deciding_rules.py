"""Which house rules would change a ruling. They are found by replaying the question with each switched."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from kaarttafel.cards import JOKER
from kaarttafel.president.house_rules.idle import alone
from kaarttafel.president.house_rules.rule_deck import RuleChange
from kaarttafel.president.referee.judging import Replay, replay_question
from kaarttafel.president.referee.question import Question, suited_ranks
from kaarttafel.president.refusals import reason_of
from kaarttafel.president.rulebook import possibilities
from kaarttafel.president.rulebook.state import CoreRules, Verdict
from kaarttafel.president.rules import Rules

Changes = tuple[RuleChange, ...]
_NOT_ABOUT_A_TRICK = ("table", "between", "party")
_FOLLOWS_FROM_OTHERS = {"flip_ends", "trick_over", "round_over"}
# Keeps a tap quick when a long trick breaks rule after rule.
_MOST_TRIES = 300


@dataclass(frozen=True)
class Switches:
    """`verdicts` has the smallest sets of changes that give another verdict, each with that verdict.

    `effects` has the single changes that leave the verdict, but change what the play brings about.
    `fine_in_revolution` says that a refused play would stand in the other order, which no rule alone can give.
    """

    verdicts: dict[Changes, str]
    effects: tuple[RuleChange, ...]
    fine_in_revolution: bool = False


def candidates(question: Question) -> list[RuleChange]:
    """Every single change that could matter within a trick."""
    rules = question.rules
    cards = [card for move in question.trick for card in move.cards]
    cards += question.hand or (question.play.cards if question.play else ())
    jokers = cards.count(JOKER)
    # Groups add two jokers or four.
    changes = [RuleChange("jokers", min(jokers + jokers % 2, 4))] if jokers > rules.jokers else []
    changes += [RuleChange("jokers", 0)] * (0 < jokers <= rules.jokers)
    if rules.deck_count == 1 or rules.players <= rules.most_on_one_deck:
        changes.append(RuleChange("decks", 3 - rules.deck_count))
    # Who opens, and with what, goes by a card's suit.
    with_opening = question.opening and not question.guessed_suits
    for name, option in Rules.options().items():
        if option.group not in _NOT_ABOUT_A_TRICK and name != "jokers" and (with_opening or option.rounds != "first"):
            changes += [RuleChange(name, value) for value in option.common_values if value != getattr(rules, name)]
    # The short pack has the order of `ace_high`, and only fewer cards.
    changes = [change for change in changes if change != RuleChange("pack", "piquet")]
    return [change for change in changes if not (question.guessed_suits and _looks_at_suits(change))]


@cache
def _looks_at_suits(change: RuleChange) -> bool:
    return any(suited_ranks(alone(*change).core, opening=False))


@cache
def _shaping_options() -> set[str]:
    """Those that decide which cards make a play. Some cards need three of them together."""

    def shapes(rules: Rules) -> int:
        return len(possibilities.combinations(rules.core, 0))

    typical = {name: option.typical for name, option in Rules.options().items() if option.group != "table"}
    return {name for name, value in typical.items() if shapes(Rules.read({name: value})) > shapes(Rules())}


def with_revolutions(rules: Rules) -> Rules:
    """These rules if a revolution can happen under them, and otherwise with the usual rule for one."""
    return rules if possibilities.can_revolt(rules.core) else rules.replace(revolution=True)


def _in_numbers(change: RuleChange, rules: Rules) -> dict[str, int]:
    """The fields of `CoreRules` that a change alters. Another pack can also alter the number of decks."""
    before, after = rules.core._asdict(), change.applied_to(rules).core._asdict()
    return {name: number for name, number in after.items() if number != before[name]}


class _Search:
    def __init__(self, question: Question) -> None:
        self.core = question.rules.core
        self.played = tuple(question.rules.settings())
        self.base = replay_question(self.core, question)
        # A rule that hands the turn to someone else does not make this player's play legal.
        self.question = dataclasses.replace(question, seat=self.base.seat)
        self.values = {change: _in_numbers(change, question.rules) for change in candidates(question)}
        self.replays: dict[frozenset[RuleChange], Replay] = {}

    def under(self, changes: Changes) -> Replay:
        if (key := frozenset(changes)) not in self.replays:
            core: CoreRules = self.core._replace(
                **{name: n for change in changes for name, n in self.values[change].items()}
            )
            self.replays[key] = replay_question(core, self.question)
        return self.replays[key]

    def steps(self, taken: Changes, size: int) -> Iterator[Changes]:
        names = {change.name for change in taken}
        # A rule that gets nowhere alone is worth trying in a pair only if it shapes a play, or is played already.
        together = {*_shaping_options(), *self.played * (size == 2)}
        free = [c for c in self.values if c.name not in names and (size == 1 or c.name in together)]
        return (step for step in combinations(free, size) if len({change.name for change in step}) == size)

    def ways_to_allow(self, taken: Changes = ()) -> Iterator[Changes]:
        """Sets of changes that allow the play. Refusals are removed in order, each with the fewest changes."""
        here = self.under(taken)
        if here.stop is None:
            yield taken
            return
        helped: list[Changes] = []
        for size in (1, 2, 3) if _is_no_combination(here.stop) else (1, 2):
            for step in self.steps(taken, size):
                if not _holds_any(step, helped) and _progress(self.under(taken + step)) > _progress(here):
                    helped.append(step)
            if helped and taken:
                break
        # What clears the way at once comes first, so that it is found before the tries run out.
        for step in sorted(helped, key=lambda step: self.under(taken + step).stop is not None):
            yield from self.ways_to_allow(taken + step)
            if len(self.replays) > _MOST_TRIES and self.under(taken + step).stop is not None:
                return

    def ways_to_change(self) -> list[Changes]:
        """For a legal play: the changes that would refuse or punish it, or lift its punishment."""
        # Two rules can each allow a play, so it may take dropping both.
        drops = [change for change in self.values if change.value == Rules.options()[change.name].default]
        for steps in (self.steps((), 1), combinations(drops, 2)):
            replays = {step: self.under(step) for step in steps}
            if found := [s for s, h in replays.items() if h.seat is not None and h.verdict != self.base.verdict]:
                return found
        return []


def _progress(replay: Replay) -> tuple[int, int]:
    """How far a replay got. Another refusal of the same kind does not count as further."""
    stop = Verdict.TOO_LOW if replay.stop is Verdict.TOO_HIGH else replay.stop
    return len(replay.turns), Verdict.NO_COMBINATION if _is_no_combination(stop) else int(stop or 0)


def _is_no_combination(stop: object) -> bool:
    return isinstance(stop, Verdict) and reason_of(stop) == "not_a_combination"


def _holds_any(changes: Changes, smaller: list[Changes]) -> bool:
    return any(set(other) <= set(changes) for other in smaller)


def find_switches(question: Question) -> Switches:
    search = _Search(question)
    base, order = search.base, list(Rules.options())
    if base.stop is None and question.play is None:
        return Switches({}, ())
    smallest: list[Changes] = []
    for changes in sorted(search.ways_to_change() if base.stop is None else search.ways_to_allow(), key=len):
        if not _holds_any(changes, smallest):
            smallest.append(tuple(sorted(changes, key=lambda change: order.index(change.name))))
    singles = {change: search.under((change,)) for change in search.values} if base.stop is None else {}
    effects = [
        change
        for change, other in singles.items()
        if other.verdict == base.verdict and (other.effects ^ base.effects) - _FOLLOWS_FROM_OTHERS
    ]
    turned = replay_question(with_revolutions(question.rules).core, dataclasses.replace(search.question, reversed=True))
    verdicts = {changes: search.under(changes).verdict for changes in smallest}
    return Switches(verdicts, tuple(effects), base.stop is not None and turned.stop is None and not base.table.reversed)
