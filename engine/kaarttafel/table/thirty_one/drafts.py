"""Between a draft of 31 and a record. A draft has each seat's cards in drawing order, and the next cards."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from kaarttafel.cards import DECK
from kaarttafel.core.games import THIRTY_ONE
from kaarttafel.core.wire import Json
from kaarttafel.documents import FORMAT
from kaarttafel.table.drafts import (
    DEALS,
    TABLE,
    Draft,
    Fault,
    extended,
    read_at,
    read_typed,
    shuffled,
    with_suits,
    written,
)
from kaarttafel.thirty_one import Game, Rules, View, read_record, scoring
from kaarttafel.thirty_one.exact_odds.dealer import STANDS_ON
from kaarttafel.thirty_one.hands import HIDDEN, score_of
from kaarttafel.words import BadInput, known

NEXT_CARDS = 5


def pack_of(rules: Rules) -> Counter[str]:
    return Counter(DECK * rules.deck_count)


def _cards(draft: Draft, rules: Rules) -> tuple[list[list[str]], list[str]]:
    return with_suits(draft.held(rules.players), read_at(TABLE, read_typed, draft.table), pack_of(rules), THIRTY_ONE)


def record_of(draft: Draft) -> Json:
    rules = Rules.read(draft.rules)
    hands, deck = _cards(draft, rules)
    for seat, hand in enumerate(hands):
        if not hand and seat != draft.dealer:
            raise Fault(None, "exercises.faults.no_cards", number=seat + 1)
    record: Json = {"format": FORMAT, "game": THIRTY_ONE, "rules": rules.settings(), "dealer": draft.dealer}
    record |= {"hands": [" ".join(hand) for hand in hands], "turn": draft.turn, "deck": " ".join(deck), "rest": True}
    if 1 < draft.hidden <= len(hands[draft.dealer]) and draft.turn != draft.dealer:
        record["hidden"] = draft.hidden
    try:
        read_record(record)
    except BadInput as error:
        # A record counts its seats from 0, and the editor its players from 1.
        own, at = f"exercises.faults.{error.sentence.key.rpartition('.')[2]}", error.sentence.values.get("seat")
        if known(own) and isinstance(at, int):
            raise Fault(at, own, number=at + 1) from None
        raise Fault(None, error.sentence) from None
    return record


def _is_possible(draft: Draft) -> bool:
    try:
        return bool(record_of(draft))
    except BadInput:
        return False


def _stops(cards: Sequence[str], rules: Rules) -> bool:
    return bool(cards) and scoring.stops(score_of(cards, rules.scoring), STANDS_ON)


def dealt_up(draft: Draft, size: int, dice: random.Random, lang: str) -> Draft:
    """A first card for whoever has none, a hand on which the dealer stands, and `size` next cards."""
    rules = Rules.read(draft.rules)
    hands, deck = _cards(draft, rules)
    free = pack_of(rules) - Counter(card for cards in (*hands, deck) for card in cards)
    for _ in range(DEALS):
        stock = shuffled(free, dice)
        added = [[stock.pop()] if stock and not hand else [] for hand in hands]
        drawn = added[draft.dealer]
        while drawn and stock and draft.turn != draft.dealer and not _stops(drawn, rules):
            drawn.append(stock.pop())
        typed = [extended(hand, cards, lang) for hand, cards in zip(draft.held(rules.players), added, strict=True)]
        table = extended(draft.table, stock[: max(0, size - len(deck))], lang)
        dealt = replace(draft, hands=(*typed, *draft.hands[rules.players :]), table=table)
        if _is_possible(dealt):
            break
    return dealt


def _draft(seen: View, hands: Sequence[Sequence[str]], deck: Sequence[str]) -> Draft:
    """Seats that have no chips left are dropped."""
    seats = [seat for seat, hand in enumerate(hands) if hand or seat == seen.dealer]
    rules = seen.rules.replace(players=len(seats))
    rules = rules if rules.deck_count == seen.rules.deck_count else rules.replace(decks=seen.rules.deck_count)
    return Draft(
        "thirty-one",
        rules.settings(),
        tuple(written(hands[seat]) for seat in seats),
        written(deck),
        seats.index(seen.dealer if seen.turn is None else seen.turn),
        dealer=seats.index(seen.dealer),
        hidden=(seen.hidden or 0) + 1,
    )


def last_turn(game: Game) -> Game:
    """The game itself, or once its hand is settled, the position before that."""
    record = game.record(this_hand=True)
    while game.turn is None and record["moves"]:
        record["moves"].pop()
        game = read_record(record)
    return game


def open_draft(game: Game, next_cards: int) -> Draft:
    return _draft(game.view(), game.hands, game.deck[:next_cards])


def draft_of(seen: View, seed: int) -> Draft:
    """From a seat's view alone. The dealer's hidden cards and the next cards are drawn from those not seen.

    A hidden card on which the usual dealer would have stood is preferred.
    """
    dice, drafts = random.Random(seed), []
    unseen = pack_of(seen.rules) - Counter(card for hand in seen.hands for card in hand)
    for _ in range(DEALS):
        stock = shuffled(unseen, dice)
        hands = [[stock.pop() if card == HIDDEN else card for card in hand] for hand in seen.hands]
        is_usual = _stops(hands[seen.dealer], seen.rules) and not _stops(hands[seen.dealer][:-1], seen.rules)
        drafts.append((not is_usual, replace(_draft(seen, hands, stock[:NEXT_CARDS]), redealt=True)))
    ordered = [draft for _, draft in sorted(drafts, key=lambda found: found[0])]
    return next(filter(_is_possible, ordered), ordered[0])
