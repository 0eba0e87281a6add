"""No sheet is misread: the shared cases, and random evenings written in random ways."""

import csv
import io
import json
import random
import shlex
from collections import Counter
from datetime import datetime, timedelta
from itertools import accumulate
from pathlib import Path

import pytest

from kaarttafel import BadInput
from kaarttafel.cli import run
from kaarttafel.president.scorebook.reader.reading import Question
from tests.scorebook.reading import places, read_text

CASES = json.loads((Path(__file__).parents[1] / "cases" / "score-sheets.json").read_text(encoding="utf-8"))


def command(capsys, *arguments):
    status = run(["scores", *map(str, arguments), "--json"])
    said = capsys.readouterr()
    players = json.loads(said.out)["players"] if status == 0 else ()
    return {player["name"]: [player["rounds"], player["presidencies"]] for player in players}, said.err


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_a_shared_case_is_read_or_one_of_the_flags_that_it_names_reads_it(case, tmp_path, capsys):
    (sheet := tmp_path / "sheet.csv").write_text(case["text"], encoding="utf-8")
    found, message = command(capsys, sheet)
    if case["must"] == "ask":
        assert not found and message
    elif found or case["must"] == "read":
        assert found == case["players"]
    else:
        answers = [shlex.split(part.partition(" if this")[0]) for part in message.split("Use ")[1:]]
        assert case["players"] in [command(capsys, sheet, *flags)[0] for flags in answers]


NAMES = ["Ann", "Bo", "Cy", "Zoë", "Jan Willem", "Mei", "Kees", "Noor", "Gem", "O'Neil"]
NOTES = ["Total chaos", "revolutie", "nee", "leuk, hoor", "Bo was late", "2 jokers"]
TITLES = ["President", "Vice-president", "Burger", "Vice-klootzak", "Klootzak"]


def title(place, size):
    is_vice = size > 3 and place in (2, size - 1)
    return TITLES[0 if place == 1 else 4 if place == size else (1 if place == 2 else 3) if is_vice else 2]


