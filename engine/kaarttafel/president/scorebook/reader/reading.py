"""Trying each layout against a whole sheet. One reading is taken, several are a question, and none is a refusal."""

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
    in_order,
    long_table,
    own_titles,
    pairs,
    spellings,
    struck_out,
    under_names,
)
from kaarttafel.president.scorebook.reader.choices import Choices
from kaarttafel.president.scorebook.reader.dates import moment
from kaarttafel.president.scorebook.reader.layout import Account, Aside, Doubt, Misfit, misfit, most, with_titles
from kaarttafel.president.scorebook.reader.margins import Margin, explain, split_off
from kaarttafel.president.scorebook.reader.numbers import Numbers
from kaarttafel.president.scorebook.reader.sheet import Sheet
from kaarttafel.president.scorebook.reader.sittings import Sitting, round_numbers, sittings
from kaarttafel.president.scorebook.reader.tables import side_by_side, stacked
from kaarttafel.words import BadInput, Sentence, Series, quoted

# Each layout's reader, and whether it takes the sheet with its rows and columns swapped.
LAYOUTS: Mapping[str, tuple[Callable[[Account], None], bool]] = {
    "player-columns": (under_names.read, False),
    "player-rows": (under_names.read, True),
    "order-rows": (in_order.read, False),
    "order-columns": (in_order.read, True),
    "long": (long_table.read, False),
    "pairs": (pairs.read, False),
}
MOST_OPTIONS, MOST_BRANCHES = 6, 12


