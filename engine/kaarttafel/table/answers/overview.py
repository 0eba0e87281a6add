"""What a class answered, as blocks and as CSV. It knows nothing of how the answers came in."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from statistics import median

from kaarttafel.table.answers.hand_in import HandIn
from kaarttafel.table.blocks import Bar, Bars, Blocks, File, Heading, Panel, Point, Text, Tile, Tiles
from kaarttafel.words import Series, percent, say
from kaarttafel.words.spreadsheet import csv_text

# The width of a histogram's bars, in percentage points.
BIN = 10


@dataclass(frozen=True)
class Question:
    """`words` spells out an answer, and those in `right` get a tick. With `has_goal`, a pupil can have solved it.

    `truth` is the answer in words, and `why` explains it. If the answers are percentages, `share` is the true one.
    """

    name: str
    text: str = ""
    words: Callable[[str], str] = str
    right: Collection[str] = ()
    has_goal: bool = False
    truth: str = ""
    why: str = ""
    choices: Sequence[str] = ()
    is_percentage: bool = False
    share: float | None = None


def names(hand_ins: Sequence[HandIn], lang: str) -> list[str]:
    return [one.name or say("answers.unnamed", lang, number=number) for number, one in enumerate(hand_ins, 1)]


def overview(questions: Sequence[Question], hand_ins: Sequence[HandIn], lang: str, *, named: bool = False) -> Blocks:
    """For each question a chart of the answers, beside the true one.

    Each hand-in has one answer for each question. Without `named` it shows no names, and so can go on the board.
    """
    counts = Counter(one.name.casefold() for one in hand_ins if one.name)
    twice = [name for name in dict.fromkeys(one.name for one in hand_ins) if counts[name.casefold()] > 1]
    return [
        Text(say("answers.same_name", lang, names=Series(twice)), "hint") if twice else None,
        *(_tally(question, at, hand_ins, lang, named) for at, question in enumerate(questions)),
    ]


def _alike(typed: str) -> str:
    """`0,25 %` and `0.25%` are one answer."""
    return re.sub(r"(?<=\d),(?=\d)", ".", typed.casefold()).replace(" ", "").replace("−", "-")


def _tally(question: Question, at: int, hand_ins: Sequence[HandIn], lang: str, named: bool) -> Panel:
    answers = [(name, one.answers[at]) for name, one in zip(names(hand_ins, lang), hand_ins, strict=True)]
    answered = [(name if named else "", answer.given) for name, answer in answers if answer.given]
    told = [say("answers.answered", lang, count=len(answered), total=len(answers))]
    if question.has_goal and answered:
        solved, hinted = sum(one.solved for _, one in answers), sum(one.hinted for _, one in answers)
        told.append(say("answers.solved", lang, solved=solved, hinted=hinted))
    tiles = [Tile(say("answers.truth", lang), question.truth, question.why, "good")] if question.truth else []
    if question.is_percentage and answered:
        middle = median(int(given) for _, given in answered) / 100
        tiles.append(Tile(say("answers.median", lang), percent(middle, lang, 0), say("answers.median_about", lang)))
    chart = (_histogram if question.is_percentage else _bars)(question, answered, lang) if answered else None
    return Panel(
        [
            Heading(question.name),
            Text(question.text) if question.text else None,
            Panel([chart, Tiles(tiles)], "columns") if chart and tiles else chart or (Tiles(tiles) if tiles else None),
            Text(" ".join(told), "quiet"),
        ]
    )


def _bars(question: Question, answered: Sequence[tuple[str, str]], lang: str) -> Bars:
    """Choices keep their order. Of other answers the most chosen comes first."""
    choosers: dict[str, tuple[str, list[str]]] = {given: (given, []) for given in question.choices}
    for name, given in answered:
        choosers.setdefault(_alike(given), (given, []))[1].append(name)
    bars = [
        Bar(
            question.words(given) + " ✓" * (given in question.right),
            len(who) / len(answered),
            f"{len(who)} ({percent(len(who) / len(answered), lang, 0)})",
            note=", ".join(filter(None, who)),
            tone="good" if given in question.right else "plain",
        )
        for given, who in choosers.values()
    ]
    return Bars("", bars if question.choices else sorted(bars, key=lambda bar: -bar.share))


def _histogram(question: Question, answered: Sequence[tuple[str, str]], lang: str) -> Bars:
    counts = Counter(min(int(given) // BIN, 100 // BIN - 1) for _, given in answered)
    bars = [
        Bar(f"{low}–{low + BIN - (low + BIN < 100)}", counts[at] / max(counts.values()), str(counts[at]))
        for at, low in enumerate(range(0, 100, BIN))
    ]
    line = None if question.share is None else Point(question.share, question.truth)
    return Bars(say("answers.histogram", lang), bars, line, upright=True)


def as_csv(questions: Sequence[Question], hand_ins: Sequence[HandIn], lang: str) -> File:
    """A row for each pupil."""
    head = [say("answers.columns.name", lang)]
    rows: list[list[object]] = [[name] for name in names(hand_ins, lang)]
    for at, question in enumerate(questions):
        extras = ("solved", "hinted") if question.has_goal else ()
        head += [question.name, *(say(f"answers.columns.{extra}", lang, question=question.name) for extra in extras)]
        for row, one in zip(rows, hand_ins, strict=True):
            answer = one.answers[at]
            row += [answer.given and question.words(answer.given), *(getattr(answer, extra) for extra in extras)]
    return File(say("answers.file", lang), csv_text(head, rows, lang))
