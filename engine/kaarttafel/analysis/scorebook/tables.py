"""The evenings from all sources as numbered tables: which are duplicates, and which names are the same person."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, islice, zip_longest
from typing import Literal, get_args

from kaarttafel import documents
from kaarttafel.analysis.scorebook.files import Source
from kaarttafel.president.scorebook import copies
from kaarttafel.president.scorebook.evening import Evening, person
from kaarttafel.words import BadInput, Sentence, Series

# What the user can decide about a table. `keep` counts it even if it looks like a copy.
Decision = Literal["leave_out", "keep", "separate", "same_people"]
DECISIONS: tuple[Decision, ...] = get_args(Decision)
Pair = tuple[int, int]
MOST_DOUBLES, MOST_AT_ONE_TIME = 20, 200


@dataclass(frozen=True)
class Table:
    """One evening of a source. Tables with the same `sheet` are never duplicates. `slots` is as in `Reading`."""

    evening: Evening
    key: str = ""
    source: str = ""
    sheet: str = ""
    slots: frozenset[str] = frozenset()

    @property
    def label(self) -> str:
        names = ", ".join(self.evening.names[:3]) + ", …" * (len(self.evening.names) > 3)
        return ": ".join(filter(None, (self.source, self.evening.title or names)))


def tables_of(source: Source, key: str) -> list[Table]:
    """`key` identifies the source. It is added to slots without a date, which are comparable only within a sheet."""
    if not source.reading:
        return []
    sheet = "" if source.reading.kind in ("link", "match") else key
    return [
        Table(
            evening,
            f"{key}/{at}",
            source.name,
            sheet,
            frozenset(slot if slot[0] != " " else key + slot for slot in slots or ()),
        )
        for at, (evening, slots) in enumerate(zip_longest(source.reading.evenings, source.reading.slots))
        if evening.rounds
    ]


@dataclass(frozen=True)
class Tables:
    """All tables, and the user's decisions about them. Methods take a table's number, counted from 1."""

    brought: Sequence[Table]
    decided: Mapping[Decision, Collection[int]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for number in (number for numbers in self.decided.values() for number in numbers):
            if number not in range(1, len(self.brought) + 1):
                raise BadInput("scores.tables.no_such", number=number, count=len(self.brought))

    def evening(self, number: int) -> Evening:
        return self.brought[number - 1].evening

    def _is(self, decision: Decision, number: int) -> bool:
        return number in self.decided.get(decision, ())

    @cached_property
    def _newest(self) -> dict[str, list[int]]:
        """The numbers of the copies that no other supersedes, by id. A table without an id is a group of its own."""
        found: dict[str, list[int]] = {}
        for number, table in enumerate(self.brought, 1):
            rivals = found.setdefault(table.evening.id or str(number), [])
            covering, older = copies.compare_with(table.evening, {other: self.evening(other) for other in rivals})
            if not covering:
                rivals[:] = [*(other for other in rivals if other not in older), number]
        return found

    @cached_property
    def counted(self) -> list[int]:
        """Leaving out the newest copy of an evening does not bring an older one back."""
        return sorted(one for newest in self._newest.values() for one in newest if not self._is("leave_out", one))

    @cached_property
    def older(self) -> set[int]:
        return set(range(1, len(self.brought) + 1)).difference(*self._newest.values())

    def status(self, number: int) -> str:
        return "older" if number in self.older else "left_out" if self._is("leave_out", number) else "counted"

    def _is_open(self, pair: Pair) -> bool:
        settling: tuple[Decision, ...] = ("leave_out", "keep", "separate")
        return not any(self._is(decision, number) for decision in settling for number in pair)

    @cached_property
    def conflicts(self) -> list[Pair]:
        """Pairs of copies of one evening that were both edited. The user must choose before there is an answer."""
        return [pair for newest in self._newest.values() for pair in combinations(newest, 2) if self._is_open(pair)]

    @cached_property
    def likely_doubles(self) -> list[Pair]:
        """Pairs that look like one evening. Both are counted until the user decides."""
        if len({self.brought[number - 1].sheet or number for number in self.counted}) < 2:
            return []
        found = copies.likely_doubles([self.evening(number) for number in self.counted])
        pairs = ((self.counted[first], self.counted[second]) for first, second in found)
        return list(islice((pair for pair in pairs if self._is_open(pair) and self._may_be_one(pair)), MOST_DOUBLES))

    def _may_be_one(self, pair: Pair) -> bool:
        first, second = (self.brought[number - 1] for number in pair)
        on_other_days = first.slots and second.slots and not first.slots & second.slots
        return not (on_other_days or (first.sheet and first.sheet == second.sheet))

    @cached_property
    def _people(self) -> dict[int, set[str]]:
        return {number: set(map(person, self.evening(number).names)) for number in self.counted}

    def _side_by_side(self) -> Iterator[Pair]:
        """Pairs of tables that played at the same time. Tables with mostly the same names are assumed not to have."""
        timed = sorted((self.evening(number).played, number) for number in self.counted if self.evening(number).played)
        for at, (_, first) in enumerate(timed):
            for _, second in timed[at + 1 : at + MOST_AT_ONE_TIME]:
                own, its = self.evening(first), self.evening(second)
                if copies.overlap(own, its) and own.id != its.id and not any(copies.likely_doubles([own, its])):
                    yield first, second
        sharing: dict[str, list[int]] = {}
        for number in self.counted:
            for slot in self.brought[number - 1].slots:
                sharing.setdefault(slot, []).append(number)
        for first, second in {pair for some in sharing.values() for pair in combinations(some[:MOST_AT_ONE_TIME], 2)}:
            own_people, its_people = self._people[first], self._people[second]
            is_one_sheet = self.brought[first - 1].sheet == self.brought[second - 1].sheet
            is_sequel = is_one_sheet and person(self.evening(first).title) == person(self.evening(second).title)
            if not is_sequel and 2 * len(own_people & its_people) <= min(len(own_people), len(its_people)):
                yield first, second

    @cached_property
    def kept_apart(self) -> dict[int, set[str]]:
        """For each table, the names that are different people from their namesakes at other tables."""
        tables_with = Counter(name for people in self._people.values() for name in people)
        apart = {
            number: {name for name in people if tables_with[name] > 1}
            for number, people in self._people.items()
            if self._is("separate", number)
        }
        for pair in self._side_by_side():
            if not any(self._is("same_people", number) for number in pair):
                for number in pair:
                    apart.setdefault(number, set()).update(self._people[pair[0]] & self._people[pair[1]])
        return {number: people for number, people in apart.items() if people}

    def evenings(self) -> list[Evening]:
        """The counted evenings. A name that is kept apart gets its table's number, as in `Emma (2)`."""

        def renamed(number: int, evening: Evening) -> Evening:
            end, apart = f" ({number})", self.kept_apart[number]
            names = (
                name[: documents.MAX_NAME - len(end)] + end if person(name) in apart else name for name in evening.names
            )
            return replace(evening, names=tuple(names))

        return [
            renamed(one, self.evening(one)) if one in self.kept_apart else self.evening(one) for one in self.counted
        ]

    def name(self, number: int) -> Sentence:
        table = self.brought[number - 1]
        rounds = Sentence("simulation.rounds", count=len(table.evening.rounds), amount=len(table.evening.rounds))
        return Sentence("scores.tables.name", number=number, label=table.label, rounds=rounds)

    def question(self, pair: Pair) -> Sentence:
        """The question about a conflict or a likely double."""
        key = "conflict" if pair in self.conflicts else "double"
        asked = Sentence(f"scores.tables.{key}", first=self.name(pair[0]), second=self.name(pair[1]))
        return Series(filter(None, [asked, copies.difference(*map(self.evening, pair))]), "space")

    def remarks(self) -> Iterator[Sentence]:
        if self.older:
            yield Sentence("scores.tables.older", count=len(self.older))
        if self.kept_apart:
            names = (
                name
                for at, apart in self.kept_apart.items()
                for name in self.evening(at).names
                if person(name) in apart
            )
            yield Sentence("scores.tables.apart", names=Series(sorted({person(name): name for name in names}.values())))
