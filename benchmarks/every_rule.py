"""Whether `careful` understands every rule: `python benchmarks/every_rule.py`. Exits with 1 if a target is missed.

Under each value of each house rule alone, one `careful` plays against `lowest` bots. Its `skill` is how often it ends
ahead of one of them, and should be 0.52 or more at each table. Against four of them, its mean place should be 2.5 or
better. A rule that needs another to do anything, as wild jokers need jokers, is also tried with that one.
"""

import argparse
import sys
from collections.abc import Iterator

from kaarttafel.analysis.president import changes
from kaarttafel.analysis.president.simulator.compiled import Simulator
from kaarttafel.core.options import Settings
from kaarttafel.president import Rules
from kaarttafel.president.house_rules.idle import companions

TABLES = (2, 3, 4, 6)
ROUNDS = 20
LEAST_SKILL, WORST_PLACE = 0.52, 2.5


def rule_sets() -> Iterator[Settings]:
    yield {}
    for name, option in Rules.options().items():
        for value in option.values if option.group not in ("table", "party") else ():
            if value != option.default:
                yield {name: value}
                if others := {key: it for key, it in companions(name).items() if key != "players"}:
                    yield others | {name: value}


def skill(settings: Settings, players: int, bot: str, matches: int, seed: int) -> float:
    simulator = Simulator(
        Rules.read(settings | {"players": players}).core, [bot] + ["lowest"] * (players - 1), rounds=ROUNDS, seed=seed
    )
    return float(simulator.play(0, matches)["stronger_ahead"].mean()) / (ROUNDS * (players - 1))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=300)
    parser.add_argument("--seed", type=int, default=2718)
    parser.add_argument("--bot", default="careful", choices=["careful", "searcher"])
    parser.add_argument("only", nargs="*", metavar="NAME[=VALUE]", help="Try only these rules.")
    asked = parser.parse_args()
    print(f"{'skill at a table of':<44}" + "".join(f"{players:>6}" for players in TABLES) + "  place of 5")
    skills: list[float] = []
    places: list[float] = []
    for settings in rule_sets():
        words = changes.as_text(settings)
        if asked.only and not any(name.lower() in words for name in asked.only):
            continue
        *row, of_five = (skill(settings, players, asked.bot, asked.matches, asked.seed) for players in (*TABLES, 5))
        place = 5 - 4 * of_five
        missed = "  MISSED" * (min(row) < LEAST_SKILL or place > WORST_PLACE)
        print(f"{words or 'the base game':<44}" + "".join(f"{found:6.2f}" for found in row) + f"{place:12.2f}{missed}")
        skills, places = [*skills, *row], [*places, place]
    print(f"Lowest skill: {min(skills):.3f} (at least {LEAST_SKILL})")
    print(f"Worst place: {max(places):.2f} (at most {WORST_PLACE})")
    return int(min(skills) < LEAST_SKILL or max(places) > WORST_PLACE)


if __name__ == "__main__":
    sys.exit(main())
