"""What the coach of 31 says to the dealer."""

from fractions import Fraction

from kaarttafel.cards import card_symbol
from kaarttafel.table import blocks
from kaarttafel.table.thirty_one.best_play import OnRequest
from kaarttafel.thirty_one import Move, View, bots, odds, scoring
from kaarttafel.thirty_one.coach.dealer import NOTICEABLE, DealerAdvice, advise_dealer, choice_of, move_for
from kaarttafel.thirty_one.exact_odds.dealer import Solutions
from kaarttafel.thirty_one.exact_odds.verdict import winning
from kaarttafel.thirty_one.hands import kind_of, score_of, score_words
from kaarttafel.words import BadInput, Sentence, Series, brief_percent, number, say

# A choice that best play makes less often than this is left out of a sentence.
RARE = 0.05
_EASY_FRACTIONS = {
    Fraction(1, 10),
    Fraction(9, 10),
    *(Fraction(times, of) for of in (3, 4, 5) for times in range(1, of)),
}


def _say(key: str, **values: object) -> Sentence:
    return Sentence(f"coach31.{key}", **values)


def how_often(share: float) -> Sentence:
    """`about two times in three`."""
    nearest = min(_EASY_FRACTIONS, key=lambda fraction: abs(fraction - share))
    return _say(f"often.{nearest.numerator}_in_{nearest.denominator}")


def _card(kind: str, seen: View) -> Sentence:
    """One of the dealer's own cards of this kind."""
    return card_symbol(next(card for card in seen.hands[seen.dealer] if kind_of(card) == kind))


def _choice(form: str, choice: str, seen: View) -> Sentence:
    if choice in ("draw", "show"):
        return _say(f"{form}.{choice}")
    return _say(f"{form}.hide", card=_card(choice, seen))


def _wins(advice: DealerAdvice, choice: str, lang: str) -> str:
    return brief_percent(winning(advice.values[choice]), lang)


def _bust_chance(seen: View) -> float | None:
    try:
        return odds(seen.hands[seen.dealer], rules=seen.rules, gone=seen.gone(seen.dealer)).next_card["bust"]
    except BadInput:
        return None


def verdict(advice: DealerAdvice, seen: View, solutions: Solutions, lang: str) -> Sentence:
    """What to do, and why."""
    usual = {choice: share for choice, share in advice.shares.items() if share >= RARE}
    if len(usual) > 1:
        *first, last = usual
        form = "do" if "draw" in usual else "pick"
        parts = [_say("part", choice=_choice(form, each, seen), often=how_often(usual[each])) for each in first]
        listed = Series([*parts, _say("otherwise", choice=_choice(form, last, seen))])
        mix = _say("mix" if _one_first_card(seen) else "mix_of_players", choices=listed)
        return mix if "draw" in usual else Series([_say("stand"), mix], "space")
    parts = [_say("order", choice=_choice("do", advice.best, seen)), _draw_or_stop(advice, seen, lang)]
    if advice.best not in ("draw", "show") and len(advice.values) > 2:
        parts.append(_why_this_card(advice, seen, solutions, lang))
    return Series(parts, "space")


def _one_first_card(seen: View) -> bool:
    return len({kind_of(hand[0]) for hand, bet in zip(seen.hands, seen.bets, strict=True) if bet}) == 1


def _draw_or_stop(advice: DealerAdvice, seen: View, lang: str) -> Sentence:
    stops = [choice for choice in advice.values if choice != "draw"]
    stop = advice.best if advice.best != "draw" else max(stops, key=advice.values.__getitem__)
    score, risk = score_words(seen.scores[seen.dealer] or scoring.BUST), _bust_chance(seen)
    blanks = {"score": score, "stop": _wins(advice, stop, lang), "draw": _wins(advice, "draw", lang)}
    lead = advice.values[advice.best] - advice.values["draw" if advice.best == stop else stop]
    if lead < NOTICEABLE:
        return _say("close", **blanks)
    if advice.best == stop:
        return _say("stop_wins", **blanks)
    return _say(
        "draw_wins" if risk is None else "worth_the_risk" if risk else "no_risk",
        **blanks,
        bust=brief_percent(risk or 0, lang),
    )


