"""A question of the drill, for a player or for the dealer: how it is asked, what each answer costs, and why."""

from dataclasses import dataclass

from kaarttafel.table import blocks
from kaarttafel.table.thirty_one import dealer_coach, player_coach
from kaarttafel.table.thirty_one.best_play import OnRequest
from kaarttafel.thirty_one import Move, Odds, Phase, View, coach
from kaarttafel.thirty_one.coach.dealer import choice_of
from kaarttafel.thirty_one.exact_odds.dealer import BEST, Dealer, describe
from kaarttafel.thirty_one.hands import score_words
from kaarttafel.words import BadInput, Sentence


@dataclass(frozen=True)
class Question:
    """`costs` maps every answer to its expected loss per chip bet. `best` has the answers that `verdict` recommends."""

    asked: Sentence
    hint: Sentence
    costs: dict[str, float]
    best: tuple[str, ...]
    verdict: Sentence
    reasons: blocks.Blocks


def answer_of(move: Move, seen: View) -> str:
    return choice_of(move, seen) if seen.phase is Phase.DEALER else move.kind


def question(seen: View, dealer: Dealer, solutions: OnRequest, lang: str) -> Question | None:
    """The question for the seat in turn; None while the solution that it needs is not available."""
    if seen.turn != seen.seat or seen.phase is Phase.BETTING or seen.rules.players != 2:
        raise BadInput("table.bad_request")
    if (seen.phase is Phase.DEALER or dealer == BEST) and not solutions(seen.rules, seen.hands[1 - seen.dealer][0]):
        return None
    if advice := coach.advise_dealer(seen, solutions):
        return Question(
            Sentence("coach31.drill.ask", score=score_words(seen.scores[seen.dealer] or 0)),
            Sentence("coach31.drill.hint"),
            {choice: advice.cost(choice) for choice in advice.values},
            tuple(choice for choice, share in advice.shares.items() if share >= dealer_coach.RARE),
            *dealer_coach.hint(seen, solutions, lang),
        )
    if found := coach.advise(seen, dealer, solutions):
        return _for_a_player(found, dealer, lang)
    raise BadInput("table.bad_request")


def _for_a_player(found: Odds, dealer: Dealer, lang: str) -> Question:
    worth = player_coach.values(found)
    return Question(
        Sentence("play31.drill.ask", score=found.score, dealer=describe(dealer, "first")),
        Sentence("play31.drill.hint", score=found.score, bust=player_coach.figures(found, lang)["bust"]),
        {move: max(worth.values()) - value for move, value in worth.items()},
        (found.advice or "",),
        player_coach.verdict(found, lang),
        player_coach.reasons(found, lang),
    )
