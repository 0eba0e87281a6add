"""The model of the dealer: where they stop, which card they hide, and so what the hidden card can be."""

from collections.abc import Callable, Sequence
from typing import Final, Literal

from kaarttafel.thirty_one import scoring
from kaarttafel.thirty_one.best_play.solution import Solution
from kaarttafel.thirty_one.exact_odds import stopping_rule
from kaarttafel.thirty_one.hands import HIDDEN, KINDS, score_of, score_words, value_of
from kaarttafel.thirty_one.rules import Rules
from kaarttafel.thirty_one.situation import Impossible, needs_two_decks
from kaarttafel.thirty_one.state import NO_CARD, UNKNOWN
from kaarttafel.words import BadInput, Sentence, Series, quoted

STANDS_ON = 26
STOPPING_POINTS = range(1, scoring.TARGET + 1)
BEST: Final = "best"
# A dealer stands on a total, plays best, or is a person who follows no rule (None).
Dealer = int | Literal["best"] | None
# Looks up the solution for some rules and a first card of the player. It gives None if they are not solved.
Solutions = Callable[[Rules, str], Solution | None]
HIDES = ("first", "last", "none")
_WORDS_FOR_NO_TOTAL = {"dealer": ("person", "persoon", "mens"), "player": ("best", "beste", "perfect")}


def check_stopping_point(stands_on: object, who: str = "dealer") -> None:
    if type(stands_on) is not int or stands_on not in STOPPING_POINTS:
        raise BadInput(
            "odds.stopping_point",
            who=Sentence(f"odds.who.{who}"),
            typed=quoted(stands_on),
            low=STOPPING_POINTS[0],
            high=STOPPING_POINTS[-1],
        )


def read_total(typed: object, who: str = "dealer") -> int:
    """Parse and check a stopping point."""
    text = str(typed).strip()
    check_stopping_point(int(text) if text.isdecimal() and len(text) < 4 else typed, who)
    return int(text)


def read_stopping_point(typed: object, who: str = "dealer") -> int | None:
    """As `read_total`, with None for a dealer who is a `person` or a player who plays `best`."""
    return None if str(typed).strip().casefold() in _WORDS_FOR_NO_TOTAL[who] else read_total(typed, who)


def read_bot_dealer(typed: object) -> int | Literal["best"]:
    """Parse a total or `best`."""
    return BEST if str(typed).strip().casefold() in _WORDS_FOR_NO_TOTAL["player"] else read_total(typed)


def read_dealer(typed: object) -> Dealer:
    """Parse a total, `best` or `person`."""
    return None if str(typed).strip().casefold() in _WORDS_FOR_NO_TOTAL["dealer"] else read_bot_dealer(typed)


def describe(stands_on: Dealer, hides: str = "") -> Sentence:
    """The dealer in words, such as `a dealer who stands on 26 and hides the first card`."""
    if stands_on in (None, BEST):
        return Sentence(f"odds.dealer.{stands_on or 'person'}")
    return Sentence(f"odds.dealer.{hides or 'stands'}", stands=stands_on)


def hides_of(cards: Sequence[str]) -> str:
    """Which of these cards is face down, as one of `HIDES`."""
    return "none" if HIDDEN not in cards else "first" if cards[0] == HIDDEN else "last"


def possible_hands(cards: Sequence[str], unseen: Sequence[int], rules: Rules, stands_on: int | None) -> dict[str, int]:
    """The dealer's score for each kind that the hidden card can be; under the key `""` if no card is hidden."""
    if stands_on is not None and HIDDEN in cards[1:-1]:
        raise BadInput("odds.hidden_in_the_middle")
    found = _consistent_hands(cards, rules, stands_on, unseen)
    if not found:
        raise _refusal(cards, unseen, rules, stands_on)
    return found


class Unsolved(BadInput):
    """Best play is asked for under rules that have not been solved."""


