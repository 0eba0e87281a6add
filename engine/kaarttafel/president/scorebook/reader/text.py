"""Splitting text into rows of cells: a CSV file, or lines pasted from a chat or a note."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import median_low

from kaarttafel.president.scorebook.reader.cells import label, mark, split_pair
from kaarttafel.president.scorebook.reader.dates import is_moment
from kaarttafel.president.scorebook.reader.sheet import check_cells

_SEPARATORS = ("\t", ";", ",", "|", ">", "→", " - ", " / ")
_ONE_A_LINE = "\n"
_CLOCK = r"\d\d?:\d\d(?: ?[APap][Mm])?"
# A chat's timestamp and sender before a message.
_STAMP = re.compile(r"\[?\d[\d/.:, -]{0,25}:\d\d(?: ?[APap][Mm])?(?:, [\d/.-]+)?(?:\]| -) [^:]{1,40}: ")
# Telegram and Discord put the sender and the time on a line above the message.
_WHEN = rf"(?:\d[\d/.-]{{5,9}},? )?{_CLOCK}"
_STAMP_ABOVE = re.compile(rf"(?m)^([^,;:\t\n]{{1,40}})(?:, \[({_WHEN})\]| — (?:\w+ (?:at|om) )?({_WHEN}))\r?\n")
# A player's results on one line: `Jan Willem: 3 1 2 = 6`, or `Bo 3+1+2`.
_RESULTS = re.compile(r"([^\d:]{1,40}?):? +((?:-?\d+|[-x])(?:[ +]+(?:-?\d+|[-x]))+)(?: *= *(-?\d+))? *")
_LEAD = re.compile(
    r"([^\t;,|>\"]{1,30}?)(?::|(?<=\d)[.)]|(?<=\d) [-–=]) +(?![\t;,|>])"
    rf"|(\w+ \d+|[RrGg]\d+|{_CLOCK})\b:?( +|$)(?![\t;,|>→-])"
)


def rows_of(text: str) -> Iterator[list[str]]:
    text = _STAMP_ABOVE.sub(lambda found: f"\n[{found[2] or found[3]}] {found[1]}: ", text.lstrip("\ufeff"))
    lines = text.splitlines()
    check_cells(len(lines))
    sample = [line for line in lines if line.strip()][:1000]
    leads = [_split_prefix(line) for line in sample]
    separator = _ONE_A_LINE if _has_one_player_a_line(leads) else _separator([rest for _, rest in leads])
    is_typed = 3 * sum(rest != line.strip(" ") for line, (_, rest) in zip(sample, leads, strict=True) if rest) > len(
        sample
    )
    if separator in (" ", _ONE_A_LINE) or is_typed:
        stamped, led = (any(lead[at] for lead, _ in leads) for at in (0, 1))
        usual = median_low(len(_split(rest, separator)) for _, rest in leads) if leads else 0
        for line in lines:
            (stamp, lead), rest = _split_prefix(line)
            cells = _split(rest, separator)
            # In a table aligned with spaces, the header has no cell above the round numbers.
            is_indented = separator == " " and line.startswith("  ") and len(cells) == usual - 1
            yield [*[stamp] * stamped, *[lead] * led, *[""] * is_indented, *cells]
    else:
        yield from _parse_csv(text, separator) or (_split(line, separator) for line in lines)


def _split_prefix(line: str) -> tuple[tuple[str, str], str]:
    """Split a line into (chat stamp, round label such as `Ronde 2:` or `2.`) and the rest."""
    stamp = _STAMP.match(line := re.sub(r"^[•*–-] +(?=\w)", "", line.strip(" ")))
    rest = line[stamp.end() :] if stamp else line
    found, lead = _LEAD.match(rest), ""
    if found and (label(said := found[1] or found[2]) or mark(said) or _is_when(said, bool(found[1]))):
        lead, rest = said, rest[found.end() :]
    return (stamp[0] if stamp else "", lead), rest


def _is_when(said: str, has_sign: bool) -> bool:
    """Whether the text is `R2`, a time, or a date followed by punctuation."""
    return bool(re.fullmatch(r"[RrGg]\d+", said)) or (is_moment(said) and (has_sign or ":" in said))


def _has_one_player_a_line(leads: Sequence[tuple[tuple[str, str], str]]) -> bool:
    """Whether lines look like `1. Jan Willem` or `Bo: 3 1 2`, so that spaces must not split names.

    Lines that list whole rounds are recognised by having several words in common.
    """
    names, others = [], 0
    for (stamp, lead), rest in leads:
        if not ((lead and rest) or (not stamp and any(mark(word) is not None for word in rest.split()))):
            continue
        halves = [lead, rest] if lead else split_pair(rest)
        halves = [results[1], "0"] if (results := _RESULTS.fullmatch(rest)) and re.search("[:=+]", rest) else halves
        words = [half for half in halves if mark(half) is None] or [rest]
        if len(words) == 1 < len(halves) and not re.search(r"[\t;,|>]| - |(^| )-?\d", words[0]):
            names.append(frozenset(words[0].casefold().split()))
        else:
            others += 1
    distinct = list(dict.fromkeys(names))[:40]
    return len(names) > 2 * others and len(distinct) > 1 and all(len(a & b) < 2 for a, b in combinations(distinct, 2))


def _separator(lines: Sequence[str]) -> str:
    """The separator that occurs in most lines, or else a space."""
    plain = [re.sub(r'"[^"]*"', "", line) for line in lines]
    having = {separator: sum(separator in line for line in plain) for separator in _SEPARATORS}
    best = max(having, key=having.__getitem__)
    return " " if having[best] < 2 and 2 * having[best] < sum(" " in line.strip() for line in plain) else best


def _parse_csv(text: str, separator: str) -> list[list[str]] | None:
    """Parse the whole text as CSV. None if an unclosed quotation mark would swallow rows."""
    if len(separator) > 1:
        return None
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return None
    inside = (line for row in rows for cell in row if "\n" in cell or "\r" in cell for line in cell.splitlines()[1:])
    is_row = (separator in line and any(map(mark, line.split(separator))) for line in inside)
    return None if any(is_row) or text.count('"') % 2 else rows


def _split(line: str, separator: str) -> list[str]:
    if separator == " " and is_moment(line) and sum(mark(word) is not None for word in line.split()) <= 2:
        return [line]
    if separator in (" ", _ONE_A_LINE) and (results := _RESULTS.fullmatch(line)):
        return [results[1], *re.split("[ +]+", results[2]), *filter(None, [results[3]])]
    if len(separator) > 1 or separator == _ONE_A_LINE or len(line) > csv.field_size_limit():
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
