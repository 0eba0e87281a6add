"""`kaarttafel evenings`."""

from dataclasses import asdict
from typing import Annotated

import typer

from kaarttafel.analysis.thirty_one.evening import results, wording
from kaarttafel.analysis.thirty_one.evening.side import BOTS, Side
from kaarttafel.cli.flags import AsJson, Lang, RuleFlags, print_columns, print_json, rules_help
from kaarttafel.cli.simulating import run_interruptibly
from kaarttafel.cli.thirty_one_flags import read_rules
from kaarttafel.cli.usage import whole_number
from kaarttafel.thirty_one import Rules
from kaarttafel.words import say

EPILOG = rules_help(Rules)
SHOWN = ("player", "per_chip", "reign", "swing", "broke")


def evenings(
    players: Annotated[
        str | None, typer.Option(metavar="N", help="From 2 to 16, the dealer included; 4 if left out.")
    ] = None,
    rule: RuleFlags = None,
    bots: Annotated[
        str, typer.Option(metavar="NAMES", help=f"One for all seats, or one for each with commas: {', '.join(BOTS)}.")
    ] = "best",
    hands: Annotated[int, whole_number("Hands in each evening.")] = results.HANDS,
    evenings: Annotated[int, whole_number("Independent evenings.")] = results.EVENINGS,
    seed: Annotated[int, whole_number("The same seed gives the same shuffles.")] = 1,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Let bots play whole evenings of 31, and see what each seat and the dealer win."""
    from kaarttafel.analysis.jobs import WARM_UP
    from kaarttafel.analysis.progress import progress_bar
    from kaarttafel.analysis.workers import LocalWorkers
    from kaarttafel.core.steps import finish

    side = Side.of(read_rules(rule, players), bots, hands, seed)
    side.pieces(evenings)
    run_interruptibly(lambda: LocalWorkers().ask(WARM_UP, results.PLAY.family), lang)
    with progress_bar(say("best_play.working", lang)) as progress:
        finish(results.solving([side], LocalWorkers()), progress)
    with progress_bar(say("simulation.playing", lang)) as progress:
        (played,) = finish(results.play([side], evenings, LocalWorkers()), progress)
    found = {name: results.estimate(name, played) for name in results.measures(side.rules.players)}
    seats = [f"seat.{seat}" for seat in range(side.rules.players)]
    if as_json:
        measures = {name: asdict(estimate) for name, estimate in found.items()}
        answer = {"seats": [measures[seat] for seat in seats], "dealer": measures["dealer"], "measures": measures}
        print_json({**answer, **side.provenance(), "evenings": evenings})
        return
    labels = {"dealer": say("evening.whoever_deals", lang)}
    labels |= {f"seat.{at}": say("evening.seat", lang, seat=at, bot=one.name) for at, one in enumerate(side.players)}
    for head, named in (
        ("evening.per_hundred", labels),
        ("simulation.measure", {n: wording.label(n, lang) for n in SHOWN}),
    ):
        rows = [[words, *wording.estimate_cells(name, found[name], lang)] for name, words in named.items()]
        print_columns([[say(key, lang) for key in (head, "simulation.value", "simulation.range")], *rows])
    print(wording.basis([side], evenings, lang))
