"""The rounds of a room as evenings of the scorebook, so that people who come and go each keep their own score."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from kaarttafel.president.scorebook import copies
from kaarttafel.president.scorebook.evening import Evening, Result, person
from kaarttafel.president.scoring import Scoring
from kaarttafel.rooms.played import Played
from kaarttafel.table.blocks import Grid
from kaarttafel.table.president import scorebook_links
from kaarttafel.table.president.evening_score import score_of


class Score(NamedTuple):
    """The standings of the latest evening, a sentence if someone has won it, and the link's tokens of all evenings."""

    grid: Grid
    winners: str
    tokens: str


def _evening(rounds: Sequence[Played], scoring: Scoring, title: str, lang: str) -> Evening:
    people = [name for played in rounds for name in played.names if name]
    tables = [played.shown_names(lang, people) for played in rounds]
    names = {person(name): name for table in tables for name in table}
    results = []
    for played, table in zip(rounds, tables, strict=True):
        places = dict(zip(map(person, table), played.places, strict=True))
        results.append(Result(tuple(places.get(name, 0) for name in names), played.rule_code))
    # With the same id and a later revision, a longer evening replaces its earlier copy in the scorebook.
    identity = copies.fingerprint(rounds[0].record.encode())
    revision = f"{identity[: copies.WRITER_LETTERS]}{len(rounds)}"
    return Evening(tuple(names.values()), tuple(results), title, scoring, identity, revision)


@lru_cache(maxsize=512)
def score(played: tuple[Played, ...], scoring: Scoring, title: str, lang: str) -> Score:
    """After at least one round. `lang` is a plain language code, since it is part of the cache's key."""
    evenings = [_evening(list(rounds), scoring, title, lang) for _, rounds in groupby(played, lambda one: one.evening)]
    return Score(*score_of(evenings[-1], lang), ".".join(map(scorebook_links.pack, evenings)))


def is_won(played: tuple[Played, ...], evening: int, scoring: Scoring) -> bool:
    if scoring.target is None or not played or played[-1].evening != evening:
        return False
    return bool(score(played, scoring, "", "en").winners)
