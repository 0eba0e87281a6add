"""Detecting a group's own titles. Their order can only be guessed, so the user is always asked."""

from collections.abc import Iterator, Sequence

from kaarttafel.president.rulebook.state import MAX_PLAYERS
from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader.cells import is_name, is_summary, mark, place_heading
from kaarttafel.president.scorebook.reader.choices import Choices
from kaarttafel.president.scorebook.reader.columns import column, majority
from kaarttafel.president.scorebook.reader.draft import HEADER_WITHIN
from kaarttafel.president.scorebook.reader.sheet import Sheet
from kaarttafel.president.scoring import TITLES

# Used only to suggest an order, since a K may be a king or a klootzak.
_INITIALS = {"p": 0, "v": 1, "b": 2, "c": 2, "n": 2, "vs": 3, "va": 3, "k": 4, "kz": 4, "s": 4, "a": 4}


def guesses(sheet: Sheet) -> Iterator[Choices]:
    """Suggest lists of titles for a table of words under words: titles under names, or names under titles."""
    for start, head in enumerate(sheet.lines[:HEADER_WITHIN]):
        body = [line for line in sheet.lines[start + 1 :] if len(line.filled) > 1 and not is_summary(line.filled[0])]
        below = {at: column(body, at) for at in range(len(head.cells))}
        worded = [at for at, cells in below.items() if majority(is_name(cell) for cell in cells)]
        shared = [at for at in worded if any({*below[at]} & {*below[other]} for other in worded if other != at)]
        # A column belongs to the table if it shares words with another, or has the same word in every row.
        own = [at for at in worded if at in shared or (len({*below[at]}) == 1 and is_name(head.cells[at]))]
        if len(own) < 2 or not all(is_name(head.cells[at]) for at in own):
            continue
        headings = _distinct(head.cells[at] for at in own)
        cells = _distinct(line.cells[at] for line in body for at in own if line.cells[at] in below[at])
        if {*map(person, headings)} & {*map(person, cells)} or any(
            letter.isdigit() for cell in cells for letter in cell
        ):
            return
        known = [_are_titles(headings), _are_titles(cells)]
        for titles, is_likely in zip((headings, cells), known, strict=True):
            if (is_likely or not any(known)) and 2 <= len(titles) <= MAX_PLAYERS:
                yield Choices(titles=_in_order(titles, keeps_neighbours=titles is headings))
        if not any(known):
            yield Choices(roles={head.where: "aside"})
        return


def _distinct(words: Iterator[str]) -> list[str]:
    return list({person(word): word for word in words}.values())


def _are_titles(words: Sequence[str]) -> bool:
    return any(place_heading(word) is not None for word in words) or majority(_is_initial(word) for word in words)


def _is_initial(word: str) -> bool:
    return word.casefold() in _INITIALS or (len(word) < 3 and word.isupper())


def _in_order(titles: Sequence[str], *, keeps_neighbours: bool) -> tuple[str, ...]:
    """Sort titles from high to low. Headings (`keeps_neighbours`) are already in order, and at most reversed."""

    def rank(title: str) -> int:
        return TITLES.index(known) if isinstance(known := mark(title), str) else _INITIALS.get(title.casefold(), 2)

    if keeps_neighbours:
        return tuple(titles[::-1] if rank(titles[0]) > rank(titles[-1]) else titles)
    return tuple(sorted(titles, key=rank))
