"""Turning a question into a whole round, for advice. The other hands are random: only their sizes matter."""

import random
from collections import Counter

from kaarttafel.cards import JOKER
from kaarttafel.core.games import IllegalMove
from kaarttafel.president import notation
from kaarttafel.president.referee.judging import Replay, replay_trick
from kaarttafel.president.referee.question import Question
from kaarttafel.president.round import Round
from kaarttafel.president.rulebook import dealing, possibilities
from kaarttafel.president.rulebook.state import NOBODY
from kaarttafel.words import BadInput

# Under `must_play`, whoever passed cannot have held a card that would do, and so some deals do not fit.
_DEALS = 60


def imagined_round(question: Question, others_hold: int) -> Round:
    """The round after the question's trick, in which each other player holds this many cards, if the pack has them."""
    rules, replay = question.rules, replay_trick(question.rules.core, question)
    if replay.stop is not None or not question.hand or replay.table.interrupted != NOBODY:
        raise BadInput("referee.no_advice")
    pack = Counter(notation.cards_of(rules.core, dealing.pack_cards(rules.core)) * rules.deck_count)
    unseen = list((pack + Counter({JOKER: rules.jokers}) - replay.seen).elements())
    each = min(others_hold, len(unseen) // (rules.players - 1))
    dice = random.Random(0)
    for _ in range(_DEALS if each else 0):
        dice.shuffle(unseen)
        try:
            return _played_out(question, replay, unseen, each)
        except IllegalMove:
            continue
    raise BadInput("referee.no_deal")


def _played_out(question: Question, replay: Replay, unseen: list[str], each: int) -> Round:
    rules, stock = question.rules, iter(unseen)
    hands = [
        list(question.hand) if seat == replay.seat else [next(stock) for _ in range(each)]
        for seat in range(rules.players)
    ]
    for turn in replay.turns:
        hands[turn.step.seat] += turn.step.cards
    president = replay.table.president if question.president_in else None
    opening = next(iter(set(notation.cards_of(rules.core, rules.core.opening_card)) & set(hands[0])), None)
    game = Round.from_hands(
        rules,
        hands,
        reversed=question.reversed and possibilities.can_revolt(rules.core),
        president=president,
        opening=opening if question.opening else None,
    )
    for turn in replay.turns:
        game = game.play(f"{turn.step.move}!")
    return game
