"""`kaarttafel edge`."""

from dataclasses import asdict
from typing import Annotated

import typer

from kaarttafel.cli.flags import AsJson, Lang, RuleFlags, print_columns, print_json, rules_help
from kaarttafel.cli.thirty_one_flags import Gone, Players, ignored, print_ignored, read_rules, remedies_as_flags
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.exact_odds import verdict
from kaarttafel.thirty_one.exact_odds.dealer import BEST, STANDS_ON, read_bot_dealer, read_stopping_point
from kaarttafel.thirty_one.hands import KINDS
from kaarttafel.words import Sentence, say

EPILOG = rules_help(Rules)


def edge(
    dealer_stands: Annotated[str, typer.Option(metavar="N|best", help="Where the dealer stands, or best play.")] = str(
        STANDS_ON
    ),
    hides: Annotated[str, typer.Option(metavar="first|last|none", help="The card that the dealer hides.")] = "first",
    player_stands: Annotated[
        str, typer.Option(metavar="N", help="The total on which the player stands, instead of best play.")
    ] = "best",
    gone: Gone = None,
    rule: RuleFlags = None,
    players: Players = None,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Who has the edge in 31: the exact worth of a hand to one player, and of each first card."""
    from kaarttafel.analysis.progress import progress_bar
    from kaarttafel.analysis.thirty_one.exact_edge.edges import basis, claim, claim_with_bets, edge_of
    from kaarttafel.analysis.thirty_one.exact_edge.question import Question
    from kaarttafel.analysis.thirty_one.with_bets import BET_OPTIONS
    from kaarttafel.analysis.workers import LocalWorkers
    from kaarttafel.core.steps import finish

    rules = read_rules(rule, players)
    with remedies_as_flags(), progress_bar(say("odds.edge.working", lang)) as progress:
        dealer, player = read_bot_dealer(dealer_stands), read_stopping_point(player_stands, "player")
        question = Question.of(rules, dealer, hides, player, gone or ())
        found = finish(edge_of(question, LocalWorkers()), progress)
    bets, left_out = found.betting(rules), ignored(rules, *BET_OPTIONS)
    if dealer == BEST and question.hides != question.essence.hides:
        hidden = Sentence(f"boards31.hides.{question.hides}")
        left_out["hides"] = Sentence("common.setting", option=Sentence("boards31.hides_label"), value=hidden)
    if as_json:
        print_json(
            {
                "player_ev": found.player_ev,
                "by_first_card": {kind: found.by_first_card.get(kind) for kind in KINDS},
                "with_bets": asdict(bets),
                "dealer_scores": found.dealer_scores,
                "dealer_stands": question.dealer_stands,
                "hides": question.provenance()["hides"],
                "player_stands": question.player_stands,
                "against": found.against.text(lang),
                "ignored": list(left_out),
            }
        )
        return
    print(claim(question, found, lang))
    print_ignored(left_out, lang)
    print(*filter(None, [claim_with_bets(question, bets, lang), bets.advice(lang), bets.evenness(lang)]), sep="\n")
    rows = [(verdict.kind_text(kind, lang), verdict.chips_text(ev, lang)) for kind, ev in found.by_first_card.items()]
    print()
    print_columns([(say("odds.edge.first_card", lang), say("odds.value", lang)), *rows])
    print(basis(question, lang))
