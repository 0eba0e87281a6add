"""`kaarttafel sweep FILE`."""

from pathlib import Path
from typing import Annotated

import typer

from kaarttafel.cli import simulating
from kaarttafel.cli.flags import AsJson, Lang, RuleFlags, print_json, rules_help
from kaarttafel.cli.simulating import Bots, Code, Matches, Players, Preset, Rounds, Seed, Threads
from kaarttafel.president import Rules
from kaarttafel.words import say

EPILOG = rules_help(Rules)


def sweep(
    file: Annotated[Path, typer.Argument(help="The CSV table. If it is there already, the sweep goes on from it.")],
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME[=VALUES]", help="A rule to vary: bomb, jokers=0,2,4 or players=3..8. Repeatable."),
    ] = None,
    preset: Preset = None,
    code: Code = None,
    players: Players = None,
    rule: RuleFlags = None,
    bots: Bots = "lowest",
    matches: Matches = None,
    rounds: Rounds = None,
    seed: Seed = 1,
    threads: Threads = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = None,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Simulate every combination of some rules of Presidenten, into a table with a row for each."""
    from kaarttafel.analysis.president.simulator.experiment import thread_count
    from kaarttafel.analysis.president.sweep import Sweep, read_grid
    from kaarttafel.analysis.progress import progress_bar

    shared = simulating.shared_settings(preset, code, players, rule)
    threads = thread_count(threads)
    work = Sweep(file, read_grid(vary or []), shared, bots, matches, rounds, seed, scheduler=scheduler, lang=lang)
    missing = work.missing()
    if missing and not scheduler:
        simulating.load_simulator(missing[0], lang)
    with progress_bar(say("simulation.playing", lang)) as progress:
        work.run(threads, progress)
    rows, played = len(work.experiments), len(missing)
    if as_json:
        print_json({"file": str(file), "rows": rows, "played": played, "impossible": work.impossible})
        return
    print(say("sweep.done", lang, path=file, rows=rows, played=played))
    if work.impossible:
        print(say("sweep.impossible", lang, count=work.impossible))
