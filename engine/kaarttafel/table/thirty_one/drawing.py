"""A seat's view of 31 as blocks, and the reader's action as a move."""

from kaarttafel import documents
from kaarttafel.table import view
from kaarttafel.table.thirty_one.telling import chips, seat_name
from kaarttafel.table.view import Json
from kaarttafel.thirty_one import Move, Phase, View, scoring
from kaarttafel.thirty_one.hands import HIDDEN, score_words, value_of
from kaarttafel.thirty_one.moves import DEAL, DRAW, STAND, STOP, read_move
from kaarttafel.words import BadInput, number, quoted, say

MOVE_ACTIONS = ("bet", "draw", "stand", "buy", "deal", "stop")
_MOST_BET_BUTTONS = 5


def felt(seen: View, lang: str, *, stakes: bool = True) -> Json:
    """The cloth. Without `stakes` it leaves out the chips and the deck, for a lesson that is not about them."""
    seats = [_seat(seen, seat, lang, stakes) for seat in range(seen.rules.players)]
    badges = [say("play31.hand_number", lang, number=seen.number), say("play31.deck", lang, count=seen.cards_left)]
    return view.felt(seats, [_dealers_pile(seen, lang)], badges if stakes else (), clockwise=False)


def _seat(seen: View, seat: int, lang: str, stakes: bool) -> Json:
    deals, you = seat == seen.dealer, seat == seen.seat
    facts = [chips(seen.chips[seat]).text(lang)] if stakes else []
    gain, score = seen.gains[seat], seen.scores[seat]
    if stakes and gain is not None:
        facts[0] += f" ({number(gain, lang, signed=bool(gain))})"
    elif stakes and seen.bets[seat]:
        facts.append(say("play31.bet_fact", lang, count=seen.bets[seat]))
    out = not seen.chips[seat]
    if score is not None and not deals and not you:
        badge = score_words(score).text(lang)
    else:
        badge = say("play31.out", lang) if out else ""
    return view.seat(
        seat_name(seat, seen.seat).text(lang),
        title=say("play31.dealer", lang) if deals else "",
        shown=() if deals or you else view.cards(seen.hands[seat], lang),
        facts=facts,
        badge=badge,
        turn=say("table.turn", lang) if seat == seen.turn else "",
        you=you,
        out=out,
    )


def _dealers_pile(seen: View, lang: str) -> Json:
    cards, score = seen.dealer_as_seen, seen.scores[seen.dealer]
    if seen.phase is Phase.DEALER or not cards:
        return view.pile(say("play31.dealers_cards", lang), view.cards([HIDDEN] * len(cards), lang))
    if HIDDEN in cards or score is None:
        # An ace is left as it is, because what it counts depends on the hidden card.
        pips = sum(value_of(card) for card in cards if card[0] not in ("A", HIDDEN))
        total = " + ".join([*([str(pips)] if pips else []), *("A" for card in cards if card[0] == "A"), HIDDEN])
    else:
        total = score_words(score).text(lang)
    return view.pile(say("play31.dealer_has", lang, score=total), view.cards(cards, lang))


def must_hide(seen: View) -> bool:
    """Whether the seat of this view is a dealer who, to stop, picks a card to keep face down."""
    score = seen.scores[seen.dealer]
    return seen.phase is Phase.DEALER and seen.seat == seen.dealer and not scoring.must_show(score or scoring.BUST)


def hand(seen: View, lang: str, *, marked: int | None = None, live: bool = True) -> Json:
    """The reader's own cards. `marked` is the index of one that a hint points at."""
    cards, score = ((), None) if seen.seat is None else (seen.hands[seen.seat], seen.scores[seen.seat])
    hidden = seen.hidden if seen.seat == seen.dealer else None
    shown = [
        view.card(card, lang, note=say("play31.face_down", lang) if at == hidden else "", marked=at == marked)
        for at, card in enumerate(cards)
    ]
    label = say("play31.your_cards", lang, score=score_words(score)) if score is not None else ""
    return view.hand(label, shown, "one" if live and must_hide(seen) else "none")


def controls(seen: View, lang: str, *, enabled: bool = True) -> list[Json]:
    """The reader's buttons. While others play, draw and stand stay in their places, switched off."""
    if seen.phase is Phase.OVER:
        return []
    if seen.phase is Phase.SETTLED:
        deal = view.button("deal", say("play31.buttons.deal", lang), primary=True, enabled=enabled)
        buy = view.button("buy", say("play31.buttons.buy", lang, chips=chips(seen.rules.chips)), enabled=enabled)
        return [view.buttons(deal, buy if seen.rules.buy_in else None)]
    mine = enabled and seen.turn == seen.seat
    if seen.phase is Phase.BETTING and mine:
        return _betting(seen.allowed_bets, lang)
    # Neither is the main button: that would look like advice.
    draw = view.button("draw", say("play31.buttons.draw", lang), enabled=mine)
    stand = view.button("stand", say(f"play31.buttons.{'hide' if must_hide(seen) else 'stand'}", lang), enabled=mine)
    return [view.buttons(draw, stand)]


def _betting(allowed: range, lang: str) -> list[Json]:
    if len(allowed) <= _MOST_BET_BUTTONS:
        return [view.buttons(*(view.button("bet", chips(n).text(lang), args={"chips": n}) for n in allowed))]
    low, high = allowed[0], allowed[-1]
    return [
        view.field("number", "bet", say("play31.your_bet", lang, low=low, high=high), low, limits=(low, high)),
        view.buttons(view.button("bet", say("play31.buttons.bet", lang), primary=True)),
    ]


def move_of(action: Json, seen: View) -> Move:
    """The move that one of the `MOVE_ACTIONS` stands for. Whether it is legal is for the game to say."""
    kind = action["type"]
    if kind == "bet":
        typed = str(action.get("chips", documents.field(action, "fields", dict, {}).get("bet", "")))
        try:
            return read_move(f"bet {typed}")
        except BadInput:
            raise BadInput("play31.not_a_bet", typed=quoted(typed)) from None
    if kind == "buy":
        return Move("buy", seen.rules.chips, seen.seat or 0)
    if kind == "stand" and must_hide(seen):
        cards = seen.hands[seen.dealer]
        chosen = documents.list_field(action, "cards", str, len(cards), []) or cards
        if len(chosen) != 1 or chosen[0] not in cards:
            raise BadInput("play31.choose_a_card")
        return Move("hide", cards.index(chosen[0]) + 1)
    return {"draw": DRAW, "stand": STAND, "deal": DEAL, "stop": STOP}[kind]
