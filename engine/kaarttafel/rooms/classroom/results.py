"""What a class has answered and played, as charts and as CSV."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.scorebook.verdicts import FEWEST_ROUNDS, STAYS, rule_effect
from kaarttafel.core.intervals import Estimate
from kaarttafel.rooms.classroom import experiment
from kaarttafel.rooms.classroom.experiment import Seating
from kaarttafel.rooms.classroom.questions import Asked
from kaarttafel.rooms.classroom.table import side_words, sides_words
from kaarttafel.rooms.room import Member
from kaarttafel.table.answers import overview
from kaarttafel.table.answers.hand_in import Answer, HandIn
from kaarttafel.table.answers.overview import Question
from kaarttafel.table.blocks import Bar, Bars, Blocks, File, Heading, Panel, Text, Tone
from kaarttafel.table.exercises.collecting import question_of
from kaarttafel.words import number, percent, say
from kaarttafel.words.spreadsheet import csv_text


def question(asked: Asked, at: int, lang: str) -> Question:
    """It holds the answer only once that has been revealed."""
    name = say("answers.question", lang, key=at + 1)
    if exercise := asked.exercise:
        shown, why = question_of(exercise, name, asked.solution, lang), exercise.lesson.success.text(lang)
        is_explained = asked.stage == "revealed" and why and not exercise.has_goal
        return replace(shown, truth=say("classroom.no_goal", lang), why=why) if is_explained else shown
    guess = asked.guess_in(lang)
    shown = Question(
        guess.heading,
        guess.question,
        lambda given: guess.choices[int(given)] if guess.choices else f"{given}%",
        choices=list(map(str, range(len(guess.choices)))),
        is_percentage=not guess.choices,
    )
    truth = replace(shown, right=guess.right, truth=guess.answer, why=guess.why, share=guess.share)
    return truth if asked.stage == "revealed" else shown


def _hand_ins(asked: Sequence[Asked], pupils: Sequence[Member]) -> list[HandIn]:
    return [
        HandIn("", tuple(Answer("", one.given_by(pupil.number)) for one in asked), name=pupil.name) for pupil in pupils
    ]


def chart(asked: Asked, at: int, pupils: Sequence[Member], lang: str) -> Blocks:
    return overview.overview([question(asked, at, lang)], _hand_ins([asked], pupils), lang)


def title(asked: Asked, at: int, lang: str) -> str:
    shown = question(asked, at, lang)
    return f"{at + 1}. {shown.text or shown.name}"


def answers_csv(asked: Sequence[Asked], pupils: Sequence[Member], lang: str) -> File:
    """A column for each question that the class has seen. Its head also has the answer, once revealed."""
    seen = {at: one for at, one in enumerate(asked) if one.stage != "waiting"}
    columns = []
    for at, one in seen.items():
        shown = question(one, at, lang)
        truth = f" [{say('answers.truth', lang)}: {shown.truth}]" if shown.truth else ""
        columns.append(replace(shown, name=title(one, at, lang) + truth))
    return overview.as_csv(columns, _hand_ins(list(seen.values()), pupils), lang)


def _bar(label: str, found: Estimate, lang: str, tone: Tone) -> Bar:
    if found.value is None or found.low is None or found.high is None:
        return Bar(label, 0, wording.UNKNOWN, tone=tone)
    low, high, value = (percent(part, lang, 0) for part in (found.low, found.high, found.value))
    figure = f"{value} ({say('simulation.interval', lang, low=low, high=high)})"
    return Bar(label, found.value, figure, tone=tone, interval=(found.low, found.high))


def pooled(tables: Sequence[Seating], rule: str, lang: str) -> Blocks:
    """People beside bots, on each side."""
    sides = []
    for side, spell in enumerate(experiment.pooled(tables, rule)):
        stayed = spell.count(STAYS)
        label = say("classroom.experiment.class", lang, times=stayed.times, count=stayed.out_of)
        bars = [_bar(label, spell.estimate(STAYS), lang, "plain")]
        for bots, outcome in experiment.by_bots(rule).items():
            bars.append(_bar(say(f"bots.{bots}.many", lang).capitalize(), outcome.estimate(STAYS, side), lang, "quiet"))
        sides.append(Bars(side_words(spell.code, rule, lang), bars))
    return [Heading(say("classroom.experiment.question", lang)), Panel(sides, "columns")]


def verdict(tables: Sequence[Seating], rule: str, lang: str) -> str:
    """The first side minus the second, as on the worksheet."""
    first, second = experiment.pooled(tables, rule)
    found = rule_effect(second, first)
    if min(spell.count(STAYS).out_of for spell in (first, second)) < FEWEST_ROUNDS:
        return say("classroom.experiment.few", lang, least=FEWEST_ROUNDS)
    difference, low, high = (
        number(100 * (part or 0), lang, signed=True) for part in (found.difference, found.low, found.high)
    )
    key = "unsettled" if found.verdict() == "unsettled" else "settled"
    return say(f"classroom.experiment.{key}", lang, difference=difference, low=low, high=high)


def basis(rule: str, lang: str) -> Blocks:
    samples = (wording.sample_words(outcome).text(lang) for outcome in experiment.by_bots(rule).values())
    return [Text(say("classroom.experiment.basis", lang)), Text(" ".join(samples), "quiet")]


def rounds_csv(tables: Sequence[Seating], pupils: Sequence[Member], lang: str) -> File:
    """A row for each round. The last column is empty for a round that does not count."""
    names, numbers = {pupil.number: pupil.name for pupil in pupils}, Counter[str]()
    rows: list[list[object]] = []

    def words(key: str, **values: object) -> str:
        return say(f"classroom.csv.{key}", lang, **values)

    for table in tables:
        numbers[table.rule] += 1
        where = [
            sides_words(table.rule, lang),
            numbers[table.rule],
            side_words(table.code, table.rule, lang),
            table.code,
        ]
        for at, (finish, change) in enumerate(zip(table.rounds, (None, *table.changes()), strict=False), 1):
            order = [words("bot") if one < 0 else names.get(one, words("removed")) for one in finish.order]
            aided = ", ".join(names.get(one, words("removed")) for one in finish.aided)
            rows.append([*where, at, *order, aided, change and change.before.president == change.after.president])
    places = (words("place", number=place + 1) for place in range(experiment.SEATS))
    head = [*map(words, ("experiment", "table", "rules", "code", "round")), *places, words("aided"), words("stayed")]
    return File(words("file"), csv_text(head, rows, lang))
