"""What a report answers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple

from kaarttafel.reports.charts import Chart
from kaarttafel.table.actions import Action
from kaarttafel.table.blocks import Block, Tone
from kaarttafel.words.spreadsheet import BYTE_ORDER_MARK, csv_text


class Edit(Action):
    """The one action of a report's fields and buttons: new `values`, by the names of fields. See `Report.edit`."""

    values: dict[str, str]


class Term(NamedTuple):
    """A cell with a `name` for a data frame, and `words` for a spreadsheet."""

    name: object
    words: str


@dataclass(frozen=True)
class Figures:
    """Rows of figures. `columns` maps each column's name in a frame to its heading in a spreadsheet.

    `attrs` are those of the frame: what holds for every row.
    """

    columns: Mapping[str, str]
    rows: Sequence[Sequence[object]]
    attrs: Mapping[str, object] = field(default_factory=dict)

    def csv(self, lang: str, heading: str, settings: str) -> str:
        """Each row ends in the settings, so that it can still be understood when it is pasted elsewhere."""
        rows = ([*(cell.words if isinstance(cell, Term) else cell for cell in row), settings] for row in self.rows)
        return csv_text([*self.columns.values(), heading], rows, lang)


class Shortcut(NamedTuple):
    """A button with a note beside it, and with a cross if it `removes` what its label names.

    `press` holds the values that it enters, as in `Edit`. In a notebook it may be a function instead. Buttons of
    which one is `chosen` show that.
    """

    label: str
    press: Mapping[str, str] | Callable[[], object]
    note: str = ""
    removes: bool = False
    chosen: bool | None = None


class Shortcuts(Block):
    shortcuts: Sequence[Shortcut]


class Details(Block):
    """On a phone, the parts after this one and the example fold away under a button with this label."""

    label: str


class Example(NamedTuple):
    """A live table under the results. It restarts only when it changes."""

    heading: str
    screen: str
    setup: Mapping[str, object]


class RawData(NamedTuple):
    """A second download, which is computed only when it is asked for. `name` goes in the file's name."""

    name: str
    label: str
    figures: Callable[[], Figures]


Part = Block | Chart


@dataclass(frozen=True, eq=False)
class Result:
    """An answer, or an estimate on the way to it: `progress` is then the share of the work that is done.

    `verdict` is the one sentence that is shown first, and spoken. If the CSV has more than the `figures`, `sections`
    has all of its tables. `fragment` is what a link to this result needs after its `#`. One with a `pause` is a frame
    of an animation: a page shows it for so many milliseconds, or skips it for a reader who asked for less motion.
    """

    verdict: str
    parts: Sequence[Part | None] = field(default=(), repr=False)
    _: KW_ONLY
    tone: Tone = field(default="goal", repr=False)
    figures: Figures = field(default=Figures({}, ()), repr=False)
    sections: Sequence[Figures] = field(default=(), repr=False)
    raw_data: RawData | None = field(default=None, repr=False)
    example: Example | None = field(default=None, repr=False)
    fragment: str = field(default="", repr=False)
    progress: float = 1.0
    pause: int = field(default=0, repr=False)

    def csv(self, lang: str, heading: str, settings: str) -> str:
        """An empty row separates its tables."""
        first, *others = (figures.csv(lang, heading, settings) for figures in self.sections or [self.figures])
        return "\r\n".join([first, *(text.removeprefix(BYTE_ORDER_MARK) for text in others)])

    @property
    def charts(self) -> Sequence[Chart]:
        return [part for part in self.parts if isinstance(part, Chart)]


Answers = Iterable[Result]
