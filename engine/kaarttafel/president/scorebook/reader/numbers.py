"""What a sheet's numbers can mean (places, points or penalties; running totals; blanks), and the resulting places."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from kaarttafel.president.rulebook.state import MAX_PLAYERS
from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader import patterns
from kaarttafel.president.scorebook.reader.cells import Mark
from kaarttafel.president.scorebook.reader.choices import Choices
from kaarttafel.president.scorebook.reader.columns import majority
from kaarttafel.president.scorebook.reader.draft import Draft, Entry, misfit
from kaarttafel.president.scorebook.reader.hints import Hints
from kaarttafel.president.scoring import TITLES
from kaarttafel.words import Series, quoted

# One round's results, keyed by the first spelling of each name.
Marks = dict[str, Mark]
Scores = dict[str, float]
# If nobody's number falls in this many rounds, the numbers are taken as running totals.
SURELY_RUNNING = 5


@dataclass(frozen=True)
class Numbers:
    """`evenings` has the draft's entries, grouped by evening and in the order of play."""

    draft: Draft
    evenings: Sequence[Sequence[Entry]]

    @cached_property
    def entries(self) -> list[Entry]:
        return [entry for evening in self.evenings for entry in evening]

    @cached_property
    def marks(self) -> list[Marks]:
        spelt: dict[str, str] = {}
        return [self._marks(entry, spelt) for entry in self.entries]

    @cached_property
    def hints(self) -> Hints:
        return Hints.of(self.draft.clues)

    @cached_property
    def has_titles(self) -> bool:
        return patterns.has_titles(self.marks)

    def _marks(self, entry: Entry, spelt: dict[str, str]) -> Marks:
        marks: Marks = {}
        read = self.draft.sheet.mark
        for name, cell in entry.marks:
            if not cell:
                continue
            if (value := cell if cell in TITLES else read(cell)) is None:
                raise misfit(entry.where, "no_place", name=quoted(name), typed=quoted(cell))
            if (known := spelt.setdefault(person(name), name)) in marks:
                raise misfit(entry.where, "name_twice", name=quoted(name))
            marks[known] = value
        return marks

    def meanings(self) -> Iterator[tuple[Choices, list[Scores]]]:
        """Each meaning that the sheet and the user's choices allow, the likeliest first, with the scores per round."""
        given = self.draft.choices
        if self.has_titles or not self.draft.has_numbers:
            may_be_citizens = (
                self.has_titles and self._has_gaps() and not any("citizen" in row.values() for row in self.marks)
            ) and not self.draft.says_absent
            for blanks in [given.blanks] if given.blanks else ["absent", "citizen"] if may_be_citizens else ["absent"]:
                titles = given.titles if self.has_titles else ()
                yield Choices(order=self.draft.order, titles=titles, blanks=blanks if self.has_titles else ""), []
            return
        for blanks in [given.blanks] if given.blanks else self._blanks():
            written = self._written(blanks)
            for totals in [given.totals] if given.totals else self._totals(written):
                scores = self._gains(written, blanks) if totals == "running" else written
                for numbers in [given.numbers] if given.numbers else self._kinds(scores, blanks, totals):
                    if (numbers, blanks) != ("places", "zero") or given.blanks:
                        yield Choices(numbers=numbers, totals=totals, blanks=blanks), scores

    def _written(self, blanks: str) -> list[Scores]:
        written = [patterns.numbers_in(row) for row in self.marks]
        if blanks != "zero":
            return written
        spelt = {person(name): name for row in written for name in row}
        everyone = ([spelt.get(person(name), name) for name, _ in entry.marks] for entry in self.entries)
        return [dict.fromkeys(names, 0.0) | row for names, row in zip(everyone, written, strict=True)]

    def _blanks(self) -> list[str]:
        """The possible meanings of a blank. It can be 0 points only if no 0 is written and every round has a blank."""
        written = self._written("absent")
        if any(0 in row.values() for row in written) or self.hints.numbers == {"places"} or self.draft.says_absent:
            return ["absent"]
        is_same = len({tuple(sorted(row.values())) for row in written}) == 1
        if patterns.share_of_places(written) > 1 / 2 and not is_same and self.draft.choices.numbers in ("", "places"):
            return ["absent"]
        return ["absent", "zero"] if self._has_gaps() else ["absent"]

    def _has_gaps(self) -> bool:
        """Whether every round has a blank for somebody who was present that evening."""
        if not all(len(row) < len(entry.marks) for row, entry in zip(self.marks, self.entries, strict=True)):
            return False
        # A player who is blank all evening was absent, unless that would leave only two players.
        present = [{person(name) for one in evening for name, cell in one.marks if cell} for evening in self.evenings]
        sizes = [len(names) for names, evening in zip(present, self.evenings, strict=True) for _ in evening]
        return not all(2 < len(row) == size for row, size in zip(self.marks, sizes, strict=True))

    def _gains(self, written: Sequence[Scores], blanks: str) -> list[Scores]:
        """Running totals as scores per round. They restart each evening unless they keep rising. A blank adds 0."""
        runs: list[list[Scores]] = []
        last: Scores = {}
        rows = iter(written)
        for evening in self.evenings:
            for at, row in enumerate(next(rows) for _ in evening):
                rises = [row[name] - last[name] for name in row.keys() & last.keys()]
                if at == 0 and not (rises and min(rises) >= 0 and max(rises) > 0):
                    runs.append([])
                    last = {}
                row = {name: total or last.get(name, 0) for name, total in row.items()} if blanks == "zero" else row
                runs[-1].append(row)
                last |= row
        return [row for run in runs for row in patterns.gains(run)]

    def _totals(self, written: Sequence[Scores]) -> list[str]:
        """Whether the numbers can be per round, running totals or either, the likeliest first."""
        as_written, has_zeros = patterns.regularity(written), any(0 in row.values() for row in written)
        if len(written) < 2 or patterns.share_alike(written) == 1 or (as_written == 1 and not has_zeros):
            return ["per-round"]
        blanks = "absent" if all(len(a) == len(b) for a, b in zip(written, self.marks, strict=True)) else "zero"
        gains = self._gains(written, blanks)
        later = [gain for gain, row in zip(gains, written, strict=True) if gain != row]
        steps = [value for row in later for value in row.values()]
        if later and patterns.regularity(gains) > max(as_written, 2 / 3):
            return ["running"]
        if later and as_written == patterns.share_alike(gains) == 1:
            return ["running"] if self.hints.numbers - {"places"} else ["per-round", "running"]
        if as_written > 1 / 2 or self.hints.running:
            return ["per-round" if as_written > 1 / 2 else "running"]
        if steps and (min(steps) >= 0 or max(steps) <= 0):
            return ["running"] if len(later) + 1 >= SURELY_RUNNING and min(steps) >= 0 else ["running", "per-round"]
        # Even totals that can fall, or have a typo, change less from row to row than scores per round do.
        is_smooth = len(later) > 2 and 1.5 * sum(map(abs, steps)) < sum(abs(v) for row in written for v in row.values())
        is_rising = sum(step < 0 for step in steps) <= len(steps) // 8
        has_negatives = any(value < 0 for row in written for value in row.values())
        return ["per-round", "running"] if is_smooth and (is_rising or has_negatives) else ["per-round"]

    def _kinds(self, scores: Sequence[Scores], blanks: str, totals: str) -> list[str]:
        """Which of places, points and penalties the scores can be, the likeliest first."""
        said, rows = self.hints.numbers, [row for row in scores if row]
        # Places start at 1, whereas most scoring systems give somebody zero or less.
        down_to_nothing = all(min(row.values()) <= 0 for row in rows)
        could_be_places = patterns.share_of_places(rows) >= 1 / 2 and blanks != "zero"
        are_places = could_be_places and not down_to_nothing
        if wins := self._wins(scores):
            is_zero_absent = could_be_places and not (said - {"places"}) and self._one_is_the_winner(scores)
            lowest = "places" if are_places or is_zero_absent else "penalties"
            return [kind for end, kind in (("lowest", lowest), ("highest", "points")) if end in wins]
        if self.hints.is_unclear or (are_places and self._champion_scores_more(rows)):
            return ["places" if are_places else "penalties", "points"]
        if said - {"places"} == {"penalties"}:
            return ["points"] if all(max(row.values()) <= 0 for row in rows) else ["penalties"]
        if are_places:
            self._check_zeros(scores)
            # Running totals are seldom totals of places.
            may_be_points = "points" in said or (totals == "running" and not said)
            return ["places", "points"] if may_be_points else ["places"]
        if said == {"places"} and could_be_places:
            return ["places"]
        if said == {"points"}:
            return ["penalties", "points"] if _are_like_cards_left(rows) else ["points"]
        is_balanced = patterns.share_alike(rows) > 1 / 2 or not any(sum(row.values()) for row in rows)
        if not said and is_balanced and any(min(row.values()) < 0 for row in rows):
            return ["points"]
        if not down_to_nothing and len(rows) == 1 and max(rows[0].values()) <= len(rows[0]):
            return ["places"]
        return ["points", "penalties", *["places"] * could_be_places]

    def _champion_scores_more(self, rows: Sequence[Scores]) -> bool:
        sums = {person(name): sum(row.get(name, 0) for row in rows) for name in set[str]().union(*rows)}
        return self.hints.champion in sums and sums[self.hints.champion] > min(sums.values())

    def _check_zeros(self, scores: Sequence[Scores]) -> None:
        """Refuse an evening with a 0 in every round for varying players: it has points, while the rest has places."""
        rows = iter(scores)
        for evening in self.evenings:
            zeros = [frozenset(name for name, value in next(rows).items() if not value) for _ in evening]
            if all(zeros) and len(set(zeros)) > 1:
                raise misfit(evening[0].where, "other_kind")

    def _wins(self, scores: Sequence[Scores]) -> set[str]:
        """Which of `highest` and `lowest` wins according to the sheet's text, its legend and its winner column."""
        named = [
            (value, row)
            for row, entry in zip(scores, self.entries, strict=True)
            for name, value in (row.items() if entry.winner else ())
            if person(name) == person(entry.winner)
        ]
        keyed = [] if self.hints.president is None else [(self.hints.president, row) for row in scores if row]
        found = {self.hints.wins}
        for best in (named, keyed):
            if majority(value == max(row.values()) for value, row in best):
                found.add("highest")
            elif majority(value in (1, min(row.values())) for value, row in best):
                found.add("lowest")
        for end, worst in (("lowest", max), ("highest", min)):
            if majority(self.hints.beggar == worst(row.values()) for row in scores if row):
                found.add(end)
        return found - {""}

    def _one_is_the_winner(self, scores: Sequence[Scores]) -> bool:
        pairs = zip(scores, self.entries, strict=True)
        return self.hints.president == 1 or majority(row.get(entry.winner) == 1 for row, entry in pairs)

    def places(self, meaning: Choices, scores: Sequence[Scores]) -> list[dict[str, int]]:
        """Each entry's places by name; empty for a round in which everybody scored the same."""
        found = []
        rows: Sequence[Mapping[str, Mark]] = scores or self.marks
        if meaning.blanks == "citizen":
            everyone = zip(self.entries, self.marks, strict=True)
            rows = [{name: "citizen" for name, cell in entry.marks if not cell} | row for entry, row in everyone]
        for entry, marks in zip(self.entries, rows, strict=True):
            if meaning.numbers in ("points", "penalties"):
                sign = -1 if meaning.numbers == "points" else 1
                order = [sign * float(value) for value in marks.values()]
                is_unplayed = len(order) > 1 and len(set(order)) == 1
                found.append({} if is_unplayed else _ranked(entry, list(marks), order))
            else:
                found.append(self._by_places(entry, {name: value for name, value in marks.items() if value != 0}))
        return found

    def _by_places(self, entry: Entry, marks: Marks) -> dict[str, int]:
        names, values, titles = list(marks), tuple(marks.values()), self.draft.sheet.titles
        if titles:
            for name, value in marks.items():
                if value not in (*titles, "citizen"):
                    raise misfit(entry.where, "unlisted_title", name=quoted(name))
            return _ranked(
                entry, names, [titles.index(one) if one in titles else (len(titles) - 1) / 2 for one in values]
            )
        places = _ranked(entry, names, patterns.as_places(values))
        if not patterns.are_places(values) and (why_not_places := patterns.why_not_places(values)):
            key, culprits = why_not_places
            typed = f"{values[culprits[0]]:g}" if key == "gap" else ""
            raise misfit(
                entry.where, key, names=Series(quoted(names[at]) for at in culprits), typed=typed, count=len(names)
            )
        return places


def _ranked(entry: Entry, names: Sequence[str], order: Sequence[float]) -> dict[str, int]:
    if not 2 <= len(names) <= MAX_PLAYERS:
        raise misfit(entry.where, "table_size", count=len(names), most=MAX_PLAYERS)
    return dict(zip(names, patterns.ranked(order), strict=True))


def _are_like_cards_left(rows: Sequence[Scores]) -> bool:
    """Whether the scores look like cards left in hand: usually a 0, with others too irregular for points by place."""
    is_uneven = patterns.share_alike(rows) <= 1 / 2 and len({max(row.values()) for row in rows}) > 1
    return (
        is_uneven
        and majority(min(row.values()) == 0 for row in rows)
        and any(max(row.values()) > len(row) for row in rows)
    )
