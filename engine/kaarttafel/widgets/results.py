"""What a dashboard answers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from kaarttafel.table.blocks import Block, Field, Tone
from kaarttafel.widgets.charts import Chart
from kaarttafel.words.spreadsheet import BYTE_ORDER_MARK, csv_text

if TYPE_CHECKING:
    import pandas as pd


class Term(NamedTuple):
    """A cell that a program knows by its name, and a reader by its words."""

    name: object
    words: str


@dataclass(frozen=True)
class Figures:
    """Rows of figures. `columns` maps each column's name in a frame to its heading in a spreadsheet."""

    columns: Mapping[str, str]
    rows: Sequence[Sequence[object]]

    def frame(self) -> "pd.DataFrame":
        import pandas as pd

        rows = [[cell.name if isinstance(cell, Term) else cell for cell in row] for row in self.rows]
        return pd.DataFrame(rows, columns=list(self.columns))

    def csv(self, lang: str, heading: str, settings: str) -> str:
        """Each row ends in the settings, so that it still tells what it is when it is pasted elsewhere."""
        rows = ([*(cell.words if isinstance(cell, Term) else cell for cell in row), settings] for row in self.rows)
        return csv_text([*self.columns.values(), heading], rows, lang)


class Tile(NamedTuple):
    """One headline figure."""

    label: str
    figure: str
    note: str = ""
    tone: Tone = "plain"


@dataclass(frozen=True)
class Tiles:
    tiles: Sequence[Tile]


class Shortcut(NamedTuple):
    """A button, with a note beside it. One that `removes` what its label names has a cross."""

    label: str
    press: Callable[[], None]
    note: str = ""
    removes: bool = False


@dataclass(frozen=True)
class Shortcuts:
    shortcuts: Sequence[Shortcut]


@dataclass(frozen=True)
class Input:
    """A list or a text box among the results. `change` gets its new value, and may raise `BadInput`."""

    field: Field
    change: Callable[[str], None]


class Example(NamedTuple):
    """A live table under the results. It starts again only when it changes."""

    heading: str
    screen: str
    setup: Mapping[str, object]


class RawData(NamedTuple):
    """A second download, which is worked out only when it is asked for. `name` ends up in the file's name."""

    name: str
    label: str
    figures: Callable[[], Figures]


# Of the table's blocks, a dashboard can show those that take no input.
Part = Block | Chart | Tiles | Shortcuts | Input


@dataclass(frozen=True, eq=False)
class Result:
    """An answer, or an estimate on the way to it: `progress` is then the share of the work that is done.

    `verdict` is the one sentence that is shown first, and spoken. If the CSV has more than the `figures`, `sections`
    has all of its tables.
    """

    verdict: str
    parts: Sequence[Part | None] = field(default=(), repr=False)
    _: KW_ONLY
    tone: Tone = field(default="goal", repr=False)
    figures: Figures = field(default=Figures({}, ()), repr=False)
    sections: Sequence[Figures] = field(default=(), repr=False)
    raw_data: RawData | None = field(default=None, repr=False)
    example: Example | None = field(default=None, repr=False)
    progress: float = 1.0

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """The figures. Pandas loads only when this is first read, so a class's kernels do without it."""
        return self.figures.frame()

    def csv(self, lang: str, heading: str, settings: str) -> str:
        """With an empty row between its tables."""
        first, *others = (figures.csv(lang, heading, settings) for figures in self.sections or [self.figures])
        return "\r\n".join([first, *(text.removeprefix(BYTE_ORDER_MARK) for text in others)])

    @property
    def charts(self) -> list[Chart]:
        return [part for part in self.parts if isinstance(part, Chart)]


Answers = Iterable[Result]
