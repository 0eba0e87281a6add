"""Clues in a sheet's own text about what its numbers mean, such as "lowest wins"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

_SAYS = {
    "penalties": re.compile(
        r"straf|minpunt|penalt|cards (left|remaining|(still )?in hand)|kaarten (over|in de hand)"
        r"|(overgebleven|rest\w*) ?kaart"
    ),
    "points": re.compile(
        r"(?<!straf)(?<!min)(?<!penalty )(?<!not )(?<!geen )(points?\b|punten|\bpunt\b)|\b(pts|pnt|ptn)\b|^\w+ won$"
    ),
    "places": re.compile(r"\b(places|plaatsen|positions|posities|placings|finishing)\b"),
}
_RUNNING = re.compile(r"running|cumul|tussenstand|lopend|opgeteld|so far")

# As in "the lowest score wins" and "meer punten is slechter".
_HIGH = r"\b(high(est|er)?|most|more|hoog(ste)?|hoger|meeste|meer)"
_LOW = r"\b(low(est|er)?|fewe(st|r)|least|less|laag(ste)?|lager|minste|minder)"
_OF_IT = r"( (score|total|totaal|number|getal|aantal|\w*punten|points|cards|kaarten|heeft|is|=|de|the|het))* "
_WINS = _OF_IT + r"(wins?|wint|winner|winnaar|president|best|beste|better|beter|goed|good)\b"
_LOSES = _OF_IT + r"(loses|verliest|worst|worse|bad|slecht\w*)\b"
_WINNER_HAS = (
    r"\b(win condition|winner (has|gets)|winnaar (heeft|krijgt)|(?<!vice.)president (gets|krijgt))\W+(the |de )?"
)
_ENDS = {
    "highest": re.compile(f"{_HIGH}{_WINS}|{_LOW}{_LOSES}|{_WINNER_HAS}{_HIGH}"),
    "lowest": re.compile(f"{_LOW}{_WINS}|{_HIGH}{_LOSES}|{_WINNER_HAS}{_LOW}"),
}
_ONE_END = re.compile(
    rf"({_HIGH}|{_LOW}) (score|total|totaal|number|getal|aantal|\w*punten|points|wins)|bigger|smaller|groter|kleiner"
    r"|(first to|eerst bij|eerste bij|race to)( de)? \d"
)
_CHAMPION = re.compile(r"(?:winner|winnaar|champion|kampioen)(?: is|:) ?(\w+)")

_FIRST = r"(?<!vice.)\b(?:president|winner|winnaar|first|eerste|best|beste)\b"
_LAST = r"(?<!vice.)\b(?:klootzak|bedelaar|beggar|scum|asshole|sloeber|loser|verliezer|last|laatste|worst|slechtste)\b"
_BACKWARDS = re.compile(
    rf"revers|backwards|omgekeerd|achterstevoren|(president|winner|winnaar) (\w+ )?(last|laatst|achteraan)"
    rf"|({_LAST}|\blow|\blaag) ?(\w+ )?(to|naar|tot|first|eerst|voorop|vooraan|wint|wins|->|→)"
)


def _key(title: str, text: str) -> float | None:
    """The number that a legend gives this title, as in `president = 3` or `1 is de president`."""
    means = r" ?(?:=|:|is|gets|krijgt|voor|for) ?"
    found = re.search(rf"{title}{means}([+-]?\d{{1,6}})|([+-]?\d{{1,6}}) ?(?:\w+ )?{means}(?:de |the )?{title}", text)
    return float(found[1] or found[2]) if found else None


@lru_cache(maxsize=4096)
def explains_numbers(note: str) -> bool:
    """Whether a note says what the numbers mean, as `lowest wins` and `president = 3` do."""
    text = note[:200].casefold()
    is_key = "=" in text and any(_key(title, text) is not None for title in (_FIRST, _LAST))
    return is_key or any(pattern.search(text) for pattern in _ENDS.values())


@dataclass(frozen=True)
class Hints:
    """`numbers` has each kind of number that the text mentions. `wins` is `highest` or `lowest` if the text says so.

    `president` and `beggar` are their numbers in a legend, and `champion` is the named overall winner. `backwards`
    means that a list of names may start with the loser. `is_unclear` means that the text mentions high or low scores in
    words that are not understood.
    """

    numbers: frozenset[str]
    wins: str
    running: bool
    backwards: bool
    president: float | None
    beggar: float | None
    is_unclear: bool
    champion: str

    @classmethod
    def of(cls, said: Iterable[str]) -> Self:
        texts = [words[:200].casefold().replace("_", " ") for words in dict.fromkeys(said)]
        text, numbers = " . ".join(texts), set[str]()
        for words in texts:
            own = {kind for kind, pattern in _SAYS.items() if pattern.search(words)}
            numbers |= own - {"points"} if "penalties" in own else own
        wins = [end for end, pattern in _ENDS.items() if pattern.search(text)]
        president, beggar = (_key(title, text) for title in (_FIRST, _LAST))
        # Accept a legend without `=`, such as `president 3`, only if it has both the president and the beggar.
        for form in (r"{} ([+-]?\d{{1,3}})\b", r"(?<![\d:/.-])([+-]?\d{{1,3}}) {}"):
            first, last = (re.search(form.format(title), text) for title in (_FIRST, _LAST))
            if president is None and first and last:
                president, beggar = float(first[1]), float(last[1])
        champion = _CHAMPION.search(text)
        return cls(
            numbers=frozenset(numbers),
            wins=wins[0] if len(wins) == 1 else "",
            running=bool(_RUNNING.search(text)),
            backwards=bool(_BACKWARDS.search(text)),
            president=president,
            beggar=beggar,
            is_unclear=len(wins) != 1 and bool(_ONE_END.search(text)),
            champion=champion[1] if champion else "",
        )
