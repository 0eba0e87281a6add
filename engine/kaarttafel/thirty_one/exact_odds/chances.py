"""The odds of one situation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from kaarttafel.thirty_one import scoring
from kaarttafel.thirty_one.best_play.solution import stored_solution
from kaarttafel.thirty_one.exact_odds import win_chance
from kaarttafel.thirty_one.exact_odds.dealer import (
    BEST,
    STANDS_ON,
    Dealer,
    Solutions,
    best_dealers_hands,
    check_stopping_point,
    describe,
    hides_of,
    possible_hands,
)
from kaarttafel.thirty_one.exact_odds.win_chance import TIE
from kaarttafel.thirty_one.hands import HIDDEN, KINDS, deck_without, score_name, score_of, value_of
from kaarttafel.thirty_one.rules import Rules
from kaarttafel.thirty_one.situation import Cards, Impossible, check_supply, needs_two_decks, read, readings
from kaarttafel.thirty_one.state import MAX_HAND, UNKNOWN
from kaarttafel.words import BadInput, Sentence

# The options that change the odds of one player against the dealer.
ODDS_OPTIONS = ("decks", "twos", "aces", "fourteen")
# What an exact figure is for, unless it says otherwise. As in the rules, `players` counts the dealer.
MODEL = {"bets": "equal", "players": 2, "shuffle": "every_hand"}


@dataclass(frozen=True, kw_only=True)
class Odds:
    """Exact chances, and values per chip bet. Cards are told apart by kind: `A`, `2` to `9`, and `T` for any 10."""

    score: str
    """`28`, `14`, `2-2` where that beats 14, or `bust`."""
    next_card: Mapping[str, float]
    """The chances that one more card gives `bust`, `31` and `14`."""
    next_kinds: Mapping[str, float]
    """The chance of each kind being the next card."""
    next_scores: Mapping[str, str]
    """The score that each kind would give."""
    unseen: Mapping[str, int]
    """How many of each kind are left, the hidden card among them."""
    stand: float | None = None
    draw: float | None = None
    """The value of drawing one card and then playing best."""
    advice: str | None = None
    hidden: Mapping[str, float] = field(default_factory=dict)
    """The chance of each kind that the hidden card can be."""
    dealer_scores: Mapping[str, float] = field(default_factory=dict)
    """The chance of each score that the dealer can have, lowest first."""
    against: Sentence | None = field(default=None, compare=False)
    """A description of the dealer that these values assume."""
    settled: str | None = None
    """Why there is nothing to decide: `dealer_bust`, `dealer_31`, `bust` or `31`."""
    read_as: tuple[Sentence, ...] = field(default=(), compare=False)
    """How ambiguous input was interpreted, if there was any."""

    @property
    def busting(self) -> tuple[str, ...]:
        """The kinds that are left and would bust this hand."""
        return tuple(kind for kind in KINDS if self.unseen[kind] and self.next_scores[kind] == "bust")


def odds(
    hand: Cards,
    dealer: Cards | None = None,
    *,
    rules: Rules | None = None,
    dealer_stands: Dealer = STANDS_ON,
    gone: Cards = (),
    solutions: Solutions = stored_solution,
) -> Odds:
    """The odds of `hand`, from a fresh deck less the cards that are `gone`.

    `dealer` holds the dealer's cards in drawing order, with `?` first or last for the hidden one. `dealer_stands=None`
    is a person: any hidden card is possible, unless the hand would then have had to be shown. `"best"` is the dealer
    who plays best against the first card of `hand`, and sorts the open cards; `solutions` looks up that strategy.
    """
    rules = rules or Rules()
    if dealer_stands not in (None, BEST):
        check_stopping_point(dealer_stands)
    hand, dealer, gone = (cards if isinstance(cards, str) else list(cards) for cards in (hand, dealer or (), gone))
    mine, theirs = read(hand), read(dealer, hidden=True)
    if not mine:
        raise BadInput("odds.no_hand")
    seen = [*mine, *(card for card in theirs if card != HIDDEN), *read(gone)]
    check_supply(seen, rules.deck_count)
    unseen = deck_without(seen, rules.deck_count)
    if sum(unseen) <= (HIDDEN in theirs):
        raise too_few_cards("odds.no_card_left", rules)
    if dealer_stands == BEST:
        hands, weights = best_dealers_hands(theirs, unseen, rules, mine[0], solutions) if theirs else ({}, {})
    else:
        hands, weights = possible_hands(theirs, unseen, rules, dealer_stands) if theirs else {}, {}

    likely = {kind: unseen[KINDS.index(kind)] * weights.get(kind, 1) for kind in hands if kind}
    hidden = {kind: weight / sum(likely.values()) for kind, weight in likely.items()}
    alone = replace(_next_card(mine, unseen, hidden, rules.scoring), read_as=tuple(readings(hand, dealer, gone)))
    if not hands:
        return alone
    dealer_scores: dict[str, float] = {}
    for kind in sorted(hands, key=hands.__getitem__):
        name = score_name(hands[kind])
        dealer_scores[name] = dealer_scores.get(name, 0) + hidden.get(kind, 1.0)
    stand, draw, settled = _values(mine, unseen, hands, weights, rules.scoring)
    return replace(
        alone,
        stand=stand,
        draw=draw,
        advice="draw" if draw > stand + TIE else "stand",
        hidden=hidden,
        dealer_scores=dealer_scores,
        against=describe(dealer_stands, hides_of(theirs)),
        settled=settled,
    )


def too_few_cards(cause: str, rules: Rules) -> BadInput:
    return needs_two_decks(Sentence(cause)) if rules.deck_count == 1 else Impossible(Sentence(cause))


def _next_card(hand: Sequence[str], unseen: Sequence[int], hidden: Mapping[str, float], rules: scoring.Scoring) -> Odds:
    in_deck = sum(unseen) - bool(hidden)
    expected = {kind: count - hidden.get(kind, 0) for kind, count in zip(KINDS, unseen, strict=True)}
    after = {kind: score_of([*hand, kind], rules) for kind in KINDS}

    def chance(total: int) -> float:
        return min(1.0, sum(expected[kind] for kind in KINDS if scoring.total_of(after[kind]) == total) / in_deck)

    return Odds(
        score=score_name(score_of(hand, rules)),
        next_card={"bust": chance(0), "31": chance(31), "14": chance(14)},
        next_kinds={kind: expected[kind] / in_deck for kind in KINDS},
        next_scores={kind: score_name(after[kind]) for kind in KINDS},
        unseen=dict(zip(KINDS, unseen, strict=True)),
    )


def _values(
    hand: Sequence[str],
    unseen: Sequence[int],
    dealer: Mapping[str, int],
    weights: Mapping[str, float],
    rules: scoring.Scoring,
) -> tuple[float, float, str | None]:
    # The dealer draws first, so their bust or 31 settles the bet whatever the player holds.
    if dealer.get("") == scoring.BUST:
        return 1.0, 1.0, "dealer_bust"
    if dealer.get("") == scoring.THIRTY_ONE:
        return -1.0, -1.0, "dealer_31"
    score = score_of(hand, rules)
    if score == scoring.BUST:
        return -1.0, -1.0, "bust"
    search, values = win_chance.new_search(rules), [value_of(card) for card in hand]
    win_chance.begin(search, [0, *unseen])
    for kind, theirs in dealer.items():
        value = value_of(kind) if kind else UNKNOWN
        win_chance.suspect(search, value, theirs)
        search.likely[value] = weights.get(kind, 1.0)
    stand, draw = win_chance.winning_chances(search, sum(values), values.count(1), len(values), MAX_HAND)
    return 2 * stand - 1, 2 * draw - 1, "31" if score == scoring.THIRTY_ONE else None
