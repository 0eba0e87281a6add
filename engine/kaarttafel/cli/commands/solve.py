"""`kaarttafel solve`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from kaarttafel.cli.flags import AsJson, Lang, RuleFlags, print_columns, print_json, rules_help
from kaarttafel.cli.thirty_one_flags import Players, ignored, print_ignored, read_rules
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.best_play.solution import DRAW, SHOW, Solution
from kaarttafel.thirty_one.exact_odds.verdict import kind_text
from kaarttafel.thirty_one.hands import value_of
from kaarttafel.words import brief_percent, number, say

if TYPE_CHECKING:
    from kaarttafel.analysis.thirty_one import BestPlay

EPILOG = rules_help(Rules)


def solve(
    first: Annotated[
        str | None, typer.Option(metavar="CARD", help="Only this first card of the player, with both strategies.")
    ] = None,
    rule: RuleFlags = None,
    players: Players = None,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Who has the edge in 31 when the player and the dealer both play best, the bet included, as proved bounds."""
    from kaarttafel.analysis import thirty_one
    from kaarttafel.analysis.progress import progress_bar
    from kaarttafel.analysis.thirty_one.best_play import findings
    from kaarttafel.analysis.thirty_one.exact_edge.edges import basis
    from kaarttafel.analysis.thirty_one.exact_edge.question import Question
    from kaarttafel.analysis.thirty_one.with_bets import BET_OPTIONS

    rules = read_rules(rule, players)
    with progress_bar(say("best_play.working", lang)) as progress:
        found = thirty_one.solve(rules, first, progress=progress)
    bets = found.with_bets
    left_out = ignored(rules, *(BET_OPTIONS if bets else ()))
    if as_json:
        answer: dict[str, object] = {"with_bets": asdict(bets)} if bets else {}
        print_json(answer | {"low": found.low, "high": found.high, **_json_details(found), "ignored": list(left_out)})
        return
    print(findings.claim_with_bets(bets, lang) if bets else found.claim(lang))
    print_ignored(left_out, lang)
    if bets:
        lines = [findings.proof(bets, lang), bets.advice(lang), found.claim(lang), bets.evenness(lang)]
        print(*filter(None, lines), sep="\n")
    print()
    rows = [(kind_text(one.first, lang), one.low, one.high) for one in found.solutions]
    rows += [(say("best_play.every_card", lang), found.low, found.high)] * (first is None)
    head = [say(key, lang) for key in ("odds.edge.first_card", "best_play.at_least", "best_play.at_most")]
    print_columns([head, *([name, *(number(end, lang, 6, signed=True) for end in ends)] for name, *ends in rows)])
    if first is not None:
        _print_common_hands(found.solutions[0], lang)
    print(say("best_play.proof", lang), basis(Question.of(rules), lang))


def _json_details(found: "BestPlay") -> dict[str, object]:
    if len(found.solutions) > 1:
        return {"by_first_card": {one.first: {"low": one.low, "high": one.high} for one in found.solutions}}
    (one,) = found.solutions
    player = {
        shown: [{"share": share, "belief": belief} for share, belief in plans]
        for shown, plans in one.player_table().items()
    }
    return {"first": one.first, "dealer": one.dealer_table(), "player": player}


def _print_common_hands(solution: Solution, lang: str) -> None:
    """Print the dealer's moves on hands of up to three cards that include a ten, which covers most stops."""

    def words(move: str, share: float) -> str:
        key, card = (move, "") if move in (DRAW, SHOW) else ("hide", kind_text(move, lang))
        return say(f"best_play.moves.{key}", lang, card=card, share=brief_percent(share, lang))

    hands = {hand: moves for hand, moves in solution.dealer_table().items() if len(hand.split()) <= 3 and "T" in hand}
    print(say("best_play.common_hands", lang))
    for hand in sorted(hands, key=lambda hand: sum(map(value_of, hand.split()))):
        moves = sorted(hands[hand].items(), key=lambda move: -move[1])
        cards = " ".join(kind_text(kind, lang) for kind in hand.split())
        print(f"  {cards:10}", ", ".join(words(*move) for move in moves))
    print()
