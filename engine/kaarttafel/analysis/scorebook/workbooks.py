"""The tabs of an Excel workbook, as sheets."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time
from typing import Any

from kaarttafel.president.scorebook.reader.sheet import MOST_CELLS, Sheet, check_cells, letters
from kaarttafel.words import BadInput

MOST_UNPACKED = 50_000_000


@dataclass(frozen=True)
class Tab:
    """`formulas` has the references of formulas without a stored value. Those cells are empty in `sheet`."""

    title: str
    sheet: Sheet
    is_hidden: bool = False
    formulas: tuple[str, ...] = ()


def tabs(data: bytes) -> list[Tab]:
    import openpyxl

    try:
        check_cells(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()), MOST_UNPACKED)
        # openpyxl warns about every style and extension that it ignores.
        with warnings.catch_warnings(action="ignore"):
            typed, stored = (openpyxl.load_workbook(io.BytesIO(data), True, data_only=only) for only in (False, True))
            found: list[Tab] = []
            for own, values in zip(typed.worksheets, stored.worksheets, strict=True):
                found.append(_tab(own, values) if own.sheet_state == "visible" else Tab(own.title, Sheet.of([]), True))
                check_cells(sum(len(tab.sheet.lines) * len(tab.sheet.across) for tab in found))
            return found
    except BadInput:
        raise
    except Exception:
        raise BadInput("scores.no_workbook") from None


def _tab(typed: Any, stored: Any) -> Tab:
    """Read one tab. Formula values need a second pass through the file, made only if the tab has formulas."""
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
    check_cells(len(rows) * max((column for _, column in texts), default=0))
    numbered = (rows.get(number, {}) for number in range(1, max(rows, default=0) + 1))
    sheet = Sheet.of([row.get(column, "") for column in range(1, max(row, default=0) + 1)] for row in numbered)
    return Tab(typed.title, sheet, formulas=tuple(f"{letters(column - 1)}{row}" for row, column in sorted(formulas)))


def _cells(tab: Any) -> Iterator[Any]:
    """The cells with a value, including formulas that gave an empty string. Cells with only formatting are skipped."""
    # The dimensions that a file declares may be too large or too small.
    tab.reset_dimensions()
    visited = 0
    for row in tab.iter_rows():
        # Even passing over empty cells takes time.
        visited += len(row)
        check_cells(visited, 100 * MOST_CELLS)
        yield from (cell for cell in row if cell.value is not None or cell.data_type == "str")


def cell_text(value: object) -> str:
    """A date has no time of day unless one was entered."""
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return "" if value is None else str(value)
