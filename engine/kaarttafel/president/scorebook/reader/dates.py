"""Parsing dates and times, only as far as needed to decide whether two rounds belong to one evening."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

DAY = 24 * 3600
# Rounds that are closer together than this belong to one evening.
LONGEST_BREAK = 6 * 3600

_MONTHS = (
    *("jan(?:uar[iy])?", "feb(?:ruar[iy])?", "(?:maart|mrt|mar(?:ch)?)", "apr(?:il)?", "(?:mei|may)", "jun[ie]?"),
    *("jul[iy]?", "aug(?:ust(?:us)?)?", "sep(?:t(?:ember)?)?", "o[ck]t(?:ober)?", "nov(?:ember)?", "dec(?:ember)?"),
)
_MONTH = "|".join(_MONTHS)
_WEEKDAY = re.compile(
    r"(?i)\b(?:(?:maan|dins|woens|donder|vrij|zater|zon)dag|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
)
_TIME = re.compile(r"(?i)(?<![\d+:])(\d\d?)[:uh](\d\d)(?::\d\d(?:\.\d+)?)?\s?([ap]\.?m)?(?:Z|[+-]\d\d:?\d\d)?")
_IN_NUMBERS = re.compile(
    r"(?<!\d)(\d{4}|\d\d?)(?:[-/](\d\d?)(?:[-/](\d{4}|\d\d?))?|\.(\d\d?)\.(\d{4}|\d\d?))(?![\d/-])"
)
_IN_WORDS = re.compile(
    rf"(?i)(?<!\d)(\d\d?)(?:st|nd|rd|th|e)?\.?[ -]?({_MONTH})\b\.?(?:[ ,-]+(\d{{4}}))?"
    rf"|\b({_MONTH})\.? (\d\d?)(?:st|nd|rd|th)?\b(?:,? (\d{{4}}))?"
)
_EXCEL_START, _UNIX_START = date(1899, 12, 30).toordinal(), date(1970, 1, 1).toordinal()
_LEAP_YEAR = 2000


@dataclass(frozen=True)
class Moment:
    """`days` has two date ordinals, day-first and month-first, since `1-8` is ambiguous. An impossible one is None.

    `seconds` is the time of day. A day without a date, such as `Friday` or `week 3`, is compared by its `words`.
    """

    days: tuple[int | None, ...] = ()
    seconds: int | None = None
    words: str = ""

    @property
    def day(self) -> str:
        return str(next(filter(None, self.days), self.words))

    def since(self, other: "Moment") -> list[int]:
        """The seconds from the other to this one, for each way to read the two dates."""
        clock = 0 if self.seconds is None or other.seconds is None else self.seconds - other.seconds
        return [(own - its) * DAY + clock for own, its in zip(self.days, other.days, strict=False) if own and its]

    def follows(self, other: "Moment") -> bool:
        """Whether the two belong to one evening. People often keep writing the same date after midnight."""
        if self.seconds is None or other.seconds is None:
            return self.day == other.day or 0 in self.since(other)
        if self.day == other.day:
            apart = abs(self.seconds - other.seconds)
            return apart < LONGEST_BREAK or 0 < DAY - (other.seconds - self.seconds) < LONGEST_BREAK
        return any(abs(apart) < LONGEST_BREAK for apart in self.since(other))


def _day(year: int, month: int, day: int) -> int | None:
    with suppress(ValueError):
        return date(year + 2000 * (year < 100), month, day).toordinal()
    return None


def _days(text: str) -> tuple[int | None, ...]:
    if found := _IN_WORDS.search(text):
        day, name, year = found.group(1, 2, 3) if found[1] else found.group(5, 4, 6)
        month = next(at for at, spelt in enumerate(_MONTHS, 1) if re.fullmatch(spelt, name, re.IGNORECASE))
        return (_day(int(year or _LEAP_YEAR), month, int(day)),) * 2
    if found := _IN_NUMBERS.search(text) or re.fullmatch(r"(20\d\d)(\d\d)(\d\d)", text):
        first, second, last = (*(int(part) for part in found.groups() if part), _LEAP_YEAR)[:3]
        if len(found[1]) == 4:
            return (_day(first, second, last),) * 2
        return _day(last, second, first), _day(last, first, second)
    return ()


@lru_cache(maxsize=4096)
def moment(text: str) -> Moment:
    """Parse any text from a date column, including Excel serial numbers and Unix times."""
    if counted := re.fullmatch(r"(?:([3-6]\d{4})(?:[.,](\d+))?|(1\d{9})(?:\d{3})?)", text):
        whole, part, unix = counted.groups()
        if unix:
            return Moment((_UNIX_START + int(unix) // DAY,) * 2, int(unix) % DAY)
        return Moment((_EXCEL_START + int(whole),) * 2, round(float(f"0.{part}") * DAY) if part else None)
    # Drop the sender's name after a chat timestamp.
    seconds, text = None, re.sub(r"^(\[.*?\]).*", r"\1", text)
    if clock := _TIME.search(text) or re.search(r"(?<![\d.])([012]?\d)\.([0-5]\d)()(?: ?uur)?$", text):
        hour = int(clock[1]) % 12 + 12 * (clock[3][0] in "pP") if clock[3] else int(clock[1])
        seconds, text = 3600 * hour + 60 * int(clock[2]), text.replace(clock[0], " ")
    days = _days(text)
    # In `Week 2 game 3`, only the week says when.
    words = re.sub(r"^(\w+ \d+)\W+\D+\d+$", r"\1", " ".join(text.casefold().split()))
    return Moment(days, seconds) if any(days) else Moment((), seconds, words)


@lru_cache(maxsize=4096)
def is_moment(cell: str) -> bool:
    """Whether the cell is recognisably a date or a time, even without a heading that says so."""
    return bool(any(_days(cell)) or _TIME.search(cell) or _WEEKDAY.search(cell))
