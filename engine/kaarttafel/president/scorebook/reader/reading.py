"""The search: try every layout on the whole sheet. One reading is returned, several are a question, none a refusal."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from kaarttafel import documents
from kaarttafel.president.scorebook import saved
from kaarttafel.president.scorebook.evening import Evening, Result, check_size, person, read_rules
from kaarttafel.president.scorebook.reader import (
    long_layout,
    order_layout,
    own_titles,
    pairs_layout,
    player_layout,
    spellings,
    void_rounds,
)
from kaarttafel.president.scorebook.reader.choices import Choices
from kaarttafel.president.scorebook.reader.columns import majority
from kaarttafel.president.scorebook.reader.dates import moment
from kaarttafel.president.scorebook.reader.draft import Aside, Doubt, Draft, Misfit, misfit
from kaarttafel.president.scorebook.reader.margins import Margin, explain, split_off
from kaarttafel.president.scorebook.reader.numbers import Numbers
from kaarttafel.president.scorebook.reader.sheet import Sheet
from kaarttafel.president.scorebook.reader.sittings import Sitting, round_numbers, sittings
from kaarttafel.president.scorebook.reader.subtables import side_by_side, stacked
from kaarttafel.words import BadInput, Sentence, Series, quoted

# Each layout's function, and whether it reads the sheet transposed.
LAYOUTS: Mapping[str, tuple[Callable[[Draft], None], bool]] = {
    "player-columns": (player_layout.read, False),
    "player-rows": (player_layout.read, True),
    "order-rows": (order_layout.read, False),
    "order-columns": (order_layout.read, True),
    "long": (long_layout.read, False),
    "pairs": (pairs_layout.read, False),
}
MOST_OPTIONS, MOST_BRANCHES = 6, 12


@dataclass(frozen=True)
class Reading:
    """One interpretation of a file or a tab. `how` has its layout and the meaning of its numbers.

    `kind` is a key under `sheets.read`, set for a source that is not an ordinary sheet or is skipped entirely. `slots`
    has each evening's days and round numbers: two evenings that share a slot were played at the same time.
    """

    evenings: Sequence[Evening]
    how: Choices = field(default_factory=Choices)
    roles: Mapping[str, str] = field(default_factory=dict)
    asides: Sequence[Aside] = ()
    slots: Sequence[frozenset[str]] = ()
    has_titles: bool = False
    has_blanks: bool = False
    is_reversed: bool = False
    kind: str = ""

    @property
    def rounds(self) -> int:
        return sum(len(evening.rounds) for evening in self.evenings)

    def outcome(self) -> Sentence:
        """A short summary by which the user can tell this reading from another."""
        if not self.evenings:
            return Sentence("simulation.rounds", count=0, amount=0)
        first, rounds = self.evenings[0], [(one, result) for one in self.evenings for result in one.rounds]
        presidents = Counter(one.names[result.president] for one, result in rounds if result.president is not None)
        tally = Series(f"{name} {times}" for name, times in presidents.most_common(3))
        return Sentence(
            "sheets.outcome", count=len(rounds), order=first.order_text(0), tally=tally if presidents else "–"
        )


@dataclass(frozen=True)
class Option:
    """An answer to a question: the `choices` that pick it, and the reading that they give."""

    choices: Choices
    reading: Reading


class Question(BadInput):
    """The sheet can be read once its maker picks one of the `options`, or corrects one."""

    options: Sequence[Option] = ()


class NoRounds(BadInput):
    """Nothing on the sheet looks like a round."""


@dataclass(frozen=True)
class _Fit:
    """A reading that accounts for every cell. `picked` has its assumptions, and `doubt` the first question raised."""

    reading: Reading
    explained: int
    picked: Choices
    doubt: Sentence | None = None


def read_sheet(sheet: Sheet, choices: Choices | None = None, name: str = "") -> Reading:
    """Read a sheet, or raise `Question`, `Misfit` or `NoRounds`. The tab's `name` is a clue to its numbers."""
    choices = (choices or Choices()).on(sheet)
    if choices.layout == "none":
        return Reading([], choices, kind="chosen")
    if saved.is_saved(sheet):
        return Reading(saved.read_saved(sheet), kind="saved")
    rest, margins = split_off(sheet)
    if margins and not any(where in choices.roles for margin in margins for where in margin.references):
        # If nothing but the margins holds rounds, fall through and read the whole sheet.
        with suppress(NoRounds):
            return _read(_Search(rest, name, margins), choices)
    return _read(_Search(sheet, name), choices)


