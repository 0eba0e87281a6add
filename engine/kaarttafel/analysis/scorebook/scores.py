"""`Scores`, the analysis of a group's evenings that the command, `analysis.scores` and the dashboard all show."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Union

from kaarttafel import documents
from kaarttafel.analysis.scorebook import files, shares
from kaarttafel.analysis.scorebook.files import Source
from kaarttafel.analysis.scorebook.luck import Luck, luck
from kaarttafel.analysis.scorebook.tables import Decision, Pair, Tables, tables_of
from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.core.games import check_seed
from kaarttafel.core.intervals import Estimate
from kaarttafel.president import Rules
from kaarttafel.president.scorebook import standings as counting
from kaarttafel.president.scorebook.evening import Evening, check_size, code_of, people_of
from kaarttafel.president.scorebook.reader.choices import Choices, find
from kaarttafel.words import BadInput, Sentence, Series, quoted, say

if TYPE_CHECKING:
    import pandas as pd

Sheet = Union[str, os.PathLike[str], "pd.DataFrame"]
COLUMNS = ("name", "rounds", "mean_place", "presidencies", "times_beggar", "longest_reign", "comebacks", "points")


@dataclass(frozen=True)
class Scores:
    """`evenings` are those of the `tables` that count, and `sources` the files and tabs that they came from."""

    evenings: Sequence[Evening]
    seed: int = 1
    tables: Tables = field(default=Tables(()))
    sources: Sequence[Source] = ()

    @classmethod
    def of(cls, tables: Tables, rules: Rules | None = None, seed: int = 1, sources: Sequence[Source] = ()) -> "Scores":
        """`rules` applies to the rounds that state no rules of their own."""
        if not (played := tables.evenings()):
            raise BadInput("scores.tables.none_left" if tables.brought else "sheets.no_rounds")
        check_size(sum(len(one.rounds) for one in played), len(people_of(played)))
        return cls(
            [one.under(code_of(rules)) for one in played] if rules else played, check_seed(seed), tables, sources
        )

    @property
    def readings(self) -> list[str]:
        """For each file and tab, how it was read and what was left aside."""
        return self.readings_in("en")

    def readings_in(self, lang: str) -> list[str]:
        return [f"{source.name}: {source.words().text(lang)}" for source in self.sources]

    @property
    def doubles(self) -> int:
        """How many copies of evenings are left out, because a newer or equal one counts."""
        return len(self.tables.older)

    @property
    def likely_doubles(self) -> list[Pair]:
        """Pairs of table numbers that look like the same evening. Both are still counted."""
        return self.tables.likely_doubles

    @property
    def rounds(self) -> int:
        return sum(len(evening.rounds) for evening in self.evenings)

    @cached_property
    def standings(self) -> list[counting.Standing]:
        return counting.standings(self.evenings)

    @cached_property
    def changes(self) -> list[counting.Change]:
        return list(counting.changes(self.evenings))

    @cached_property
    def spells(self) -> list[shares.Spell]:
        return shares.spells(self.changes)

    @cached_property
    def luck(self) -> Luck:
        return luck(self.evenings, self.seed)

    @property
    def p_value(self) -> float:
        """How often luck alone puts the best of equal players this far ahead."""
        return self.luck.p_value

    @property
    def president_stays(self) -> Estimate:
        return shares.estimate(counting.count("president_stays", self.changes))

    @property
    def players(self) -> "pd.DataFrame":
        """The standings, the best first."""
        import pandas as pd

        return pd.DataFrame([{column: getattr(line, column) for column in COLUMNS} for line in self.standings])

    def by_rules(self, bots: Sequence[str] = ()) -> "pd.DataFrame":
        """A row for each set of rules, measure and kind of player: the people, and each of `bots`."""
        import pandas as pd

        rows = []
        for spell in self.spells:
            found = {"people": {measure: spell.estimate(measure) for measure in counting.MEASURES}}
            found |= {bot: shares.by_bots(spell, bot, LocalWorkers()) for bot in bots}
            for who, measures in found.items():
                rows += [(spell.code, who, name, *vars(one).values()) for name, one in measures.items()]
        return pd.DataFrame(rows, columns=["rules", "players", "measure", "value", "low", "high"])

    def __repr__(self) -> str:
        head = f"<Scores of {len(self.standings)} players in {self.rounds} rounds: p_value={self.p_value:.3f}>"
        doubles = (how_to_choose(self.tables, pair, "keywords") for pair in self.likely_doubles)
        return "\n".join(map(str, [head, *self.readings, *self.tables.remarks(), *doubles]))


def scores(
    sheet: Sheet | Sequence[Sheet],
    *,
    numbers: str | None = None,
    totals: str | None = None,
    blanks: str | None = None,
    layout: str | None = None,
    order: str | None = None,
    titles: Sequence[str] = (),
    roles: Mapping[str, str] | None = None,
    only: Mapping[str, Mapping[str, Any]] | None = None,
    leave_out: Collection[int] = (),
    keep: Collection[int] = (),
    separate: Collection[int] = (),
    same_people: Collection[int] = (),
    rules: Rules | None = None,
    seed: int = 1,
) -> Scores:
    """Analyse a score sheet, given as a path or a data frame, or a list of them. `readings` tells how each was read.

    If a sheet is ambiguous, `BadInput` names the keyword that selects each reading. `only` holds such keywords for one
    file or tab, by its name. `leave_out`, `keep`, `separate` and `same_people` take table numbers. `rules` applies to
    the rounds that state no rules of their own.
    """
    choices = Choices(layout or "", order or "", numbers or "", totals or "", blanks or "", tuple(titles), roles or {})
    own = {name: Choices(**given) for name, given in (only or {}).items()}
    several = sheet if isinstance(sheet, Sequence) and not isinstance(sheet, str) else [sheet]
    sources = read_all(several, lambda source: choices.then(own.get(source.name, Choices())))
    check_roles(choices, sources)
    for name in own.keys() - {source.name for source in sources}:
        raise BadInput("scores.no_such_file", typed=quoted(name))
    for source in sources:
        refuse_problem(source, partial(_as_keywords, only=source.name * (len(sources) > 1)))
    tables = numbered(sources, {"leave_out": leave_out, "keep": keep, "separate": separate, "same_people": same_people})
    refuse_conflict(tables, "keywords")
    return Scores.of(tables, rules, seed, sources)


def _as_keywords(choices: Choices, only: str) -> str:
    given = choices.given()
    return f"only={ {only: given} }" if only else ", ".join(f"{name}={value!r}" for name, value in given.items())


def read_all(sheets: Sequence[Sheet], choices: Callable[[Source], Choices], lang: str = "en") -> list[Source]:
    if len(sheets) > files.MOST_FILES:
        raise BadInput("scores.too_many_files", limit=files.MOST_FILES)
    sources: list[Source] = []
    paths = {Path(sheet) for sheet in sheets if isinstance(sheet, str | os.PathLike)}
    names = Counter(path.name for path in paths)
    for number, sheet in enumerate(sheets, 1):
        if isinstance(sheet, str | os.PathLike):
            path = Path(sheet)
            opened = files.open_file(
                path.name if names[path.name] == 1 else str(path), documents.read_bytes(path), lang
            )
        elif hasattr(sheet, "columns"):
            opened = files.open_frame(say("scores.frame", lang, number=number), sheet)
        else:
            raise BadInput("scores.no_sheet", typed=quoted(type(sheet).__name__))
        sources += files.read(opened, choices)
        files.check_rounds(sources)
    return sources


def check_roles(choices: Choices, sources: Sequence[Source]) -> None:
    for typed in choices.roles:
        if not any(source.sheet and find(typed, source.sheet) for source in sources):
            raise BadInput("sheets.no_such_column", typed=quoted(typed))


def refuse_problem(source: Source, spelt: Callable[[Choices], str]) -> None:
    """Raise the source's problem, if any. A question lists its answers, which `spelt` writes as flags or keywords."""
    if source.problem:
        answers = (
            Sentence("scores.use", flags=spelt(one.choices), choices=one.choices.words(), outcome=one.reading.outcome())
            for one in source.options
        )
        raise BadInput(source.within(Series([source.problem.sentence, *answers], "space")))


def numbered(sources: Sequence[Source], decided: Mapping[Decision, Collection[int]]) -> Tables:
    return Tables([table for at, source in enumerate(sources, 1) for table in tables_of(source, str(at))], decided)


def how_to_choose(tables: Tables, pair: Pair, spelling: Literal["flags", "keywords"]) -> Sentence:
    return Series(
        [tables.question(pair), Sentence(f"scores.tables.{spelling}", first=pair[0], second=pair[1])], "space"
    )


def refuse_conflict(tables: Tables, spelling: Literal["flags", "keywords"]) -> None:
    if tables.conflicts:
        raise BadInput(how_to_choose(tables, tables.conflicts[0], spelling))
