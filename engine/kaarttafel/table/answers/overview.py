"""What a class answered, as blocks and as CSV. It knows nothing of how the answers came in."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from kaarttafel.table.answers.hand_in import HandIn
from kaarttafel.table.blocks import Blocks, File, Grid, Heading, Panel, Text
from kaarttafel.words import Series, percent, say
from kaarttafel.words.spreadsheet import csv_text


@dataclass(frozen=True)
class Question:
    """`words` spells out an answer, and those in `right` get a tick. With `has_goal`, a pupil can have solved it."""

    name: str
    text: str = ""
    words: Callable[[str], str] = str
    right: Collection[str] = ()
    has_goal: bool = False


def names(hand_ins: Sequence[HandIn], lang: str) -> list[str]:
    return [one.name or say("answers.unnamed", lang, number=number) for number, one in enumerate(hand_ins, 1)]


def overview(questions: Sequence[Question], hand_ins: Sequence[HandIn], lang: str, *, named: bool = False) -> Blocks:
    """For each question the answers, the most chosen first. Each hand-in has one answer for each question.

    Without `named` it shows no names, and so can go on the board.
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
    answered = [(name, answer) for name, answer in answers if answer.given]
    choosers: dict[str, tuple[str, list[str]]] = {}
    for name, answer in answered:
        choosers.setdefault(_alike(answer.given), (answer.given, []))[1].append(name)
    rows = [
        [
            question.words(given) + " ✓" * (given in question.right) + f"\n{', '.join(who)}" * named,
            str(len(who)),
            percent(len(who) / len(answered), lang, 0),
        ]
        for given, who in sorted(choosers.values(), key=lambda found: -len(found[1]))
    ]
    told = [say("answers.answered", lang, count=len(answered), total=len(answers))]
    if question.has_goal and answered:
        solved, hinted = sum(one.solved for _, one in answers), sum(one.hinted for _, one in answers)
        told.append(say("answers.solved", lang, solved=solved, hinted=hinted))
    head = [say(f"answers.columns.{column}", lang) for column in ("answer", "pupils", "share")]
    return Panel(
        [
            Heading(question.name),
            Text(question.text) if question.text else None,
            Grid("", head, rows) if rows else None,
            Text(" ".join(told), "quiet"),
        ]
    )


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
