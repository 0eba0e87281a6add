"""Between a draft of Presidenten and a round. A draft has the cards that are held now, and the trick so far."""

import random
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from kaarttafel.cards import JOKER
from kaarttafel.core.games import PRESIDENT, IllegalMove
from kaarttafel.core.wire import Json
from kaarttafel.president import Round, Rules
from kaarttafel.president.notation import Move, cards_of, read_move, sort_cards
from kaarttafel.president.referee.question import read_trick
from kaarttafel.president.rulebook import dealing, possibilities
from kaarttafel.table.drafts import DEALS, TABLE, Draft, Fault, extended, read_at, shuffled, with_suits, written
from kaarttafel.words import BadInput, Sentence, Series, say

Hands = Sequence[Sequence[str]]


def pack_of(rules: Rules) -> Counter[str]:
    cards = cards_of(rules.core, dealing.pack_cards(rules.core))
    return Counter(cards * rules.deck_count) + Counter({JOKER: rules.jokers})


def _cards(draft: Draft, rules: Rules) -> tuple[list[list[str]], list[Move]]:
    trick = read_at(TABLE, read_trick, draft.table)
    played = (card for move in trick for card in move.cards)
    hands, table = with_suits(draft.held(rules.players), played, pack_of(rules), PRESIDENT)
    suited = iter(table)
    return hands, [move._replace(cards=tuple(next(suited) for _ in move.cards)) for move in trick]


def record_of(draft: Draft) -> Json:
    return round_of(draft).record()


def round_of(draft: Draft) -> Round:
    """The round after the draft's trick, led by whichever seat leaves the draft's seat to move."""
    rules = Rules.read(draft.rules)
    hands, trick = _cards(draft, rules)
    empty = [seat for seat, hand in enumerate(hands) if not hand]
    # A seat without cards may have gone out in this trick.
    if empty and (draft.turn in empty or len(empty) > sum(bool(move.cards) for move in trick)):
        raise Fault(None, "exercises.faults.no_cards", number=(draft.turn if draft.turn in empty else empty[0]) + 1)
    refusal = None
    for back in range(rules.players):
        try:
            game = _played(draft, rules, hands, trick, (draft.turn - len(trick) - back) % rules.players)
        except IllegalMove as illegal:
            refusal = refusal or Fault(TABLE, "exercises.faults.trick", cause=_without_advice(illegal.sentence))
            continue
        if game and game.turn == draft.turn and all(game.hand(seat) == () for seat in empty):
            return game
    if empty:
        raise Fault(None, "exercises.faults.no_cards", number=empty[0] + 1)
    raise refusal or Fault(TABLE, "exercises.faults.turn", number=draft.turn + 1)


def _without_advice(refusal: Sentence) -> Sentence:
    """A refusal ends with what the player could do instead, which means nothing to an author."""
    return Series(refusal.parts[:-1], "space") if isinstance(refusal, Series) else refusal


def _played(draft: Draft, rules: Rules, hands: Hands, trick: list[Move], leader: int) -> Round | None:
    """Give each play back to whoever has the turn for it, and replay. None if an empty hand gets no cards that way."""
    dealt = [list(hand) for hand in hands]
    game = None
    for done in range(len(trick) + 1):
        # Until its play comes, an empty hand holds one of the cards that are still to be played.
        spare = [card for move in trick[done:] for card in move.cards[:1]]
        if len(spare) < dealt.count([]):
            return None
        game = _started(draft, rules, [hand or [spare.pop()] for hand in dealt], leader)
        for move in trick[:done]:
            game = game.play(_notation(move))
        if done < len(trick):
            dealt[game.turn or 0] += trick[done].cards
    return game


def _started(draft: Draft, rules: Rules, hands: Hands, leader: int) -> Round:
    required = cards_of(rules.core, possibilities.required_opening(rules.core)) if draft.opening else ()
    return Round.from_hands(
        rules,
        hands,
        turn=leader,
        reversed=draft.reversed and possibilities.can_revolt(rules.core),
        president=draft.president if draft.president in range(rules.players) else None,
        opening=next((card for card in required if card in hands[leader]), None),
    )


def _notation(move: Move) -> str:
    meant = iter(move.stand_ins)
    cards = [f"X={one}" if card == JOKER and (one := next(meant, "")) else card for card in move.cards]
    return f"{' '.join(cards)}!" if cards else "pass"


def dealt_up(draft: Draft, size: int, dice: random.Random, lang: str) -> Draft:
    """Every hand filled up to this many cards, as far as the pack goes."""
    rules = Rules.read(draft.rules)
    hands, trick = _cards(draft, rules)
    used = Counter(card for cards in (*hands, *(move.cards for move in trick)) for card in cards)
    return _dealt(draft, [max(0, size - len(hand)) for hand in hands], pack_of(rules) - used, dice, lang)


def _dealt(draft: Draft, wanted: Sequence[int], free: Counter[str], dice: random.Random, lang: str) -> Draft:
    """Under `must_play`, whoever passed cannot hold every card, so not each deal will do."""
    for _ in range(DEALS):
        stock = shuffled(free, dice)
        hands = [
            extended(hand, sort_cards(stock.pop() for _ in range(min(count, len(stock)))), lang)
            for hand, count in zip(draft.held(len(wanted)), wanted, strict=True)
        ]
        dealt = replace(draft, hands=(*hands, *draft.hands[len(hands) :]))
        with suppress(BadInput):
            round_of(dealt)
            break
    return dealt


def draft_of(game: Round, shown: Collection[int], seed: int = 0, *, first: int = 0, earlier: bool = False) -> Draft:
    """The seats that are still in this trick, from `first` on. Hands that are not `shown` get random unseen cards.

    Turns that a draft cannot express are left out, and so are earlier tricks, unless they are asked for.
    """
    view, players, dice = game.view(), game.rules.players, random.Random(seed)
    seen = Counter(card for step in view.steps if step.lies for card in step.cards)
    unseen = pack_of(game.rules) - seen - Counter(card for seat in shown for card in game.hand(seat))
    for steps in [view.steps] * earlier + [view.trick[start:] for start in range(len(view.trick) + 1)]:
        order = ((first + step) % players for step in range(players))
        seats = [s for s in order if not view.places[s] or any(step.seat == s for step in steps)]
        draft = Draft(
            "president",
            game.rules.replace(players=len(seats), decks=game.rules.decks or _decks(game.rules, len(seats))).settings(),
            tuple(written(game.hand(seat)) if seat in shown else "" for seat in seats),
            " / ".join(_typed(step.move) for step in steps),
            seats.index(game.turn or 0),
            opening=bool(game.start.opening) and len(steps) == len(view.steps),
            president=seats.index(view.president) if view.president in seats else None,
            redealt=any(seat not in shown and view.counts[seat] for seat in seats),
        )
        for was_reversed in (False, True):
            wanted = [0 if seat in shown else view.counts[seat] for seat in seats]
            dealt = _dealt(replace(draft, reversed=was_reversed), wanted, unseen, dice, "en")
            with suppress(BadInput):
                if round_of(dealt).reversed == game.reversed:
                    return dealt
    return dealt


def _decks(rules: Rules, players: int) -> int | None:
    """A smaller table keeps the number of decks that the full one had."""
    return None if rules.replace(players=players).deck_count == rules.deck_count else rules.deck_count


def _typed(move: str) -> str:
    read = read_move(move)
    return _notation(read).rstrip("!") if read.stand_ins else written(read.cards) or say("president_table.a_pass", "en")
