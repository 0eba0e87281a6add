"""A simulated evening, shown until the user brings their own.

One `careful` bot and four `lowest` played it from seed `SEED`, and stopped exchanging half-way. A test replays it.
"""

from kaarttafel.president import Rules
from kaarttafel.president.scorebook.evening import Evening, Result, code_of
from kaarttafel.table.president.titles import bot_name

SEED = 1
BOTS = ("careful", *["lowest"] * 4)
RULES = [Rules(players=5)] * 20 + [Rules(players=5, exchange=0, vice_exchange=0)] * 20
# The places of the five players in each round.
PLACES = (
    "34152 15342 14352 14253 15234 13425 15423 14253 34152 42351 "
    "51342 51234 41523 14253 14253 13452 15423 14523 15423 14235 "
    "12453 31425 42135 53421 13425 15342 12453 21534 45123 25413 "
    "12354 25134 51243 13542 35412 23145 31542 43251 15324 12534 "
)


def evening(lang: str) -> Evening:
    rounds = (Result(tuple(map(int, row)), code_of(rules)) for row, rules in zip(PLACES.split(), RULES, strict=True))
    return Evening(tuple(bot_name(player, lang) for player in range(len(BOTS))), tuple(rounds))
