"""A grid of rule sets, simulated into a CSV table row by row, so that an interrupted sweep can be resumed."""

import csv
import io
import itertools
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import astuple
from pathlib import Path

from kaarttafel.analysis import stored
from kaarttafel.analysis.president import changes
from kaarttafel.analysis.president.simulator import runs
from kaarttafel.analysis.president.simulator.cluster import on_cluster
from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.statistics.measures import HEADLINES
from kaarttafel.core.jobs import Workers
from kaarttafel.core.options import Option, Value
from kaarttafel.core.steps import Progress
from kaarttafel.president import Rules
from kaarttafel.words import Amount, BadInput

Grid = dict[str, list[Value]]
MAX_RULE_SETS = 10_000
MAX_BYTES = 20_000_000
# A cluster may take on this many times the work of one machine.
CLUSTER_ALLOWANCE = 100
FIGURES = [name + end for name in HEADLINES for end in ("", "_low", "_high")]


def read_grid(typed: Mapping[str, Iterable[object]] | Iterable[str]) -> Grid:
    """From names with their values, or from texts: `bomb` for all its values, `jokers=0,2,4`, `players=3..8`."""
    pairs = typed.items() if isinstance(typed, Mapping) else (text.partition("=")[::2] for text in typed)
    grid: Grid = {}
    for name, values in pairs:
        option = Rules.find_option(name.strip())
        read = _read_values(option, values) if isinstance(values, str) else [option.read(value) for value in values]
        grid[option.name] = list(dict.fromkeys(grid.get(option.name, []) + read))
    if not grid or not all(grid.values()):
        raise BadInput("sweep.no_grid")
    # The order of the flags must not decide whether a table can be resumed.
    return {name: grid[name] for name in Rules.options() if name in grid}


def _read_values(option: Option, text: str) -> list[Value]:
    values: list[Value] = []
    for part in filter(str.strip, re.split("[,;]", text)):
        ends = re.fullmatch(r"\s*(\d+)\s*(?:\.\.|-|–)\s*(\d+)\s*", part)
        if ends and option.is_number:
            low, high = sorted(int(str(option.read(end))) for end in ends.groups())
            values += [value for value in range(low, high + 1) if value in option.values]
        else:
            values.append(option.read(part))
    return values or list(option.values)


def _cell(value: Value) -> str:
    return "auto" if value is None else str(value).lower()


def _line(cells: Iterable[object], separator: str = ",") -> bytes:
    """Between semicolons, as a Dutch spreadsheet has them, figures get a decimal comma."""
    mark = "," if separator == ";" else "."
    text = io.StringIO()
    figures = (f"{cell:.8g}".replace(".", mark) if isinstance(cell, float) else cell for cell in cells)
    csv.writer(text, delimiter=separator, lineterminator="\n").writerow(figures)
    return text.getvalue().encode()


