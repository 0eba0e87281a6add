"""A seat's view of 31 as blocks."""

from collections.abc import Sequence

from kaarttafel.table import blocks
from kaarttafel.table.blocks import Block, Button, Buttons, Felt, Field, Hand, Pile, Seat
from kaarttafel.table.thirty_one.actions import Bet, Buy, Deal, Draw, Stand
from kaarttafel.table.thirty_one.narration import chips, seat_name
from kaarttafel.thirty_one import Phase, View
from kaarttafel.thirty_one.hands import HIDDEN, score_words, value_of
from kaarttafel.words import number, say

_MOST_BET_BUTTONS = 5
_PAUSE_MS = {Phase.BETTING: 600, Phase.DEALER: 650, Phase.PLAYERS: 950}
_UNHURRIED_SEATS = 6


def felt(seen: View, lang: str, *, stakes: bool = True, names: Sequence[str] = ()) -> Felt:
    """The table and its seats. Without `stakes` it omits chips and the deck, for a lesson that is not about them."""
    seats = [_seat(seen, seat, lang, stakes, names) for seat in range(seen.rules.players)]
    badges = [say("play31.hand_number", lang, number=seen.number), say("play31.deck", lang, count=seen.cards_left)]
    return Felt(seats, [_dealers_pile(seen, lang)], badges if stakes else (), clockwise=False)


def _seat(seen: View, seat: int, lang: str, stakes: bool, names: Sequence[str]) -> Seat:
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
    return Seat(
        seat_name(seat, seen.seat, names).text(lang),
        title=say("play31.dealer", lang) if deals else "",
        shown=() if deals or you else blocks.cards(seen.hands[seat], lang),
        facts=facts,
        badge=badge,
        turn=say("table.turn", lang) if seat == seen.turn else "",
        you=you,
        out=out,
    )


def _dealers_pile(seen: View, lang: str) -> Pile:
    cards, score = seen.dealer_as_seen, seen.scores[seen.dealer]
    if seen.phase is Phase.DEALER or not cards:
        return Pile(say("play31.dealers_cards", lang), blocks.cards([HIDDEN] * len(cards), lang))
    if HIDDEN in cards or score is None:
        # An ace is left as it is, because what it counts depends on the hidden card.
        pips = sum(value_of(card) for card in cards if card[0] not in ("A", HIDDEN))
        total = " + ".join([*([str(pips)] if pips else []), *("A" for card in cards if card[0] == "A"), HIDDEN])
    else:
        total = score_words(score).text(lang)
    return Pile(say("play31.dealer_has", lang, score=total), blocks.cards(cards, lang))


def hand(seen: View, lang: str, *, marked: int | None = None, live: bool = True) -> Hand:
    """The reader's own cards. `marked` is the index of one that a hint points at."""
    cards, score = ((), None) if seen.seat is None else (seen.hands[seen.seat], seen.scores[seen.seat])
    hidden = seen.hidden if seen.seat == seen.dealer else None
    shown = [
        blocks.card(card, lang, note=say("play31.face_down", lang) if at == hidden else "", marked=at == marked)
        for at, card in enumerate(cards)
    ]
    label = say("play31.your_cards", lang, score=score_words(score)) if score is not None else ""
    return Hand(label, shown, "one" if live and seen.must_hide else "none")


def controls(seen: View, lang: str, *, enabled: bool = True, sort: bool | None = None) -> list[Block]:
    """The reader's buttons. While others play, draw and stand stay in their places, switched off.

    Unless `sort` is None, a dealer gets a switch with that value, to sort the open cards.
    """
    if seen.phase is Phase.OVER:
        return []
    if seen.phase is Phase.SETTLED:
        deal = Button(Deal(), say("play31.buttons.deal", lang), primary=True, enabled=enabled)
        buy = Button(Buy(), say("play31.buttons.buy", lang, chips=chips(seen.rules.chips)), enabled=enabled)
        return [Buttons([deal, buy if seen.rules.buy_in else None])]
    mine = enabled and seen.turn == seen.seat
    if seen.phase is Phase.BETTING and mine:
        return _betting(seen.allowed_bets, lang)
    # Neither is the main button: that would look like advice.
    draw = Button(Draw(), say("play31.buttons.draw", lang), enabled=mine)
    stand = Button(Stand(), say(f"play31.buttons.{'hide' if seen.must_hide else 'stand'}", lang), enabled=mine)
    sorting = [Field("switch", "sort", say("play31.sort", lang), sort)] if sort is not None and seen.must_hide else []
    return [Buttons([draw, stand]), *sorting]


def standings(seen: View, lang: str, names: Sequence[str] = ()) -> Block:
    net = [chips - bought for chips, bought in zip(seen.chips, seen.bought, strict=True)]
    columns = {"chips": seen.chips} | ({"bought": seen.bought, "net": tuple(net)} if seen.rules.buy_in else {})
    rows = [
        [seat_name(seat, seen.seat, names).text(lang), *(number(column[seat], lang) for column in columns.values())]
        for seat in sorted(range(len(net)), key=lambda seat: -net[seat])
    ]
    head = [say(f"play31.standings.{key}", lang) for key in ("player", *columns)]
    return blocks.Grid(say("play31.standings.caption", lang), head, rows)


def bot_pause(seen: View) -> float:
    """In milliseconds. At a larger table the bots hurry, or a person would wait a minute for each turn."""
    return _PAUSE_MS[seen.phase] * min(1.0, _UNHURRIED_SEATS / seen.rules.players)


def _betting(allowed: range, lang: str) -> list[Block]:
    if len(allowed) <= _MOST_BET_BUTTONS:
        return [Buttons([Button(Bet(count), chips(count).text(lang)) for count in allowed])]
    low, high = allowed[0], allowed[-1]
    return [
        Field("number", "bet", say("play31.your_bet", lang, low=low, high=high), str(low), limits=(low, high)),
        Buttons([Button(Bet(), say("play31.buttons.bet", lang), primary=True)]),
    ]
