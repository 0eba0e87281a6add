"""Finding the options of Presidenten by the words that people use for them, in either language."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from math import log

from kaarttafel.core.options import plain
from kaarttafel.president import Rules
from kaarttafel.words import LANGUAGES, known, say

MOST_FOUND = 6
# A word in a rule's name or among its everyday words counts for more than one in its explanation.
_CALLED, _EXPLAINED = 3, 1
_SHORTEST_STEM = 4


@cache
def _said(key: str) -> frozenset[str]:
    return frozenset(word for lang in LANGUAGES if known(key) for word in _words(say(key, lang)))


def _words(text: str) -> list[str]:
    return [word for part in text.split() for word in plain(part).split("_") if word]


@cache
def _ranks() -> dict[str, str]:
    """`sevens`, `zeven` and `7s` are all `7`."""
    return {word: rank for rank in map(str, range(2, 11)) for word in _said(f"rule_search.ranks.{rank}")}


def _terms(words: Iterable[str]) -> set[str]:
    return {_ranks().get(word, word) for word in words}


@cache
def _index() -> dict[str, dict[str, int]]:
    """For each option, its words with their weights."""
    index = {}
    for name, option in Rules.options().items():
        named = {word for part in ("name", "also", "search") for word in _said(f"{option.catalog}.{name}.{part}")}
        explained = dict.fromkeys(_terms(_said(option.rule.key)), _EXPLAINED)
        index[name] = explained | dict.fromkeys(_terms(named | set(name.split("_"))), _CALLED)
    return index


def words_of(name: str) -> list[str]:
    """The words by which people call an option, for a search that runs without Python."""
    called = {word for word, weight in _index()[name].items() if weight == _CALLED}
    return sorted(called | {word for word, rank in _ranks().items() if rank in _index()[name]})


def idle_words() -> frozenset[str]:
    return _said("rule_search.idle_words")


def _fit(typed: str, word: str) -> float:
    """A word that is half typed or has another ending counts a little less than the word itself."""
    if typed == word:
        return 1
    begun = len(typed) >= 3 and word.startswith(typed)
    return 0.7 if begun or (len(word) >= _SHORTEST_STEM and typed.startswith(word)) else 0


def find_options(text: str) -> list[str]:
    """The names of the options that fit best, the best first. A word that few options share says most."""
    scores: dict[str, float] = defaultdict(float)
    words_typed = frozenset(_words(text[:200]))
    for typed in _terms(words_typed - idle_words() or words_typed):
        hits = {
            name: weight
            for name, words in _index().items()
            if (weight := max(_fit(typed, word) * worth for word, worth in words.items()))
        }
        for name, weight in hits.items():
            scores[name] += weight * log(1 + len(_index()) / len(hits))
    best = sorted(scores, key=lambda name: (-round(scores[name], 6), name))[:MOST_FOUND]
    return [name for name in best if scores[name] >= scores[best[0]] / 4]