class Writer:
    """Random evenings, and a random way to write them down. `is_ordinary` stays true while nothing invites doubt."""

    def __init__(self, dice):
        self.dice, self.is_ordinary = dice, True
        self.names = dice.sample(NAMES, dice.randint(3, 6))
        self.layout = dice.choice(["columns", "columns", "rows", "order", "chat", "long"])
        has_numbers = self.layout in ("columns", "rows", "long")
        kinds = ["places"] * 3 + ["titles", "points", "penalties", "cards left", "running", "unsaid"]
        self.kind = dice.choice(kinds) if has_numbers else "order"
        self.dated = dice.random() < 0.5
        sits_out = self.kind in ("places", "points", "titles") and len(self.names) > 3 and dice.random() < 0.3
        self.rounds, self.dates, self.numbers = [], [], []
        for evening in range(dice.randint(1, 3) if self.dated else 1):
            order = dice.sample(self.names, len(self.names))
            for number in range(dice.randint(2, 6)):
                # Titles stick, which makes columns look alike.
                order = order if dice.random() < 0.3 else dice.sample(order, len(order))
                playing = order[:-1] if sits_out and number and dice.random() < 0.4 else order
                self.rounds.append({name: place for place, name in enumerate(playing, 1)})
                self.dates.append(datetime(2026, 3, 6, 23) + timedelta(days=7 * evening, minutes=25 * number))
                self.numbers.append(number + 1)
        self.evenings = self.numbers.count(1)
        # Beside numbers that follow no pattern, Gem may be short for an average.
        self.is_ordinary = self.kind != "unsaid" and not (self.kind == "cards left" and "Gem" in self.names)

    def marks(self):
        def mark(place, size):
            cards = 0 if place == 1 else 2 * place + self.dice.randint(0, 1)
            written = {"places": place, "titles": title(place, size), "penalties": place - 1, "cards left": cards}
            return written.get(self.kind, size - place)

        marks = [{name: mark(place, len(row)) for name, place in row.items()} for row in self.rounds]
        return (
            list(accumulate(marks, lambda a, b: {name: a[name] + b[name] for name in a}))
            if self.kind == "running"
            else marks
        )

    def truth(self):
        def shared(row, place):
            is_citizen = self.kind == "titles" and len(row) > 4 and title(place, len(row)) == "Burger"
            return 3 if is_citizen else place

        return [{name: shared(row, place) for name, place in row.items()} for row in self.rounds]

    def before(self):
        """The columns that say when, each as its heading and its cells."""
        dice = self.dice
        stamps = [when.strftime("%Y-%m-%d %H:%M") for when in self.dates]
        days = [f"{(when - timedelta(hours=6)).day}-3-2026" for when in self.dates]
        once = [day * (number == 1) for day, number in zip(days, self.numbers, strict=True)]
        dates = [dice.choice([("Timestamp", stamps), ("Datum", days), ("Datum", once)])] * self.dated
        labels = [f"Ronde {number}" for number in self.numbers]
        numbers = [dice.choice([("round", self.numbers), ("#", self.numbers), ("", labels)])]
        return dates + numbers * (self.layout == "long" or dice.random() < 0.7)

    def after(self):
        dice = self.dice
        presidents = [min(row, key=row.get) for row in self.rounds]
        extras = [
            ("Opmerking", [dice.choice(["", "", *NOTES]) for _ in self.rounds]),
            ("Gezellig?", [dice.choice(["ja", "nee"]) for _ in self.rounds]),
            ("Waar", [dice.choice(["kroeg", "thuis"]) for _ in self.rounds]),
            ("Deler", [dice.choice(self.names) for _ in self.rounds]),
            ("Minuten", [dice.randint(1, 20) for _ in self.rounds]),
            *[("Winnaar", presidents)] * (self.kind not in ("order", "titles")),
        ]
        if self.layout == "columns" and dice.random() < 0.15:
            self.is_ordinary = False
            extras[0] = ("Nootjes", [dice.randint(0, 9) for _ in self.rounds])
            return extras[:1] if self.kind == "places" else []
        return dice.sample(extras, dice.randint(0, 3))

    def table(self):
        dice, marks, before = self.dice, self.marks(), self.before()
        if self.layout == "long":
            heading = {"places": "place", "titles": "titel", "unsaid": "score"}.get(self.kind, self.heading())
            rows = [
                [*(cells[at] for _, cells in before), name, row[name], "home"]
                for at, row in enumerate(marks)
                for name in dice.sample(list(row), len(row))
            ]
            return [[*(name or "round" for name, _ in before), "player", heading, "where"], *rows]
        if self.layout == "order":
            size = len(self.names)
            headings = dice.choice([range(1, size + 1), [f"{at}e" for at in range(1, size + 1)]])
            middle = [(name, [list(row)[at] for row in self.rounds]) for at, name in enumerate(headings)]
            middle = middle[:: dice.choice([1, -1])]
        else:
            blank = dice.choice(["", "-", "x"])
            middle = [(name, [row.get(name, blank) for row in marks]) for name in self.names]
        after = self.after() if self.layout != "rows" else []
        columns = [[heading, *cells] for heading, cells in (*before, *middle, *after)]
        rows = [list(row) for row in zip(*columns, strict=True)]
        if self.layout != "order" and self.kind not in ("titles", "running"):
            rows += self.closing(marks, len(before), len(after))
        return [list(row) for row in zip(*rows, strict=True)] if self.layout == "rows" else rows

    def closing(self, marks, before, after):
        sums = [sum(row.get(name, 0) for row in marks) for name in self.names]
        ranks = [
            1
            + sum(
                (other < own) == (self.kind in ("places", "penalties", "cards left")) and other != own for other in sums
            )
            for own in sums
        ]
        rows = [("Totaal", sums), ("Gemiddeld", [f"{own / len(marks):.2f}" for own in sums]), ("Ranking", ranks)]
        rows = rows[: self.dice.randint(0, 3 if before else 1)]
        return [[*[label] * bool(before), *[""] * (before - 1), *cells, *[""] * after] for label, cells in rows]

    def heading(self):
        return {"points": "Punten", "running": "Points", "penalties": "Strafpunten", "cards left": "Cards left"}.get(
            self.kind, ""
        )

    def text(self):
        dice = self.dice
        above = [*filter(None, [dice.choice(["", "Presidenten bij Kees", "Klootzakken 2026"]), self.heading()])]
        below = dice.choice([[], [], ["", "Volgende keer bij Mei"]])
        if self.layout == "chat":
            lines, joint = [], dice.choice([", ", " > ", " - "])
            for when, number, row in zip(self.dates, self.numbers, self.rounds, strict=True):
                lines += [f"{when.day} maart"] * (number == 1 and self.dated) + [f"Ronde {number}: {joint.join(row)}"]
            return "\n".join([*above, *lines, *below])
        file = io.StringIO()
        rows = [*([line] for line in above), *self.table(), *([line] for line in below)]
        csv.writer(file, delimiter=dice.choice(",;\t")).writerows(rows)
        return file.getvalue()


def outcome(seed):
    writer = Writer(random.Random(seed))
    sheet, truth = writer.text(), writer.truth()
    try:
        evenings = read_text(sheet)
    except Question as question:
        offered = truth in [places(option.reading.evenings) for option in question.options]
        return "asked, ordinary" if writer.is_ordinary else "asked" if offered else "not offered", sheet
    except BadInput:
        return "refused, ordinary" if writer.is_ordinary else "refused", sheet
    return "read" if (places(evenings), len(evenings)) == (truth, writer.evenings) else "misread", sheet


def test_random_evenings_in_random_layouts_give_the_true_result_or_a_question():
    found = [outcome(seed) for seed in range(600)]
    assert [sheet for result, sheet in found if result in ("misread", "not offered", "refused, ordinary")] == []
    counts = Counter(result for result, _ in found)
    assert counts["asked, ordinary"] < 0.01 * counts["read"]