class Sweep:
    """Every combination of `grid` on top of the `shared` settings, each on the same deals.

    A row ends in its settings and a stamp of the code. A file with other ones is refused, and never changed.
    A new file is for a spreadsheet in `lang`; one that is there goes on as it was saved.
    """

    def __init__(
        self,
        path: Path,
        grid: Grid,
        shared: Mapping[str, object],
        bots: str | Sequence[str],
        matches: int | None,
        rounds: int | None,
        seed: int,
        *,
        scheduler: str | None = None,
        lang: str = "en",
    ) -> None:
        self._separator = ";" if lang == "nl" else ","
        self._path, self._grid, self._scheduler = path, grid, scheduler
        size = math.prod(map(len, grid.values()))
        if size > MAX_RULE_SETS:
            raise BadInput("sweep.too_many", asked=Amount(size), limit=Amount(MAX_RULE_SETS))
        self.experiments = [
            Experiment.usual([rules], bots, matches, rounds, seed, only=HEADLINES) for rules in self._rule_sets(shared)
        ]
        self.impossible = size - len(self.experiments)
        first = self.experiments[0]
        first.check_size(len(self.experiments), CLUSTER_ALLOWANCE if scheduler else 1)
        fixed = {name: value for name, value in first.sides[0].settings().items() if name not in grid}
        self._code = stored.topic_stamp("president")
        settings = first.provenance() | {"rules": changes.as_text(fixed), "code": self._code}
        self._settings = {name: str(value) for name, value in settings.items()}
        self._head = [*grid, *FIGURES, *settings]

    def _rule_sets(self, shared: Mapping[str, object]) -> list[Rules]:
        """Leaves out the combinations that are no game, such as twelve players on one deck."""
        possible, refusals = [], []
        for values in itertools.product(*self._grid.values()):
            try:
                possible.append(Rules.read({**shared, **dict(zip(self._grid, values, strict=True))}))
            except BadInput as refusal:
                refusals.append(refusal)
        if not possible:
            raise refusals[0]
        return possible

    def _key(self, experiment: Experiment) -> tuple[str, ...]:
        return tuple(_cell(getattr(experiment.sides[0], name)) for name in self._grid)

    def _read(self) -> tuple[list[list[object]], int]:
        """The rows that the file has, whichever spreadsheet saved it last, and the length of its whole lines."""
        try:
            with self._path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except FileNotFoundError as error:
            if not self._path.parent.is_dir():
                raise BadInput("sweep.unwritable", path=self._path, cause=error.strerror) from None
            return [], 0
        except OSError as error:
            raise BadInput("documents.unreadable", path=self._path, cause=error.strerror) from None
        if any(_line(self._head, separator)[:-1].startswith(data) for separator in ",;"):
            return [], 0
        whole = data[: data.rfind(b"\n") + 1]
        try:
            lines = whole.decode("utf-8-sig").splitlines()
            self._separator = max(",;\t", key="".join(lines[:1]).count)
            head, *rows = filter(any, csv.reader(lines, delimiter=self._separator))
        except (ValueError, csv.Error):
            head, rows = [], []
        if len(data) > MAX_BYTES or head != self._head or any(len(row) != len(head) for row in rows):
            raise BadInput("sweep.other_table", path=self._path)
        for row in rows:
            for (name, wanted), found in zip(self._settings.items(), row[-len(self._settings) :], strict=True):
                if found != wanted:
                    raise BadInput(
                        "sweep.other_code" if name == "code" else "sweep.other_setting", path=self._path, name=name
                    )
        try:
            return [self._plain(row) for row in rows], len(whole)
        except ValueError:
            raise BadInput("sweep.other_table", path=self._path) from None

    def _plain(self, row: Sequence[str]) -> list[object]:
        varied = [_cell(Rules.options()[name].read(cell)) for name, cell in zip(self._grid, row, strict=False)]
        figures = [float(cell.replace(",", ".")) if cell else None for cell in row[len(varied) :][: len(FIGURES)]]
        return [*varied, *figures, *self._settings.values()]

    def table(self) -> io.BytesIO:
        """The file as plain CSV, with commas and decimal points."""
        return io.BytesIO(_line(self._head) + b"".join(map(_line, self._read()[0])))

    def missing(self) -> list[Experiment]:
        done = {tuple(row[: len(self._grid)]) for row in self._read()[0]}
        return [experiment for experiment in self.experiments if self._key(experiment) not in done]

    def run(self, threads: int | None = None, progress: Progress = None) -> None:
        """Play what is missing, and write each row as soon as it is known."""
        missing, (_, length) = self.missing(), self._read()
        if not missing:
            return

        def report(played: float) -> None:
            if progress:
                progress(1 - (len(missing) - played) / len(self.experiments))

        self._write(length, b"" if length else _line(self._head, self._separator))
        with self._workers(threads) as workers:
            for outcome in runs.outcomes(missing, workers, report):
                figures = [figure for name in HEADLINES for figure in astuple(outcome.estimate(name))]
                row = [*self._key(outcome.experiment), *figures, *self._settings.values()]
                self._write(None, _line(row, self._separator))

    def _workers(self, threads: int | None) -> AbstractContextManager[Workers]:
        if self._scheduler:
            return on_cluster(self._scheduler, self._code)
        from kaarttafel.analysis.president.simulator.threads import Threads

        return Threads(threads)

    def _write(self, cut_at: int | None, line: bytes) -> None:
        try:
            with self._path.open("ab") as file:
                if cut_at is not None:
                    file.truncate(cut_at)
                file.write(line)
        except OSError as error:
            raise BadInput("sweep.unwritable", path=self._path, cause=error.strerror) from None
