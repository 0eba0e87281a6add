"""`kaarttafel odds`."""

from functools import partial
from typing import Annotated

import typer

from kaarttafel import thirty_one
from kaarttafel.cli.flags import AsJson, Lang, RuleFlags, print_columns, print_json, rules_help
from kaarttafel.cli.thirty_one_flags import Gone, Players, ignored, print_ignored, read_rules, remedies_as_flags
from kaarttafel.thirty_one.best_play.solution import Solution, stored_solution
from kaarttafel.thirty_one.exact_odds import verdict
from kaarttafel.thirty_one.exact_odds.dealer import STANDS_ON, read_dealer
from kaarttafel.words import percent, say

EPILOG = rules_help(thirty_one.Rules)


def odds(
    hand: Annotated[str, typer.Option(metavar="CARDS", help='Your cards, such as "10 K 8".')],
    dealer: Annotated[
        str | None, typer.Option(metavar="CARDS", help="The dealer's cards as drawn, with ? first or last if hidden.")
    ] = None,
    dealer_stands: Annotated[
        str, typer.Option(metavar="N", help='A total, "best" for best play, or "person" for no fixed rule.')
    ] = str(STANDS_ON),
    gone: Gone = None,
    rule: RuleFlags = None,
    players: Players = None,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """The exact odds of a hand of 31: the next card, and whether to stand or draw."""
    rules, stands_on = read_rules(rule, players), read_dealer(dealer_stands)
    with remedies_as_flags():
        found = thirty_one.odds(
            hand, dealer, rules=rules, dealer_stands=stands_on, gone=gone or (), solutions=partial(_solution_for, lang)
        )
    if as_json:
        answer: dict[str, object] = {"score": found.score, "next_card": found.next_card, "busting": found.busting}
        if found.read_as:
            answer["read_as"] = [said.text(lang) for said in found.read_as]
        if found.against:
            answer |= {name: getattr(found, name) for name in ("stand", "draw", "advice", "hidden", "dealer_scores")}
            answer |= {"settled": found.settled, "dealer_stands": stands_on, "against": found.against.text(lang)}
        print_json(answer | {"ignored": list(ignored(rules))})
        return
    print(verdict.headline(found, lang))
    print_ignored(ignored(rules), lang)
    if not verdict.is_open(found):
        return
    if choices := verdict.choices(found, lang):
        print()
        print_columns([("", say("odds.value", lang), say("odds.wins", lang)), *choices])
    print(verdict.next_card_text(found, lang))
    if found.hidden:
        chances = [f"{verdict.kind_text(kind, lang)} ({percent(share, lang)})" for kind, share in found.hidden.items()]
        print(say("odds.hidden_is", lang, chances=", ".join(chances)))
    print(verdict.assumption(found, lang))


def _solution_for(lang: str, rules: thirty_one.Rules, first: str) -> Solution:
    """Import the solver only if no solution is stored, because it is slow to load."""
    if stored := stored_solution(rules, first):
        return stored
    from kaarttafel.analysis.progress import progress_bar
    from kaarttafel.analysis.thirty_one import solve

    with progress_bar(say("best_play.working", lang)) as progress:
        return solve(rules, first, progress=progress).solutions[0]