def best_dealers_hands(
    cards: Sequence[str], unseen: Sequence[int], rules: Rules, first: str, solutions: Solutions
) -> tuple[dict[str, int], dict[str, float]]:
    """`possible_hands` for the dealer who plays best against this first card, and the weight of each hidden kind."""
    hands = possible_hands(sorted(cards, key=HIDDEN.__eq__), unseen, rules, None)
    if HIDDEN not in cards:
        return hands, {}
    if (solution := solutions(rules, first)) is None:
        raise Unsolved("odds.unsolved")
    weights = solution.hidden_weights([card for card in cards if card != HIDDEN])
    if not hands.keys() & weights.keys():
        raise Impossible(Sentence("odds.cause.never_shown"), Sentence("odds.cure.person"), ("dealer_stands", "person"))
    return {kind: score for kind, score in hands.items() if kind in weights}, weights


def _retraced(cards: Sequence[str], rules: Rules, stands_on: int | None) -> dict[str, tuple[int, int]]:
    """For each kind of hidden card, the dealer's score, and whether it fits the stopping rule."""
    values = [UNKNOWN if card == HIDDEN else value_of(card) for card in cards]
    hidden, counting = cards.index(HIDDEN) if HIDDEN in cards else NO_CARD, rules.scoring
    return {
        kind: stopping_rule.retrace(counting, values, 0, len(values), hidden, value, stands_on or stopping_rule.PERSON)
        for value, kind in enumerate(KINDS if HIDDEN in cards else [""], 1)
    }


def _consistent_hands(
    cards: Sequence[str], rules: Rules, stands_on: int | None, unseen: Sequence[int] | None = None
) -> dict[str, int]:
    return {
        kind: score
        for kind, (score, fit) in _retraced(cards, rules, stands_on).items()
        if fit == stopping_rule.FITS and (not kind or unseen is None or unseen[KINDS.index(kind)])
    }


def _refusal(cards: Sequence[str], unseen: Sequence[int], rules: Rules, stands_on: int | None) -> Impossible:
    """Why the dealer cannot hold these cards, with the first change of one setting that would make it possible."""
    cause = _cause(cards, rules, stands_on)
    if stands_on is not None:
        for other in sorted(STOPPING_POINTS, key=lambda point: abs(point - stands_on)):
            if _consistent_hands(cards, rules, other, unseen):
                return Impossible(cause, Sentence("odds.cure.stands", stands=other), ("dealer_stands", other))
    if rules.deck_count == 1 and _consistent_hands(cards, rules, stands_on):
        return needs_two_decks(cause)
    shown = [card for card in cards if card != HIDDEN]
    for hides, moved in (("none", shown), ("last", [*shown, HIDDEN]), ("first", [HIDDEN, *shown])):
        if shown and HIDDEN in cards and _consistent_hands(moved, rules, stands_on, unseen):
            return Impossible(cause, Sentence(f"odds.cure.{hides}"), ("dealer", " ".join(moved)))
    for name in ("fourteen", "twos", "aces"):
        for value in rules.options()[name].values:
            if _consistent_hands(cards, rules.replace(**{name: value}), stands_on, unseen):
                option = rules.options()[name]
                cure = Sentence("odds.cure.rule", name=option.title, value=option.label(value))
                return Impossible(cause, cure, (name, value))
    return Impossible(cause)


def _cause(cards: Sequence[str], rules: Rules, stands_on: int | None) -> Sentence:
    dealer = describe(stands_on)
    if kinds := _consistent_hands(cards, rules, stands_on):
        names = [Sentence("odds.a_ten" if kind == "T" else f"cards.one.{kind}") for kind in kinds]
        return Sentence("odds.cause.none_left", dealer=dealer, cards=Series(names, "or"))
    if HIDDEN in cards:
        fits = {fit for _, fit in _retraced(cards, rules, stands_on).values()}
        too_early, too_late = stopping_rule.STOPPED_EARLIER in fits, stopping_rule.DRAWS_ON in fits
        fault = "stopped_earlier" if too_early else "draws_on" if too_late else "must_show"
        return Sentence(f"odds.cause.hidden.{'earlier_or_later' if too_early and too_late else fault}", dealer=dealer)
    scores = [score_of(cards[:size], rules.scoring) for size in range(1, len(cards) + 1)]
    for size, score in enumerate(scores[:-1], 1):
        if stopping_rule.stops(score, stands_on or stopping_rule.PERSON):
            return Sentence("odds.cause.stopped_earlier", dealer=dealer, count=size, score=score_words(score))
    return Sentence("odds.cause.draws_on", dealer=dealer, score=score_words(scores[-1]))
