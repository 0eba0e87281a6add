"""A fixed-size list of plays, for compiled code."""

from dataclasses import dataclass

from kaarttafel.president.rulebook import plays
from kaarttafel.president.rulebook.bits import ALL_CARDS, JOKER
from kaarttafel.president.rulebook.state import Play, integers

LONGEST_LINE = 200


@dataclass(kw_only=True, slots=True)
class Line:
    """Plays, packed in two integers each. In a search, `tried` has the merit of the last alternative at each depth."""

    count: int = 0
    words: list[int] = integers(2 * LONGEST_LINE)
    tried: list[int] = integers(LONGEST_LINE + 1)


def set_move(line: Line, number: int, play: Play) -> None:
    """Store a play at this position, and drop those after it."""
    line.words[2 * number] = play.cards | play.jokers << JOKER
    line.words[2 * number + 1] = play.twins | (play.rank << 1 | play.straight) << JOKER
    line.count = number + 1


def move_in(line: Line, number: int) -> Play:
    first, second = line.words[2 * number], line.words[2 * number + 1]
    return plays.make_play(
        first & ALL_CARDS, second & ALL_CARDS, first >> JOKER, second >> JOKER + 1, second >> JOKER & 1
    )