def _read(search: "_Search", choices: Choices) -> Reading:
    fits = search.fits(choices)
    # A layout that explains far more cells wins, even if it then failed on one: that failure is reported.
    fault = max(search.faults, key=lambda one: one.explained, default=None)
    # Score each layout by its best fit, because the answers to one question may set aside more or less.
    best = {fit.reading.how.layout: fit.explained for fit in sorted(fits, key=lambda fit: fit.explained)}
    most_explained = max([*best.values(), fault.explained if fault else 0])
    fits = [fit for fit in fits if most_explained <= 1.5 * best[fit.reading.how.layout]]
    if not fits and not choices.titles:
        fits = [fit for fit in search.with_own_titles(choices) if fit.explained >= most_explained]
    if not fits:
        raise fault or NoRounds("sheets.no_rounds")
    distinct: dict[object, _Fit] = {}
    for fit in fits:
        distinct.setdefault(tuple(evening.results() for evening in fit.reading.evenings), fit)
    if len(distinct) == 1 and (len(fits) > 1 or not fits[0].doubt):
        return fits[0].reading
    raise _question([*distinct.values()][:MOST_OPTIONS])


def _question(fits: Sequence[_Fit]) -> Question:
    """The question that separates these fits. Each option names only the settings in which they differ."""

    def differing(fit: _Fit) -> dict[str, Any]:
        own = fit.reading.how
        rivals = [one.reading.how for one in fits if one.reading.how.layout == own.layout]
        among = {"layout": [one.reading.how for one in fits]} | dict.fromkeys(("blanks", "totals", "numbers"), rivals)
        return {
            name: getattr(own, name) for name, hows in among.items() if len({getattr(how, name) for how in hows}) > 1
        }

    question = Question(fits[0].doubt or Sentence(f"sheets.ask.{next(iter(differing(fits[0])), 'numbers')}"))
    question.options = [Option(fit.picked.then(Choices(**differing(fit))), fit.reading) for fit in fits]
    return question


@dataclass
class _Search:
    sheet: Sheet
    name: str
    margins: Sequence[Margin] = ()
    faults: list[Misfit] = field(default_factory=list)
    branches: int = 0

    def fits(self, choices: Choices) -> list[_Fit]:
        found: list[_Fit] = []
        for layout in [choices.layout] if choices.layout else LAYOUTS:
            # `pairs` is a last resort: any table has a name beside a number, and a long table has one in every row.
            if layout != "pairs" or not (found or self._is_long_with_a_fault()):
                self.branches = 0
                found += islice(self._in_layout(layout, choices), MOST_OPTIONS)
        # Lists of names without headings are the weakest evidence, so readings with headings go first.
        headed = [fit for fit in found if not fit.reading.how.order]
        is_weak = all(one.reading.how.layout == "order-columns" for one in headed)
        return found if is_weak and all(2 * one.explained <= found[0].explained for one in headed) else headed

    def _is_long_with_a_fault(self) -> bool:
        return any(one.layout == "long" and 2 * one.explained > len(self.sheet.lines) for one in self.faults)

    def with_own_titles(self, choices: Choices) -> list[_Fit]:
        sheet, doubt = self.sheet.without(_left_aside(choices)), Sentence("sheets.ask.titles")
        for side in (sheet, sheet.transposed()[0]):
            tried = ((guess, replace(self, faults=[]).fits(choices.then(guess))) for guess in own_titles.guesses(side))
            if found := [replace(fit, picked=guess, doubt=doubt) for guess, fits in tried for fit in fits[:1]]:
                return found
        return []

    def _in_layout(self, layout: str, choices: Choices) -> Iterator[_Fit]:
        reader, is_transposed = LAYOUTS[layout]
        sheet = replace(self.sheet.without(_left_aside(choices)), titles=tuple(map(str.casefold, choices.titles)))
        left_aside = [Aside(where, "", "chosen") for where in _left_aside(choices)]
        draft = Draft(sheet, choices, asides=left_aside, clues=[self.name])
        try:
            for block in (blocks := stacked(sheet) if is_transposed else side_by_side(sheet)):
                rounds, asides = len(draft.entries), len(draft.asides)
                draft.start_table(block, is_transposed)
                if draft.sheet.lines:
                    reader(draft)
                # If a sheet has several tables, the first must hold two rounds. One list per round is another layout.
                if len(draft.entries) < min(2, len(blocks)):
                    return
                check_size(len(draft.entries), 0)
                draft.check_all_cells_used()
                void_rounds.check(replace(draft, entries=draft.entries[rounds:], asides=draft.asides[asides:]))
            spellings.unify(draft)
            explain(self.margins, draft)
            yield from _meanings(draft, layout)
        except Misfit as fault:
            fault.layout, fault.explained = layout, draft.explained
            self.faults.append(fault)
        except Doubt as doubt:
            for option in doubt.options:
                self.branches += 1
                found = self._in_layout(layout, choices.then(option)) if self.branches <= MOST_BRANCHES else ()
                yield from (replace(fit, picked=option.then(fit.picked), doubt=doubt.question) for fit in found)


