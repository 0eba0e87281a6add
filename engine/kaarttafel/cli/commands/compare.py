"""`kaarttafel compare`."""

from dataclasses import asdict
from typing import Annotated

import typer

from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.analysis.president.statistics.measures import HEADLINES, label
from kaarttafel.cli import simulating
from kaarttafel.cli.flags import AsJson, Lang, RuleFlags, print_columns, print_json, rules_help
from kaarttafel.cli.simulating import Bots, Code, Matches, Players, Preset, Rounds, Seed, Threads
from kaarttafel.president import Rules
from kaarttafel.words import Sentence, number, say

EPILOG = rules_help(Rules)
# The measures that get a verdict in words.
JUDGED = ("president_stays", "beggar_stays", "moves_per_round", "skill")


def compare(
    a: Annotated[list[str] | None, typer.Option("--a", metavar="NAME=VALUE", help="A rule of side a alone.")] = None,
    b: Annotated[list[str] | None, typer.Option("--b", metavar="NAME=VALUE", help="A rule of side b alone.")] = None,
    preset: Preset = None,
    code: Code = None,
    code_a: Annotated[
        str | None, typer.Option(metavar="CODE", help="A rule code for side a alone to start from.")
    ] = None,
    code_b: Annotated[
        str | None, typer.Option(metavar="CODE", help="A rule code for side b alone to start from.")
    ] = None,
    players: Players = None,
    rule: RuleFlags = None,
    bots: Bots = "lowest",
    matches: Matches = None,
    rounds: Rounds = None,
    seed: Seed = 1,
    threads: Threads = None,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Play two sets of rules of Presidenten on the same deals. --a and --b repeat, and go on top of --rule."""
    starts = [(preset, code) if own is None else (None, own) for own in (code_a, code_b)]
    sides = [
        Rules.read(simulating.shared_settings(*start, players, rule) | Rules.read_settings(own or []))
        for start, own in zip(starts, (a, b), strict=True)
    ]
    outcome, seconds = simulating.play(Experiment.usual(sides, bots, matches, rounds, seed), threads, lang)
    if as_json:
        measures = {name: asdict(found) for name, found in outcome.differences().items()}
        print_json({**outcome.experiment.provenance(), "measures": measures, "seconds": seconds})
    else:
        _print(outcome, lang)
        print(wording.sample_words(outcome).text(lang), say("simulation.took", lang, seconds=number(seconds, lang, 2)))


def _print(outcome: Outcome, lang: str) -> None:
    for side, rules in zip("ab", outcome.experiment.sides, strict=True):
        print(f"{side}: {wording.rules_words(rules).text(lang)}")
    for line in wording.unused_words(outcome.experiment.sides, lang):
        print(line)
    differences = outcome.differences()
    verdicts = [
        wording.verdict_words(outcome, name, Sentence("simulation.with_b")) for name in JUDGED if name in differences
    ]
    print("", *dict.fromkeys(verdict.text(lang) for verdict in verdicts), "", sep="\n")
    rows = [
        [say("simulation.measure", lang), "a", "b", say("simulation.difference", lang), say("simulation.range", lang)]
    ]
    for name, found in differences.items():
        if (
            name in HEADLINES
            or name.startswith("fires.")
            or (name.startswith("mean_place.") and "skill" in differences)
        ):
            rows.append([label(name).text(lang), *wording.difference_cells(name, found, lang)])
    print_columns(rows)
    print(say("simulation.points_note", lang))
    if any(wording.UNKNOWN in cells for cells in rows):
        print(say("simulation.unknown", lang))
