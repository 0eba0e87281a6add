"""`kaarttafel simulate`."""

from dataclasses import asdict

from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.analysis.president.statistics.measures import HEADLINES, label, part
from kaarttafel.cli import simulating
from kaarttafel.cli.flags import AsJson, Lang, RuleFlags, print_columns, print_json, rules_help
from kaarttafel.cli.simulating import Bots, Code, Matches, Players, Preset, Rounds, Seed, Threads
from kaarttafel.president import Rules
from kaarttafel.words import number, say

EPILOG = rules_help(Rules)
SERIES_SHOWN = ("fires", "mean_place", "points", "place_by_seat", "place_by_hand_size", "place_behind_president")


def simulate(
    preset: Preset = None,
    code: Code = None,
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
    """Let bots play matches of Presidenten, and measure what happens."""
    rules = Rules.read(simulating.shared_settings(preset, code, players, rule))
    outcome, seconds = simulating.play(Experiment.usual([rules], bots, matches, rounds, seed), threads, lang)
    if as_json:
        print_json(_as_json(outcome, rules) | {"seconds": seconds})
    else:
        _print(outcome, rules, lang)
        print(wording.sample_words(outcome).text(lang), say("simulation.took", lang, seconds=number(seconds, lang, 2)))


def _transition(outcome: Outcome, rules: Rules) -> list[list[float | None]]:
    return [[to.value for to in outcome.series(f"transition.{place + 1}")] for place in range(rules.players)]


def _as_json(outcome: Outcome, rules: Rules) -> dict[str, object]:
    return {
        **outcome.experiment.provenance(),
        "transition": _transition(outcome, rules),
        "moves_per_round": outcome.estimate("moves_per_round").value,
        "mean_place": [player.value for player in outcome.series("mean_place")],
        "measures": {name: asdict(found) for name, found in outcome.estimates().items()},
    }


def _print(outcome: Outcome, rules: Rules, lang: str) -> None:
    print(wording.rules_words(rules).text(lang), *wording.unused_words([rules], lang), "", sep="\n")
    if outcome.experiment.rounds > 1:
        print(say("simulation.next_place", lang))
        places = [str(place + 1) for place in range(rules.players)]
        shares = [[wording.figure("transition", to, lang) for to in row] for row in _transition(outcome, rules)]
        print_columns([["", *places], *([place, *row] for place, row in zip(places, shares, strict=True))])
    estimates = outcome.estimates()

    def row(words: str, name: str) -> list[str]:
        return [words, wording.figure(name, estimates[name].value, lang), wording.interval(name, estimates[name], lang)]

    rows = [[say(f"simulation.{key}", lang) for key in ("measure", "value", "range")]]
    rows += [row(label(name).text(lang), name) for name in (*HEADLINES, "extra_card_cost") if name in estimates]
    for family in SERIES_SHOWN:
        if parts := [name for name in estimates if name.startswith(f"{family}.")]:
            rows += [[label(family).text(lang), "", ""], *(row(f"  {part(name).text(lang)}", name) for name in parts)]
    print_columns(rows)
    if any(wording.UNKNOWN in cells for cells in rows):
        print(say("simulation.unknown", lang))
