"""Whether a move is allowed, and if not, why. The list of options comes from the same check."""

from kaarttafel.core.games import IllegalMove
from kaarttafel.thirty_one import rulebook, scoring
from kaarttafel.thirty_one.moves import DEAL, DRAW, STAND, STOP, Move
from kaarttafel.thirty_one.position import Phase, Position
from kaarttafel.words import Sentence

LARGEST_BUY_IN = 10_000
_KINDS = {
    Phase.BETTING: ("bet",),
    Phase.DEALER: ("draw", "stand", "hide", "hide_sorted"),
    Phase.PLAYERS: ("draw", "stand"),
    Phase.SETTLED: ("buy", "deal", "stop"),
    Phase.OVER: (),
}


def _illegal(reason: str, detail: str = "", /, **values: object) -> IllegalMove:
    return IllegalMove(reason, Sentence(f"game31.refused.{detail or reason}", **values))


def refusal(position: Position, move: Move) -> IllegalMove | None:
    phase = position.phase
    if phase is Phase.OVER:
        return _illegal("game_over")
    if move.kind == "buy" and not position.rules.buy_in:
        return _illegal("no_buy_in")
    if move.kind not in _KINDS[phase]:
        return _illegal("not_now", f"not_now.{phase}")
    if phase is Phase.BETTING:
        return _bet_refusal(position, move.number)
    if phase is Phase.DEALER:
        return _dealer_refusal(position, move)
    return _between_hands_refusal(position, move) if phase is Phase.SETTLED else None


def _bet_refusal(position: Position, chips: int) -> IllegalMove | None:
    allowed = position.allowed_bets
    if chips in allowed:
        return None
    low, high = allowed[0], allowed[-1]
    advice = Sentence("game31.bet_exactly", count=low) if low == high else Sentence("game31.bet", low=low, high=high)
    if chips < low:
        return _illegal("bet_too_low", least=position.rules.min_bet, advice=advice)
    if high == position.rules.max_bet:
        return _illegal("bet_too_high", most=high, advice=advice)
    reason = "not_enough_chips" if high == position.table.chips[position.table.turn] else "dealer_cannot_pay"
    return _illegal(reason, count=high, advice=advice)


def _dealer_refusal(position: Position, move: Move) -> IllegalMove | None:
    held = position.table.sizes[position.dealer]
    if move.kind == "draw":
        return None if rulebook.cards_left(position.table) else _illegal("deck_empty")
    if not held:
        return _illegal("must_draw")
    if scoring.must_show(position.table.scores[position.dealer]):
        return None if move.kind == "stand" else _illegal("must_show")
    if move.kind == "stand":
        return _illegal("must_hide")
    return None if 1 <= move.number <= held else _illegal("no_such_card", count=held)


def _between_hands_refusal(position: Position, move: Move) -> IllegalMove | None:
    if move.kind == "deal" and rulebook.one_holds_all(position.core, position.table):
        return _illegal("nobody_to_play")
    if move.kind == "buy" and not 0 <= move.seat < position.rules.players:
        return _illegal("no_such_seat", last=position.rules.players - 1)
    if move.kind == "buy" and not 1 <= move.number <= LARGEST_BUY_IN:
        return _illegal("bad_buy_in", most=LARGEST_BUY_IN)
    return None


def options(position: Position) -> list[str]:
    """Every legal move, without `sorted`. A buy-in is listed once for each seat, for the starting number of chips."""
    if position.phase is Phase.BETTING:
        return [f"bet {chips}" for chips in position.allowed_bets]
    moves = [DRAW, STAND]
    if position.phase is Phase.DEALER:
        moves += [Move("hide", number + 1) for number in range(position.table.sizes[position.dealer])]
    elif position.phase is Phase.SETTLED:
        moves = [DEAL, STOP, *(Move("buy", position.rules.chips, seat) for seat in range(position.rules.players))]
    return [str(move) for move in moves if not refusal(position, move)]
