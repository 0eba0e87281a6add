"""The tabs of an Excel workbook, as sheets."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time
from typing import Any

from kaarttafel.president.scorebook.reader.sheet import MOST_CELLS, Sheet, letters
from kaarttafel.words import BadInput

MOST_UNPACKED = 50_000_000


@dataclass(frozen=True)
class Tab:
    """`formulas` are the cells that have one without a stored value. They are empty on the sheet."""

    title: str
    sheet: Sheet
    is_hidden: bool = False
    formulas: tuple[str, ...] = ()


def tabs(data: bytes) -> list[Tab]:
    import openpyxl

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MOST_UNPACKED:
            raise BadInput("scores.too_many_cells", limit=MOST_CELLS)
        # It warns of every style and extension that it leaves out.
        with warnings.catch_warnings(action="ignore"):
            typed, stored = (openpyxl.load_workbook(io.BytesIO(data), True, data_only=only) for only in (False, True))
            found: list[Tab] = []
            for own, values in zip(typed.worksheets, stored.worksheets, strict=True):
                found.append(_tab(own, values) if own.sheet_state == "visible" else Tab(own.title, Sheet.of([]), True))
                if sum(len(tab.sheet.lines) * len(tab.sheet.across) for tab in found) > MOST_CELLS:
                    raise BadInput("scores.too_many_cells", limit=MOST_CELLS)
            return found
    except BadInput:
        raise
    except Exception:
        raise BadInput("scores.no_workbook") from None


def _tab(typed: Any, stored: Any) -> Tab:
    """A formula's value takes a second pass through the file, so that is made only for a tab that has one."""
    cells = {(cell.row, cell.column): cell for cell in _cells(typed)}
    texts = {place: cell_text(cell.value) for place, cell in cells.items() if cell.data_type != "f"}
    formulas = {place for place, cell in cells.items() if cell.data_type == "f"}
    for cell in _cells(stored) if formulas else ():
        if (place := (cell.row, cell.column)) in formulas:
            formulas.remove(place)
            texts[place] = cell_text(cell.value)
    rows: dict[int, dict[int, str]] = {}
    for (row, column), text in texts.items():
        rows.setdefault(row, {})[column] = text
    if len(rows) * max((column for _, column in texts), default=0) > MOST_CELLS:
        raise BadInput("scores.too_many_cells", limit=MOST_CELLS)
    numbered = (rows.get(number, {}) for number in range(1, max(rows, default=0) + 1))
    sheet = Sheet.of([row.get(column, "") for column in range(1, max(row, default=0) + 1)] for row in numbered)
    return Tab(typed.title, sheet, formulas=tuple(f"{letters(column - 1)}{row}" for row, column in sorted(formulas)))


def _cells(tab: Any) -> Iterator[Any]:
    """Those with something in them, or a formula that gave an empty text. Formatting alone is nothing."""
    # The size that a file states may be wrong either way.
    tab.reset_dimensions()
    visited = 0
    for row in tab.iter_rows():
        # Even passing over empty cells takes time.
        if (visited := visited + len(row)) > 100 * MOST_CELLS:
            raise BadInput("scores.too_many_cells", limit=MOST_CELLS)
        yield from (cell for cell in row if cell.value is not None or cell.data_type == "str")


def cell_text(value: object) -> str:
    """A date has no time of day unless one was entered."""
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return "" if value is None else str(value)
