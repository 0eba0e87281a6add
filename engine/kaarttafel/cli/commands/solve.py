"""`kaarttafel solve`."""

from typing import TYPE_CHECKING, Annotated

import typer

from kaarttafel.cli.flags import AsJson, Lang, Language, RuleFlags, print_columns, print_json, rules_help
from kaarttafel.cli.thirty_one_flags import Players, ignored, print_ignored, read_rules
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.hands import value_of
from kaarttafel.thirty_one.solution import DRAW, SHOW, Solution
from kaarttafel.thirty_one.verdict import kind_text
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
    lang: Lang = Language.en,
    as_json: AsJson = False,
) -> None:
    """Who has the edge in 31 when the player and the dealer both play best, with the proof's two bounds."""
    from kaarttafel.analysis import thirty_one
    from kaarttafel.analysis.progress import progress_bar
    from kaarttafel.analysis.thirty_one.edges import basis
    from kaarttafel.analysis.thirty_one.question import Question

    rules = read_rules(rule, players)
    with progress_bar(say("best_play.working", lang)) as progress:
        found = thirty_one.solve(rules, first, progress=progress)
    if as_json:
        print_json({"low": found.low, "high": found.high, **_parts(found), "ignored": list(ignored(rules))})
        return
    print(found.claim(lang))
    if first is None and (varied := found.claim_with_bets(rules, lang)):
        print(varied)
    print_ignored(ignored(rules, "min_bet", "max_bet") if first is None else ignored(rules), lang)
    print()
    rows = [(kind_text(one.first, lang), one.low, one.high) for one in found.solutions]
    rows += [(say("best_play.every_card", lang), found.low, found.high)] * (first is None)
    head = [say(key, lang) for key in ("odds.edge.first_card", "best_play.at_least", "best_play.at_most")]
    print_columns([head, *([name, *(number(end, lang, 6, signed=True) for end in ends)] for name, *ends in rows)])
    if first is not None:
        _print_common_hands(found.solutions[0], lang)
    print(say("best_play.proof", lang), basis(Question.of(rules), lang))


def _parts(found: "BestPlay") -> dict[str, object]:
    if len(found.solutions) > 1:
        return {"by_first_card": {one.first: {"low": one.low, "high": one.high} for one in found.solutions}}
    (one,) = found.solutions
    player = {
        shown: [{"share": share, "belief": belief} for share, belief in plans]
        for shown, plans in one.player_table().items()
    }
    return {"first": one.first, "dealer": one.dealer_table(), "player": player}


def _print_common_hands(solution: Solution, lang: str) -> None:
    """The hands of up to three cards with a ten among them are most of what a dealer stops on."""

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