@dataclass(frozen=True)
class Reading:
    """One way to read a file or a tab. `how` has its layout and what its numbers mean.

    What is no plain sheet, or is left aside whole, has a `kind`: a key of `sheets.read`.

    `slots` has, for each evening, the days and round numbers by which another table shows to have played beside it.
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
        """What tells it from another reading."""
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
    """`picked` is what had to be assumed for this reading, and `doubt` the first question that it raised."""

    reading: Reading
    explained: int
    picked: Choices
    doubt: Sentence | None = None


def read_sheet(sheet: Sheet, choices: Choices | None = None, name: str = "") -> Reading:
    """`name` is that of a tab, which may say what its numbers are."""
    choices = (choices or Choices()).on(sheet)
    if choices.layout == "none":
        return Reading([], choices, kind="chosen")
    if saved.is_saved(sheet):
        return Reading(saved.read_saved(sheet), kind="saved")
    rest, margins = split_off(sheet)
    if margins and not any(where in choices.roles for margin in margins for where in margin.references):
        # What looked like a margin may be all the results that there are.
        with suppress(NoRounds):
            return _read(_Search(rest, name, margins), choices)
    return _read(_Search(sheet, name), choices)


def _read(search: "_Search", choices: Choices) -> Reading:
    fits = search.fits(choices)
    # A layout that explains far more is the true one, also if it has a wrong cell.
    fault = max(search.faults, key=lambda one: one.explained, default=None)
    # The answers to one question may well leave more or less aside.
    best = {fit.reading.how.layout: fit.explained for fit in sorted(fits, key=lambda fit: fit.explained)}
    most_explained = max([*best.values(), fault.explained if fault else 0])
    fits = [fit for fit in fits if most_explained <= 1.5 * best[fit.reading.how.layout]]
    if not fits and not choices.titles:
        fits = [fit for fit in search.with_own_titles(choices) if fit.explained >= most_explained]
    if not fits:
        raise fault or NoRounds("sheets.no_rounds")
    distinct = list({_results(fit.reading): fit for fit in reversed(fits)}.values())[::-1]
    if len(distinct) == 1 and (len(fits) > 1 or not fits[0].doubt):
        return fits[0].reading
    raise _question(sorted(distinct, key=fits.index)[:MOST_OPTIONS])


def _results(reading: Reading) -> tuple[object, ...]:
    return tuple(evening.results() for evening in reading.evenings)


def _question(fits: Sequence[_Fit]) -> Question:
    """An option names only the settings in which the readings differ."""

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
            # Any table has a name beside a number somewhere, and a long one has them in every row.
            if layout != "pairs" or not (found or self._is_long_with_a_fault()):
                self.branches = 0
                found += islice(self._in_layout(layout, choices), MOST_OPTIONS)
        # Rows of names without headings are the weakest sign of all.
        headed = [fit for fit in found if not fit.reading.how.order]
        is_weak = all(one.reading.how.layout == "order-columns" for one in headed)
        return found if is_weak and all(2 * one.explained <= found[0].explained for one in headed) else headed

    def _is_long_with_a_fault(self) -> bool:
        return any(one.layout == "long" and 2 * one.explained > len(self.sheet.lines) for one in self.faults)

    def with_own_titles(self, choices: Choices) -> list[_Fit]:
        sheet, doubt = self.sheet.without(_left_aside(choices)), Sentence("sheets.ask.titles")
        for side in (sheet, sheet.turned()[0]):
            tried = ((guess, replace(self, faults=[]).fits(choices.then(guess))) for guess in own_titles.guesses(side))
            if found := [replace(fit, picked=guess, doubt=doubt) for guess, fits in tried for fit in fits[:1]]:
                return found
        return []

    def _in_layout(self, layout: str, choices: Choices) -> Iterator[_Fit]:
        reader, is_turned = LAYOUTS[layout]
        sheet = with_titles(self.sheet.without(_left_aside(choices)), choices)
        account = Account(sheet, choices, said=[self.name])
        account.asides += [Aside(where, "", "chosen") for where in _left_aside(choices)]
        try:
            for block in (blocks := stacked(sheet) if is_turned else side_by_side(sheet)):
                rounds, asides = len(account.entries), len(account.asides)
                account.go_on_with(block, is_turned)
                if account.sheet.lines:
                    reader(account)
                # A list for each round is a layout of its own.
                if len(account.entries) < min(2, len(blocks)):
                    return
                check_size(len(account.entries), 0)
                account.balance()
                struck_out.check(replace(account, entries=account.entries[rounds:], asides=account.asides[asides:]))
            spellings.unify(account)
            explain(self.margins, account)
            yield from _meanings(account, layout)
        except Misfit as fault:
            fault.layout, fault.explained = layout, account.explained
            self.faults.append(fault)
        except Doubt as doubt:
            for option in doubt.options:
                self.branches += 1
                found = self._in_layout(layout, choices.then(option)) if self.branches <= MOST_BRANCHES else ()
                yield from (replace(fit, picked=option.then(fit.picked), doubt=doubt.question) for fit in found)


def _left_aside(choices: Choices) -> list[str]:
    return [where for where, role in choices.roles.items() if role == "aside"]


def _meanings(account: Account, layout: str) -> Iterator[_Fit]:
    played = sittings(account.entries)
    numbers, codes = Numbers(account, [one.entries for one in played]), _codes(account)
    faults, fits = [], []
    for meaning, scores in numbers.meanings():
        try:
            places = numbers.places(meaning, scores)
        except Misfit as fault:
            faults.append(fault)
            continue
        if reading := _reading(numbers, played, places, codes, replace(meaning, layout=layout)):
            # Points that never show a president are likely to be something else.
            is_unsure = not account.choices.numbers and most([*row.values()].count(1) > 1 for row in places)
            doubt = Sentence("sheets.ask.numbers") if is_unsure else None
            fits.append(_Fit(reading, account.explained, Choices(numbers=meaning.numbers * is_unsure), doubt))
    if faults and not fits:
        raise faults[0]
    yield from sorted(fits, key=lambda fit: fit.doubt is not None)


def _reading(
    numbers: Numbers, played: Sequence[Sitting], places: Sequence[dict[str, int]], codes: dict[str, str], how: Choices
) -> Reading | None:
    account, rows = numbers.account, iter(places)
    evenings, slots, asides = [], [], list(account.asides)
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
    has_blanks = any(not cell for entry in account.entries for _, cell in entry.marks)
    reading = Reading(
        evenings, how, account.roles, asides, slots, numbers.has_titles, has_blanks, played[0].is_reversed
    )
    return reading if evenings else None


def _slots(sitting: Sitting) -> frozenset[str]:
    context = sitting.entries[0].context
    when = moment(context.get("date", ""))
    if not when.days and "table" not in context:
        return frozenset()
    day = f"{when.day} {person(context.get('evening', ''))}"
    numbers = [round_numbers(entry) for entry in sitting.entries if "table" in context]
    return frozenset(f"{day} {own[-1]}" for own in numbers if own) or frozenset([f"{day} 1"])


def _codes(account: Account) -> dict[str, str]:
    """What each text in the column `rules` means."""
    codes, faults = {"": ""}, []
    for entry in account.entries:
        if (text := entry.context.get("rules", "")) not in codes:
            try:
                codes[text] = read_rules(text)
            except BadInput:
                codes[text] = ""
                faults.append(misfit(entry.where, "no_rules", typed=quoted(text)))
    if faults and any(codes.values()):
        raise faults[0]
    # A column in which nothing is a rule holds its maker's own notes.
    if faults:
        account.asides += [Aside(where, "", "note") for where, role in account.roles.items() if role == "rules"]
    return codes
