"""One evening, and many ways to write it down. Every sheet here is made up."""

from itertools import accumulate, zip_longest

from tests.scorebook.reading import text

NAMES = ["Zoë", "Jan", "Mei", "Kees"]
PLACES = [[1, 2, 3, 4], [1, 3, 2, 4], [2, 1, 4, 3], [4, 1, 3, 2], [3, 2, 1, 4]]
CLEAN = [dict(zip(NAMES, row, strict=True)) for row in PLACES]
ORDERS = [sorted(row, key=row.get) for row in CLEAN]
TOTALS = [sum(column) for column in zip(*PLACES, strict=True)]


def turned(rows):
    return list(zip(*rows, strict=True))


def beside(head, cells, rows=(NAMES, *PLACES)):
    return [[cell, *row] for cell, row in zip([head, *cells], rows, strict=True)]


def spelt(words):
    return [NAMES, *([words[place - 1] for place in row] for row in PLACES)]


def side_by_side(left, right):
    return [[*own, "", *its] for own, its in zip_longest(left, right, fillvalue=[""] * len(left[0]))]


def listed(heads, line):
    return "".join(
        f"{head}\n" + "".join(map(line.format, range(1, 5), row)) for head, row in zip(heads, ORDERS, strict=True)
    )


STANDINGS = [["Stand"], ["#", "Naam", "Totaal"], *([at + 1, NAMES[at], 9 - at] for at in range(4))]
LONG = [["round", "player", "place"], *([at, *pair] for at, row in enumerate(CLEAN, 1) for pair in row.items())]
NUMBERED = beside("Ronde", range(1, 6))
SHEETS = {
    "commas": text([NAMES, *PLACES]),
    "semicolons, and Excel's hint": "sep=;\n" + text([NAMES, *PLACES], ";"),
    "tabs": text([NAMES, *PLACES], "\t"),
    "spaces": text([NAMES, *PLACES], "  "),
    "commas and spaces": text([NAMES, *PLACES], " , "),
    "markdown": text([["", *row, ""] for row in (NAMES, ["---"] * 4, *PLACES)], "|"),
    "a title with commas": "Presidenten, vrijdag, bij Jan\n\n" + text([NAMES, *PLACES]),
    "a title with a number": "Scores;2026;;\nBijgehouden door;Jan;;\n" + text([NAMES, *PLACES], ";"),
    "empty rows and columns": text([[], ["", *NAMES], [""] * 5, *(row for one in PLACES for row in (["", *one], []))]),
    "round numbers": text(NUMBERED),
    "round numbers without a heading": text(beside("", range(5))),
    "round numbers under any heading": text(beside("Beurt", range(1, 6))),
    "round labels": text(beside("", (f"Round {number}" for number in range(1, 6)))),
    "dates": text(beside("Wanneer", (["06-03-2026", "6-3-2026", "", "idem", "6 maart 2026"]))),
    "dates in words": text(beside("", (f"{day} maart" for day in (8, 8, 8, 8, 8)))),
    "notes": text(
        [[*row, note] for row, note in zip([NAMES, *PLACES], ["Gezellig?", "ja", "", "", "zeker", ""], strict=True)]
    ),
    "a total row": text([*NUMBERED, ["Totaal", *TOTALS], ["Gemiddeld", 2.2, 1.8, 2.6, 3.4]]),
    "a total row without a label": text([NAMES, *PLACES, TOTALS]),
    "a row of points": text([*NUMBERED, ["Punten", 5, 6, 3, 1]]),
    "a closing note": text([NAMES, *PLACES, [], ["Volgende keer", "bij Mei"]]),
    "a repeated header": text([NAMES, *PLACES[:2], NAMES, *PLACES[2:]]),
    "decimals": text(spelt(["1,0", "2,0", "3,0", "4,0"]), ";"),
    "ordinals": text(spelt(["1e", "2nd", "3de", "4th"])),
    "titles": text(spelt(["President", "vice-president", "Vice Beggar", "BEGGAR"])),
    "Dutch titles": text(spelt(["president", "Vicepresident", "vice-klootzak", "Klootzak"])),
    "titles and numbers": text(spelt(["president", 2, 3, "bedelaar"])),
    "players in rows": text(turned(beside("Naam", range(1, 6)))),
    "players in rows, with totals": "Stand\n"
    + text(turned([*beside("", ["R1", "R2", "R3", "R4", "R5"]), ["Total", *TOTALS]])),
    "players in rows, with no header": text(turned([NAMES, *PLACES])),
    "players in rows, under weekdays": text(turned(beside("Speler", ["ma", "di", "wo", "do", "vr"]))),
    "players in rows, with their class": text(
        turned([["Leerling", *NAMES], ["Klas", *["2B"] * 4], *NUMBERED[1:], ["x president", 2, 2, 1, 0]])
    ),
    "a key beside the rounds": text(beside("Notes", ["", "laagste wint", "", "", ""], spelt([0, 2, 5, 9]))),
    "a key under the rounds": text([*beside("Ronde", range(1, 6), spelt([4, 3, 2, 1])), ["4 = president"]]),
    "a form that each fills in": text(
        [["Your name", "Round", "Your place"], *([name, at, row[name]] for at, row in enumerate(CLEAN) for name in row)]
    ),
    "a chat with the time first": "".join(
        f"[11:2{at} PM, 8/20/2026] Jan: {text([row])}" for at, row in enumerate(ORDERS)
    ),
    "finishing order in one cell, with notes": text(
        [["Order", "Notes"], *([", ".join(row), "close one"] for row in ORDERS)], ";"
    ),
    "standings beside the rounds": text(side_by_side(NUMBERED, STANDINGS)),
    "standings beside a long table": text(side_by_side(LONG, STANDINGS)),
    "standings under lists": listed(["Ronde 1", "Ronde 2", "Ronde 3", "Ronde 4", "Ronde 5"], "{}. {}\n")
    + "\nStand (keer president)\n1. Zoë 2\n2. Jan 2\n3. Mei 1\n",
    "a key without signs": text(side_by_side(spelt([10, 6, 2, 0]), [["Telling"], ["President 10"], ["Klootzak", 0]])),
    "players in rows, ranked, with who has paid": text(
        turned([["#", 1, 2, 3, 4], ["Name", *NAMES], ["Paid", "no", "no", "yes", "no"], *NUMBERED[1:]])
    ),
    "headings that say what is counted": text([[f"{name} penalty points" for name in NAMES], *spelt([0, 1, 2, 3])[1:]]),
    "a column for the stakes": text(beside("Pot", [6, 4, 8, 7, 1])),
    "a line for each player": "Lowest score wins\n"
    + "".join(f"{name}: {' '.join(map(str, row))} = {sum(row)}\n" for name, *row in turned([NAMES, *PLACES])),
    "a chat with the sender above": "".join(
        f"Jan, [14.02.2026 23:2{at}]\nGame {at + 1}: {' > '.join(row)}\n"
        f"Mei, [14.02.2026 23:2{at}]\nJan en Kees halen bier\n"
        for at, row in enumerate(ORDERS)
    ),
    "finishing order in one cell, beside the winner": text(
        [["Ronde", "Winnaar", "Volgorde"], *([at, row[0], " - ".join(row)] for at, row in enumerate(ORDERS, 1))]
    ),
    "finishing order, with the winner again": text([["Winner", 1, 2, 3, 4], *([row[0], *row] for row in ORDERS)]),
    "finishing order, after a time": "".join(f"8:1{at}pm {' → '.join(row)}\n" for at, row in enumerate(ORDERS)),
    "finishing order, after R1": "".join(f"R{at} {' > '.join(row)}\n" for at, row in enumerate(ORDERS, 1)),
    "finishing order, under points": text([["0 pts", "1 pt", "2 pts", "3 pts"], *(row[::-1] for row in ORDERS)]),
    "finishing order, a name on each line": listed([f"\nRonde {at}" for at in range(1, 6)], "{1}\n"),
    "titles with their points": text(spelt(["President (+2)", "VP (+1)", "Vice-beggar (-1)", "Beggar (-2)"])),
    "a long table with scores and titles": text(
        [
            ["Round", "Name", "Score", "Became"],
            *([at, name, 5 - place, ["", "Pres", "VP", "VK", "Scum"][place]] for at, name, place in LONG[1:]),
        ]
    ),
    "aligned with spaces": "    " + text([NAMES, *NUMBERED[1:]], "  "),
    "players in rows, after their date": text(beside("Datum", ["6-3-2026"] * 4, turned(beside("Naam", range(1, 6))))),
    "a key in the corner": text(
        beside("punten (hoogste wint)", [f"potje {at}" for at in "12345"], spelt([4, 3, 2, 1]))
    ),
    "a key with the numbers first": text(side_by_side(spelt([4, 3, 2, 1]), [["Key"], [1, "scum"], [4, "president"]])),
    "a chat with times alone": "".join(
        f"{row[0]} — Today at 8:1{at} PM\n{text([row])}" for at, row in enumerate(ORDERS)
    ),
    "finishing order": text(ORDERS),
    "finishing order, with a title": "Presidenten, vrijdag\n" + text(ORDERS, ", "),
    "finishing order, under places": text(beside("round", range(1, 6), [[1, 2, 3, 4], *ORDERS])),
    "finishing order, under titles": text([["President", "Vice-president", "Vice-beggar", "Beggar"], *ORDERS]),
    "finishing order, downwards": text(turned([["President", "VP", "Vicebedelaar", "Bedelaar"], *ORDERS])),
    "finishing order, in any case": text([ORDERS[0], *([name.upper() for name in row] for row in ORDERS[1:])], " > "),
    "one place a row": text(
        [["round", "player", "place"], *([at, *pair] for at, row in enumerate(CLEAN) for pair in row.items())]
    ),
    "points, with a title that says so": "Punten\n" + text(spelt([3, 2, 1, 0])),
    "penalty points": "Strafpunten\n" + text(spelt([0, 1, 2, 3])),
    "cards left": "Kaarten over\n"
    + text([NAMES, *([3 * place - 3 + at * (place > 1) for place in row] for at, row in enumerate(PLACES))]),
    "points, as the key of the last place says": text([*spelt([4, 3, 2, 1]), ["1 = klootzak"]]),
    "counts of titles under the rounds": text([*NUMBERED, ["President", 2, 2, 1, 0], ["Klootzak", 1, 0, 1, 3]]),
    "points, as a key says": "president = 4\n" + text(spelt([4, 3, 2, 1])),
    "points, as a column of winners shows": text(beside("Winnaar", [row[0] for row in ORDERS], spelt([4, 3, 2, 1]))),
    "running totals": "Punten\n"
    + text([NAMES, *turned([accumulate(4 - place for place in one) for one in turned(PLACES)])]),
    "the latest round on top": text([NUMBERED[0], *NUMBERED[:0:-1]]),
    "numbers that are no places": text(beside("Nootjes", [7, 0, 12, 3, 9])),
    "a place and points for each": text(
        [
            [x for name in NAMES for x in (name, "")],
            ["plaats", "punten"] * 4,
            *([x for place in row for x in (place, 4 - place)] for row in PLACES),
        ]
    ),
    "a form's grid": text([[f"Welke plaats? [{name}]" for name in NAMES], *PLACES]),
    "standings under the rounds": text([*NUMBERED, [], ["Eindstand"], [1, "Jan", 9], [2, "Zoë", 11]]),
    "a list for each round": "".join(
        f"Ronde {at}\n" + "".join(f"{n}. {name}\n" for n, name in enumerate(row, 1)) for at, row in enumerate(ORDERS, 1)
    ),
    "a chat with its stamps": "".join(
        f"[06-03-2026 21:{10 * at}] Jan: Ronde {at}: {', '.join(row[:3])} en {row[3]}\n"
        for at, row in enumerate(ORDERS, 1)
    ),
    "each name with its place": text([[f"{name}: {place}" for name, place in row.items()] for row in CLEAN], ", "),
    "points below zero": text(spelt([2, 1, -1, -2])),
}
