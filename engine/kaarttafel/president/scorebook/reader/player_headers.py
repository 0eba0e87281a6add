"""Finding the rows that are headers of player names, for `player_layout.py`."""

from collections.abc import Iterator, Sequence

from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader.cells import (
    is_absent,
    is_also_a_name,
    is_name,
    is_number,
    is_summary,
    label,
    mark,
    split_heading,
)
from kaarttafel.president.scorebook.reader.sheet import Line, Sheet

LOOK_AHEAD = 6


def _names(line: Line) -> list[int]:
    plain = (at for at, cell in enumerate(line.cells) if mark(cell) is None and not is_absent(cell))
    return [at for at in plain if is_name(split_heading(line.cells[at])[0]) or is_also_a_name(line.cells[at])]


def is_header(sheet: Sheet, lines: Sequence[Line], at: int) -> bool:
    """Whether this row has names above columns in which the next rows have marks."""
    cells, names = lines[at].cells, _names(lines[at])
    numbers = [mark(cell) for cell in cells if is_number(cell)]
    if numbers and not names:
        # Numbers name players if they count from 0, or follow the word `round`.
        firsts = (0, 1) if label(cells[0]) == "round" and cells[0].isalpha() else () if cells[0] else (0,)
        if not any(numbers == [*range(first, first + len(numbers))] for first in firsts):
            return False
    elif len(names) <= len(numbers) and not (at and joined_header(lines[at - 1], lines[at])):
        return False
    if len(names) > 2 and 2 * len({cells[position] for position in names[1:]}) <= len(names[1:]):
        return False
    marked = set[int]()
    for line in lines[at + 1 : at + 1 + LOOK_AHEAD]:
        own = {position for position, cell in enumerate(line.cells) if sheet.mark(cell) is not None}
        is_wordy = len(line.filled) > max(1, 2 * len(own)) and not own & {*names}
        # A row whose words repeat, such as who has paid, cannot be another header.
        words = [line.cells[position] for position in _names(line)]
        is_answers = len(set(words)) < len(words) or is_attribute_row(line.cells[0], cells[0])
        if is_wordy and not is_answers and (not marked or len(words) > 1):
            break
        marked |= own
    headed = [position for position in marked if cells[position]]
    # A player may be called King, but a row with a number and a title is a result.
    return sum(not names or one in names or (cells[one][0].isalpha() and not numbers) for one in headed) >= 2


def joined_header(upper: Line, lower: Line) -> Line | None:
    """Merge a two-row header, with names above columns such as `place` and `points`. None if it is not one."""
    measured = [at for at, cell in enumerate(lower.cells) if label(cell) in ("place", "points", "total")]
    if len(names := _names(upper)) < 2 or not {*names} <= {*measured}:
        return None
    cells = [own or above for above, own in zip(upper.cells, lower.cells, strict=True)]
    for at in measured:
        if at >= names[0]:
            cells[at] = f"{upper.cells[max(name for name in names if name <= at)]} ({lower.cells[at]})"
    return lower._replace(cells=cells)


def split_at_headers(sheet: Sheet, lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Each header with the rows under it. A later header needs extra evidence, or it could be a mistyped round."""
    block = [lines[0]]
    known = {person(cell) for cell in lines[0].filled}
    for at, line in enumerate(lines[1:], 1):
        if not any(map(is_number, line.cells)) and line.cells != block[0].cells:
            said = {person(cell) for cell in line.filled}
            has_titles = any(sheet.mark(cell) is not None and person(cell) not in known for cell in line.cells)
            stands_apart = line.after_gap or len(lines[at - 1].filled) == 1 or is_summary(lines[at - 1].filled[0])
            if not has_titles and (said & known or stands_apart) and _starts_a_block(sheet, lines, at):
                yield block
                block, known = [], known | said
        block.append(line)
    yield block


def _starts_a_block(sheet: Sheet, lines: Sequence[Line], at: int) -> bool:
    if len(_names(lines[at])) < 2 or label(lines[at].cells[0]) == "aside" or not is_header(sheet, lines, at):
        return False
    under = zip(lines[at].cells[1:], lines[at + 1].cells[1:], strict=True)
    return all(heading for heading, cell in under if sheet.mark(cell) is not None)


def is_attribute_row(cell: str, corner: str) -> bool:
    """Whether a row gives a fact about each player, such as `Age`, or `President` for a count of that title."""
    if isinstance(mark(cell), str):
        return not corner or label(corner) in ("player", "round", "date")
    return label(cell) == "aside" and label(corner) == "player"