def _why_this_card(advice: DealerAdvice, seen: View, solutions: Solutions, lang: str) -> Sentence:
    worst = min((choice for choice in advice.values if choice != "draw"), key=advice.values.__getitem__)
    shown = list(seen.hands[seen.dealer])
    del shown[move_for(advice.best, seen).number - 1]
    firsts = [hand[0] for hand, bet in zip(seen.hands, seen.bets, strict=True) if bet]
    kinds = {
        kind for first in firsts if (found := solutions(seen.rules, first)) for kind in found.hidden_weights(shown)
    }
    others = sorted({score_of([*shown, kind], seen.rules.scoring) for kind in kinds} - {seen.scores[seen.dealer]})
    worse = _say("worse_card", card=_card(worst, seen), wins=_wins(advice, worst, lang))
    could_be = [_say("could_be", scores=Series(map(score_words, others), "or"))] if others else []
    return Series([*could_be, worse if advice.cost(worst) else _say("any_card")], "space")


def reasons(advice: DealerAdvice, seen: View, lang: str) -> blocks.Blocks:
    """Every choice with its chance of winning, and what the advice holds for."""
    head = ["", say("coach31.how_often", lang), say("play31.coach.wins", lang)]
    rows = [
        (
            _say("row", choice=_choice("do", each, seen)).text(lang),
            brief_percent(advice.shares.get(each, 0), lang),
            _wins(advice, each, lang),
        )
        for each in sorted(advice.values, key=lambda each: (-advice.shares.get(each, 0), -advice.values[each]))
    ]
    notes = [_say("sort")] * (len(seen.hands[seen.dealer]) > 2 and seen.must_hide) + [caveat(seen)]
    return [blocks.Grid("", head, rows), blocks.Text(Series(notes, "space").text(lang), "quiet")]


def is_alone(seen: View) -> bool:
    """Whether the dealer has one player in this hand."""
    return sum(map(bool, seen.hands)) - bool(seen.hands[seen.dealer]) == 1


def is_fresh(seen: View) -> bool:
    return seen.number == 1 or seen.rules.shuffle == "every_hand"


def caveat(seen: View) -> Sentence:
    """Best play is proved for one player and a fresh deck only."""
    return _say("proved" if is_alone(seen) and is_fresh(seen) else "guide")


def hint(seen: View, solutions: OnRequest, lang: str) -> tuple[Sentence, blocks.Blocks]:
    """Without a solution for these rules, a rule of thumb."""
    score = seen.scores[seen.dealer]
    if score is None:
        return Sentence("play31.ask.first_card"), []
    if not seen.cards_left:
        return Sentence("game31.refused.deck_empty"), []
    if advice := advise_dealer(seen, solutions):
        return verdict(advice, seen, solutions, lang), reasons(advice, seen, lang)
    usual = bots.Steady()
    key = "fourteen" if scoring.must_show(score) else "draw" if usual(seen).kind == "draw" else "stand"
    return Series([_say(f"thumb.{key}", usual=usual.dealer_stands), solutions.excuse], "space"), []


def mistake_note(seen: View, move: Move, solutions: Solutions, lang: str) -> Sentence | None:
    """The better choice and what this one cost, if it was a mistake."""
    advice, score = advise_dealer(seen, solutions), seen.scores[seen.dealer]
    if advice is None or score is None or not (cost := advice.cost(made := choice_of(move, seen))):
        return None
    return _say(
        "mistake",
        score=score_words(score),
        better=_choice("doing", advice.best, seen),
        wins=_wins(advice, advice.best, lang),
        made=_choice("doing", made, seen),
        won=_wins(advice, made, lang),
        cost=number(cost * sum(seen.bets), lang, 2),
    )
