"""One first card's solution as a row of integers, in which a bot looks up its move, interpreted or compiled.

A row has a header, two indexes and their entries. An index is a count, that many sorted keys (`win_chance.KEY`), and
the place of each key's entry.

| Index of | Entry |
|---|---|
| The dealer's hands | The share of drawing, and then of showing or of hiding each value, from low to high |
| Sets of open cards | The number of plans, and for each its share and its belief |

The player's chance of winning after a dealer's choice stands `row[WINS]` places after that choice's share.
"""

from array import array
from collections.abc import Mapping, Sequence
from itertools import chain

from kaarttafel.inlining import not_inlined
from kaarttafel.thirty_one.best_play.strategies import WHOLE, Strategies
from kaarttafel.thirty_one.exact_odds.win_chance import KEY
from kaarttafel.thirty_one.hands import KINDS
from kaarttafel.thirty_one.state import VALUES

Row = Sequence[int]
# By the value of a player's first card.
Rows = Sequence[Row] | Mapping[int, Row]

IS_SOLVED, IS_GOOD_CARD, HANDS, SHOWN, WINS, NO_BELIEF = range(6)
PLAN = VALUES
MISSING = -1
# Chances are in percent.
SURE, EVEN = 100, 50
_KEY_OF_KIND = dict(zip(KINDS, KEY[1:], strict=True))


def row_of(solved: Strategies, starts: Mapping[str, int], is_good_card: bool) -> Row:
    """`starts` has each hand's place in the shares."""
    row = array("q", [bool(starts), is_good_card, 0, 0, len(solved.shares), 1, WHOLE, *[0] * len(KINDS)])
    hands = {hand: len(row) + start for hand, start in starts.items()}
    row.extend(solved.shares + solved.wins)
    shown = {}
    for cards, plans in solved.plans.items():
        shown[cards] = len(row)
        row.extend([len(plans), *chain(*plans)])
    for index, places in ((HANDS, hands), (SHOWN, shown)):
        by_key = {sum(map(_KEY_OF_KIND.__getitem__, cards)): place for cards, place in places.items()}
        row[index], keys = len(row), sorted(by_key)
        row.extend([len(keys), *keys, *map(by_key.__getitem__, keys)])
    return row


# It has only the plan without a belief.
UNSOLVED = row_of(Strategies("", [], [], {}), {}, False)


def wins_after(row: Row, entry: int, choice: int) -> int:
    return row[entry + choice + row[WINS]]


@not_inlined
def find(row: Row, index: int, key: int) -> int:
    """The place of this key's entry, or `MISSING`."""
    count = row[row[index]]
    low, high = row[index] + 1, row[index] + 1 + count
    while low < high:
        middle = (low + high) >> 1
        if row[middle] == key:
            return row[middle + count]
        if row[middle] < key:
            low = middle + 1
        else:
            high = middle
    return MISSING