def _left_aside(choices: Choices) -> list[str]:
    return [where for where, role in choices.roles.items() if role == "aside"]


def _meanings(draft: Draft, layout: str) -> Iterator[_Fit]:
    played = sittings(draft.entries)
    numbers, codes = Numbers(draft, [one.entries for one in played]), _codes(draft)
    faults, fits = [], []
    for meaning, scores in numbers.meanings():
        try:
            places = numbers.places(meaning, scores)
        except Misfit as fault:
            faults.append(fault)
            continue
        if reading := _reading(numbers, played, places, codes, replace(meaning, layout=layout)):
            # Points that usually tie for first place are probably something else, so ask.
            is_unsure = not draft.choices.numbers and majority([*row.values()].count(1) > 1 for row in places)
            doubt = Sentence("sheets.ask.numbers") if is_unsure else None
            fits.append(_Fit(reading, draft.explained, Choices(numbers=meaning.numbers * is_unsure), doubt))
    if faults and not fits:
        raise faults[0]
    yield from sorted(fits, key=lambda fit: fit.doubt is not None)


def _reading(
    numbers: Numbers, played: Sequence[Sitting], places: Sequence[dict[str, int]], codes: dict[str, str], how: Choices
) -> Reading | None:
    draft, rows = numbers.draft, iter(places)
    evenings, slots, asides = [], [], list(draft.asides)
    for sitting in played:
        names: dict[str, int] = {}
        results = []
        for entry, row in zip(sitting.entries, rows, strict=False):
            if not row:
                asides.append(Aside(entry.where, "", "level"))
                continue
            for name in row:
                names.setdefault(name, len(names))
            check_size(0, len(names))
            results.append(Result(tuple(row.get(name, 0) for name in names), codes[entry.context.get("rules", "")]))
        if results:
            evenings.append(Evening(tuple(names), tuple(results), sitting.title[: documents.MAX_NAME]))
            slots.append(_slots(sitting))
    if how.blanks in ("zero", "citizen"):
        asides = [aside for aside in asides if aside.reason != "empty"]
    has_blanks = any(not cell for entry in draft.entries for _, cell in entry.marks)
    reading = Reading(evenings, how, draft.roles, asides, slots, numbers.has_titles, has_blanks, played[0].is_reversed)
    return reading if evenings else None


def _slots(sitting: Sitting) -> frozenset[str]:
    context = sitting.entries[0].context
    when = moment(context.get("date", ""))
    if not when.days and "table" not in context:
        return frozenset()
    day = f"{when.day} {person(context.get('evening', ''))}"
    numbers = [round_numbers(entry) for entry in sitting.entries if "table" in context]
    return frozenset(f"{day} {own[-1]}" for own in numbers if own) or frozenset([f"{day} 1"])


def _codes(draft: Draft) -> dict[str, str]:
    """The rule code for each distinct text in the column `rules`."""
    codes, faults = {"": ""}, []
    for entry in draft.entries:
        if (text := entry.context.get("rules", "")) not in codes:
            try:
                codes[text] = read_rules(text)
            except BadInput:
                codes[text] = ""
                faults.append(misfit(entry.where, "no_rules", typed=quoted(text)))
    if faults and any(codes.values()):
        raise faults[0]
    # If no text in the column is a rule, it holds notes.
    if faults:
        draft.asides += [Aside(where, "", "note") for where, role in draft.roles.items() if role == "rules"]
    return codes
