"""What the coach of 31 says about the bet."""

from kaarttafel.cards import card_symbol
from kaarttafel.table import blocks
from kaarttafel.table.thirty_one import dealer_coach
from kaarttafel.table.thirty_one.best_play import OnRequest, cached_solution
from kaarttafel.table.thirty_one.narration import chips
from kaarttafel.thirty_one import Move, View, bots
from kaarttafel.thirty_one.coach.betting import BetAdvice, advise_bet
from kaarttafel.thirty_one.exact_odds.dealer import BEST, Dealer, describe
from kaarttafel.words import Sentence, Series, number


def _say(key: str, **values: object) -> Sentence:
    return Sentence(f"coach31.bet.{key}", **values)


def _worth(advice: BetAdvice, seen: View, lang: str) -> Sentence:
    key = ("wins" if advice.value > 0 else "loses") + ("_floor" if advice.is_floor else "")
    card, amount = card_symbol(seen.hand[0]), number(100 * abs(advice.value), lang, 1)
    return _say(key, card=card, amount=amount, dealer=describe(advice.against, "first"))


def hint(seen: View, dealer: Dealer, solutions: OnRequest, lang: str) -> tuple[Sentence, blocks.Blocks]:
    """Only a dealer who plays best is worth starting a solve for. Without a value for the card, a rule of thumb."""
    if len(seen.allowed_bets) == 1:
        order = _say("only", chips=chips(seen.allowed_bets[0]))
    else:
        good = [Sentence(f"cards.one.{kind}") for kind in bots.good_first_cards(seen.rules)]
        order = _say("thumb", cards=Series(good, "or"))
    advice = advise_bet(seen, dealer, solutions if dealer == BEST else cached_solution)
    if advice is None:
        return Series([order, solutions.excuse if dealer == BEST else _say("no_value")], "space"), []
    if len(seen.allowed_bets) > 1:
        key = "high" if advice.value > 0 else "safe" if advice.is_floor else "low"
        order = _say(f"{key}_close" if advice.is_close and key != "safe" else key, chips=chips(advice.bet))
    basis = _say("exact" if dealer_coach.is_alone(seen) and dealer_coach.is_fresh(seen) else "guide")
    return Series([order, _worth(advice, seen, lang)], "space"), [blocks.Text(basis.text(lang), "quiet")]


def mistake_note(seen: View, move: Move, dealer: Dealer, lang: str) -> Sentence | None:
    """The better bet and what this one cost, if it was a mistake."""
    advice = advise_bet(seen, dealer, cached_solution)
    if advice is None or move.kind != "bet" or not (cost := advice.cost(move.number)):
        return None
    parts = [
        _say("better" if dealer_coach.is_fresh(seen) else "better_unless", chips=chips(advice.bet)),
        _worth(advice, seen, lang),
        _say("cost_floor" if advice.is_floor else "cost", bet=move.number, cost=number(cost, lang, 2)),
    ]
    return Series(parts, "space")
