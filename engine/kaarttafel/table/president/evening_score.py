"""The score of an evening, as the scorebook and a room show it."""

from kaarttafel.president.scorebook import standings
from kaarttafel.president.scorebook.evening import Evening
from kaarttafel.table.blocks import Grid
from kaarttafel.words import Series, number, say


def score_of(evening: Evening, lang: str) -> tuple[Grid, str]:
    """The standings after at least one round, and a sentence about who has reached the target, if anyone has."""
    lines, target = sorted(standings.standings([evening]), key=lambda line: -line.points), evening.scoring.target
    rows = [
        (line.name, number(line.points, lang, int(line.points % 1 > 0)), number(line.mean_place, lang, 1))
        for line in lines
    ]
    head = [say(f"scores.columns.{column}", lang) for column in ("name", "points", "mean_place")]
    grid = Grid(say("scorebook.standings", lang, count=len(evening.rounds)), head, rows)
    if target is None or lines[0].points < target:
        return grid, ""
    winners = [line.name for line in lines if line.points == lines[0].points]
    return grid, say("scorebook.target", lang, names=Series(winners), count=len(winners), target=target)
