"""The controls and the small print that the dashboards of Presidenten share."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import Any

from kaarttafel.analysis.president import changes, wording
from kaarttafel.analysis.president.estimates import Outcome
from kaarttafel.analysis.president.measures import label
from kaarttafel.cards.chance import SEEDS
from kaarttafel.president import Rules
from kaarttafel.table import view
from kaarttafel.table.president.rule_words import UNNAMED_IN_CLASS, rule_line, warnings
from kaarttafel.table.view import Json
from kaarttafel.widgets import kit
from kaarttafel.widgets.kit.controls import Texts
from kaarttafel.widgets.kit.results import as_text
from kaarttafel.words import say

ROUNDS = 20
STRONG, WEAK = "careful", "lowest"
PLAYERS = Rules.options()["players"]
PARTY = tuple(name for name, option in Rules.options().items() if option.group == "party")
# The first round has no titles, so the second is the one to look at.
EXAMPLE_ROUND = 2
BLUE, ORANGE, GREEN, *_, GREY = kit.COLOURS


def players(lang: str) -> kit.Control:
    return kit.Slider("players", PLAYERS.title.text(lang), Rules().players, range(2, len(PLAYERS.values) + 2))


def seed(lang: str) -> kit.Control:
    return kit.Number("seed", say("debate.seed", lang), 1, SEEDS, about=say("debate.seed_about", lang))


def deal(lang: str) -> kit.Control:
    return kit.Number("deal", say("debate.deal", lang), 1, range(1, 1001))


def house_rules(
    name: str, words: str, classroom: bool, *, prefix: str = "", without: Sequence[str] = ()
) -> kit.RulesEditor:
    left_out = ("players", *PARTY, *without, *(UNNAMED_IN_CLASS if classroom else ()))
    about = {option: rule_line(option, classroom) for option in Rules.options()}
    return kit.RulesEditor(name, words, Rules(), prefix=prefix, without=left_out, about=about)


@dataclass(frozen=True)
class Side(kit.Control):
    """One side of a debate. A link gives it as `b.bomb=true&b.players=5`, or whole as `b=bomb=true,players=5`."""

    editor: kit.RulesEditor
    own_table: kit.Choice

    @classmethod
    def named(cls, name: str, lang: str, classroom: bool) -> "Side":
        sizes = {None: say("debate.same_table", lang)} | {size: str(size) for size in PLAYERS.values}
        own_table = kit.Choice(f"{name}.players", say("debate.own_table", lang), None, sizes)
        return cls(house_rules(name, say(f"debate.{name}", lang), classroom, prefix=f"{name}."), own_table)

    def parts(self) -> Iterator[kit.Control]:
        yield from (self, self.editor, self.own_table)

    def claim(self, query: Texts) -> dict[str, str]:
        typed = filter(str.strip, re.split("[,;]", query.get(self.editor.name, "")))
        given = {self.editor.prefix + name: as_text(value) for name, value in Rules.read_settings([*typed]).items()}
        return self.editor.claim(given) | self.own_table.claim(given)

    def block(self, texts: Texts, lang: str) -> Json:
        fold = self.editor.block(texts, lang)
        return fold | {"blocks": [*fold["blocks"], self.own_table.block(texts, lang)]}


def side_rules(name: str, values: Mapping[str, Any]) -> Rules:
    rules: Rules = values[name]
    return rules.replace(players=values[f"{name}.players"] or values["players"])


def waiting(lang: str) -> kit.Result:
    return kit.Result(say("debate.waiting", lang), tone="plain")


def idle_rules(sides: Iterable[Rules], lang: str) -> list[Json]:
    return [
        view.text(line, "hint") for line in dict.fromkeys(w for rules in sides for w in warnings(rules, lang).values())
    ]


def small_print(outcomes: Iterable[Outcome], lang: str) -> Json:
    samples = dict.fromkeys(wording.sample_words(outcome).text(lang) for outcome in outcomes)
    return view.text(" ".join([say("debate.bots_are_no_people", lang), *samples]), "quiet")


def example(rules: Rules, bots: str, seed: int, number: int, *, watch: bool) -> tuple[str, Json]:
    """The table at a round of one of the simulated matches."""
    played = {"rules": rules.settings(), "bots": bots, "seed": seed, "number": number}
    return "match", played | {"round": EXAMPLE_ROUND, "watch": watch, "paused": watch}


def _rules_cell(rules: Rules) -> str:
    return changes.as_text({"players": rules.players} | rules.settings())


def spreadsheet(outcomes: Sequence[Outcome], lang: str) -> tuple[list[str], list[list[object]]]:
    """A row for every measure of experiments that all have one side, or all two."""
    is_paired = len(outcomes[0].experiment.sides) == 2
    columns = ("rules_a", "rules_b", "a", "b", "difference") if is_paired else ("rules", "randomised", "value")
    head = [
        say(f"debate.csv.{key}", lang)
        for key in ("measure", *columns, "low", "high", "bots", "matches", "rounds", "seed")
    ]
    rows: list[list[object]] = []
    for outcome in outcomes:
        experiment = outcome.experiment
        about = [*map(_rules_cell, experiment.sides), " ".join(experiment.randomised)][:2]
        sample = [experiment.bots, outcome.matches, experiment.rounds, experiment.seed]
        for name, found in (outcome.differences() if is_paired else outcome.estimates()).items():
            rows.append([label(name), *about, *astuple(found), *sample])
    return head, rows
