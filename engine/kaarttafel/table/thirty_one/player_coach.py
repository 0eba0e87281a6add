"""What the coach of 31 says and shows."""

from collections.abc import Mapping
from functools import lru_cache

from kaarttafel.table import blocks
from kaarttafel.table.thirty_one import bet_coach, dealer_coach
from kaarttafel.table.thirty_one.best_play import NO_HOST, OnRequest, cached_solution
from kaarttafel.table.thirty_one.dealer_coach import RARE, how_often
from kaarttafel.thirty_one import Move, Odds, Phase, View, coach
from kaarttafel.thirty_one.coach.dealer import NOTICEABLE
from kaarttafel.thirty_one.exact_odds.dealer import BEST, Dealer, describe
from kaarttafel.thirty_one.exact_odds.verdict import choices, winning
from kaarttafel.thirty_one.exact_odds.win_chance import TIE
from kaarttafel.words import Sentence, brief_percent, number, percent, say

# Cached, because a mistake stays on screen for many taps, until the hand is over.
mistake_of = lru_cache(maxsize=256)(coach.review)


def values(found: Odds) -> dict[str, float]:
    return {"stand": found.stand or 0.0, "draw": found.draw or 0.0}


def figures(found: Odds, lang: str) -> dict[str, object]:
    """The odds, formatted for the placeholders of a sentence."""
    worth = values(found)
    return {
        **{move: percent(winning(value), lang) for move, value in worth.items()},
        "gap": small(abs(worth["stand"] - worth["draw"]), lang),
        "bust": percent(found.next_card["bust"], lang),
        "dealer": found.against,
    }


def small(amount: float, lang: str) -> str:
    return number(amount, lang, 2 if amount >= 0.01 else 4)


def verdict(found: Odds, lang: str) -> Sentence:
    worth = values(found)
    key = "tie" if abs(worth["stand"] - worth["draw"]) <= TIE else found.advice
    return Sentence(f"play31.coach.{key}", **figures(found, lang))


def mistake_note(seen: View, move: Move, dealer_stands: Dealer, lang: str) -> Sentence | None:
    """If the move was a mistake: the better move and the cost. It uses only solutions that are already available."""
    if seen.phase is Phase.BETTING:
        return bet_coach.mistake_note(seen, move, dealer_stands, lang)
    if seen.phase is Phase.DEALER:
        return dealer_coach.mistake_note(seen, move, cached_solution, lang)
    mistake = mistake_of(seen, move, dealer_stands, cached_solution)
    if mistake is None or seen.turn is None:
        return None
    bet = seen.bets[seen.turn]
    blanks = {"score": mistake.odds.score, "cost": small(mistake.cost * bet, lang), "bet": bet}
    return Sentence(f"play31.coach.should_{mistake.odds.advice}", **figures(mistake.odds, lang), **blanks)


def _kinds(label: str, notes: Mapping[str, str], lang: str) -> blocks.Hand | None:
    return blocks.Hand(label, [blocks.card(kind, lang, note=note) for kind, note in notes.items()]) if notes else None


def reasons(found: Odds, lang: str) -> blocks.Blocks:
    """The two values, the cards that bust the hand, and what the hidden card can be."""
    head = ["", say("play31.coach.wins", lang), say("play31.coach.per_chip", lang)]
    busting = {kind: f"{found.unseen[kind]}×" for kind in found.busting}
    hidden = {kind: brief_percent(chance, lang) for kind, chance in found.hidden.items()}
    return [
        blocks.Grid("", head, [(move, chance, value) for move, value, chance in choices(found, lang)]),
        _kinds(say("play31.coach.hidden", lang), hidden, lang),
        _kinds(say("play31.coach.busting", lang, bust=percent(found.next_card["bust"], lang)), busting, lang),
        blocks.Text(say("play31.coach.assumes", lang, dealer=found.against), "quiet"),
    ]


def hint(
    seen: View, dealer_stands: Dealer, lang: str, solutions: OnRequest = NO_HOST
) -> tuple[Sentence, blocks.Blocks]:
    """Advice for the seat in turn, with the blocks that back it up."""
    if seen.phase is Phase.BETTING:
        return bet_coach.hint(seen, dealer_stands, solutions, lang)
    if seen.phase is Phase.DEALER:
        return dealer_coach.hint(seen, solutions, lang)
    if coach.draws_freely(seen, None):
        return Sentence("play31.coach.free"), []
    found = coach.advise(seen, dealer_stands, solutions)
    if found is None:
        return Sentence("play31.coach.no_odds"), []
    if found.against is None or found.against.key != describe(BEST).key:
        return verdict(found, lang), reasons(found, lang)
    share = coach.draw_share(seen, solutions) or 0
    mixes = RARE <= share <= 1 - RARE and abs(values(found)["stand"] - values(found)["draw"]) < NOTICEABLE
    said = Sentence("coach31.player_mixes", often=how_often(share)) if mixes else verdict(found, lang)
    return said, [*reasons(found, lang), blocks.Text(dealer_coach.caveat(seen).text(lang), "quiet")]
