"""A position as people describe it in an argument: the trick so far and a play, but not the other hands."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kaarttafel.cards import JOKER, RANKS, SUITS, read_cards
from kaarttafel.cards.reading import how_read
from kaarttafel.president.notation import Move, cards_of, read_move, sort_cards
from kaarttafel.president.rulebook import plays, possibilities
from kaarttafel.president.rulebook.bits import ALL_CARDS
from kaarttafel.president.rulebook.state import CoreRules
from kaarttafel.president.rules import Rules
from kaarttafel.words import BadInput, Sentence

MAX_TURNS = 32
MAX_HAND = 40
SEVERAL = 2
_BETWEEN_TURNS = re.compile(r"/|;|\||-?>|→|\n|\b(?:then|dan|daarna)\b", re.IGNORECASE)
_PASS = re.compile(r"\b((?:ik\s+|i\s+)?pas(?:s|sen)?)\b[.,]?", re.IGNORECASE)


@dataclass(frozen=True)
class Question:
    """Seat 0 leads the `trick`. Then `seat` tries `play`; None is whoever's turn it is.

    `left` is how many cards the play leaves (`SEVERAL` for two or more); with a `hand` that follows from it.
    `reversed` is the order when the trick began. `president_in` says that last round's president is another player,
    and still holds cards. `opening` says that the trick is the first of round one.

    `guessed_suits` says that some cards were given as a rank alone, and `readings` how doubtful words were taken.
    """

    rules: Rules
    trick: tuple[Move, ...] = ()
    play: Move | None = None
    hand: tuple[str, ...] = ()
    seat: int | None = None
    left: int = SEVERAL
    called: bool = True
    reversed: bool = False
    president_in: bool = False
    opening: bool = False
    guessed_suits: bool = False
    readings: tuple[Sentence, ...] = ()

    @property
    def cards_left(self) -> int:
        return len(self.hand) - len(self.play.cards) if self.hand and self.play else self.left


def _turns(trick: str) -> list[str]:
    turns = [part for part in _BETWEEN_TURNS.split(_PASS.sub(r"/\1/", trick)) if part.strip(" ,.")]
    if len(turns) > MAX_TURNS:
        raise BadInput("referee.too_many_turns", limit=MAX_TURNS)
    return turns


def read_trick(trick: str) -> list[Move]:
    """The turns of a trick as typed, in which a card may still lack its suit."""
    return [_read_turn(text) for text in _turns(trick)]


def read_question(rules: Rules, trick: str = "", play: str = "", hand: str = "", *, opening: bool = False) -> Question:
    """The cards of a question, as typed: `/` between turns, and a rank alone where suits do not count."""
    turns = _turns(trick)
    moves = [_read_turn(text) for text in turns]
    tried = _read_turn(play) if play.strip() else None
    held: Sequence[str] = read_cards(hand, suit_optional=True, as_spoken=True)
    if len(held) > MAX_HAND:
        raise BadInput("referee.hand_too_big", limit=MAX_HAND)
    named = [*(card for move in moves for card in move.cards), *(tried.cards if tried else ()), *held]
    bare = {card for card in named if card in RANKS}
    if bare and _suits_count(rules, [*moves, *filter(None, [tried])], held, opening):
        raise BadInput("referee.suits_count")
    used = Counter(named)
    moves = [move._replace(cards=_with_suits(move.cards, used)) for move in moves]
    if held and tried:
        held, cards = _play_from_hand(held, tried.cards, used)
        tried = tried._replace(cards=cards)
    elif tried:
        tried = tried._replace(cards=_with_suits(tried.cards, used))
    spoken = (text.strip().rstrip("! ") for text in (*turns, play, hand) if "=" not in text and not _PASS.search(text))
    readings = tuple(filter(None, (how_read(text, as_spoken=True) for text in spoken)))
    facts = Question(rules, opening=opening, guessed_suits=bool(bare), readings=readings)
    return replace(facts, trick=tuple(moves), play=tried, hand=_with_suits(held, used))


def suited_ranks(core: CoreRules, opening: bool) -> tuple[set[str], set[str]]:
    """The ranks whose suit a rule looks at: in any play, and in a play of one card."""
    in_any = plays.suit_matters_in_sets(core) | possibilities.required_opening(core) * opening
    masks = (ALL_CARDS if possibilities.can_lock_suits(core) else in_any, plays.suit_matters_alone(core))
    in_any_play, alone = ({card[0] for card in cards_of(core, mask)} for mask in masks)
    return in_any_play, alone


def _suits_count(rules: Rules, moves: Sequence[Move], hand: Sequence[str], opening: bool) -> bool:
    """Whether a rule would look at the suit of a card that was given without one."""
    in_any_play, alone = suited_ranks(rules.core, opening)
    turns = [*(move.cards for move in moves), *((card,) for card in hand)]
    return any(card in in_any_play or (len(cards) == 1 and card in alone) for cards in turns for card in cards)


def _read_play(text: str) -> tuple[str, ...]:
    loose = read_cards(text, suit_optional=True, as_spoken=True)
    # `K K` is a pair of kings, though it could be klaveren koning; as one play, `7 H` is the 7 of hearts.
    if len({card[0] for card in loose}) > 1:
        try:
            return tuple(read_cards(text))
        except BadInput:
            pass
    return tuple(loose)


def _read_turn(text: str) -> Move:
    if "=" in text or _PASS.search(text):
        return read_move(text)
    cards = _read_play(text.strip().rstrip("! "))
    if not cards:
        raise BadInput("president.empty_move")
    return Move(cards, (), text.strip().endswith("!"))


def _with_suits(cards: Sequence[str], used: Counter[str]) -> tuple[str, ...]:
    """Gives each bare rank the suit that is least in use: one suit for all where they could be a straight."""
    ranks = [card for card in cards if card in RANKS]
    suited = [card for card in cards if card not in RANKS]
    if len(set(ranks)) == len(ranks) > 1:
        given = [card[1] for card in suited if card != JOKER]
        suit = min(given or SUITS, key=lambda suit: sum(used[rank + suit] for rank in ranks))
        if not any(used[rank + suit] for rank in ranks):
            used.update(rank + suit for rank in ranks)
            return sort_cards([*suited, *(rank + suit for rank in ranks)])
    for rank in ranks:
        suited.append(min((rank + suit for suit in SUITS), key=used.__getitem__))
        used[suited[-1]] += 1
    return sort_cards(suited)


def _play_from_hand(
    hand: Sequence[str], play: Sequence[str], used: Counter[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The hand and the play, such that a bare rank in one of them is the card that the other names."""
    rest, shared, unmatched = list(hand), [], []
    for card in sorted(play, key=len, reverse=True):
        alike = [held for held in rest if held[0] == card[0] and (held == card or min(len(held), len(card)) == 1)]
        if alike:
            rest.remove(twin := max(alike, key=len))
            shared.append(max(card, twin, key=len))
        else:
            unmatched.append(card)
    suited = _with_suits(shared, used)
    return (*rest, *suited), sort_cards([*suited, *_with_suits(unmatched, used)])
