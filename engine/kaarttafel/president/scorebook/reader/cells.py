"""Classifying one cell of a score sheet: a number, a title, a label such as `Total`, a name, or an absence."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Literal

from kaarttafel.president.scorebook.reader.dates import is_moment
from kaarttafel.president.scoring import TITLES
from kaarttafel.words import LANGUAGES, say

Label = Literal["round", "date", "evening", "table", "rules", "player", "place", "points", "total", "winner", "aside"]
# A player's result as written: a number, one of `TITLES`, or a group's own title.
Mark = float | str

_LABELS: dict[Label, str] = {
    "round": "round rounds ronde rondes rondje rnd r nr no nummer number index id unnamed game games spel potje pot "
    "hand deal beurt finale final",
    "date": "date datum day dag time tijd week timestamp tijdstempel tijdstip when wanneer datetime speeldag",
    "evening": "evening avond night speelavond match partij session sessie",
    "table": "table tafel group groep",
    "rules": "rules regels rulecode regelcode settings instellingen",
    "player": "player players speler spelers name names naam namen wie who deelnemer deelnemers leerling pupil student",
    "place": "place plaats plek position positie pos rank rang title titel finish uitslag result resultaat "
    "role rol hoeveelste",
    "points": "points punten pts pnt ptn score scores strafpunten minpunten penalty penalties",
    "total": "total totals totaal totalen tot subtotal subtotaal grandtotal eindtotaal sum som average avg mean median "
    "gemiddeld gemiddelde gem eindstand tussenstand stand standing standings ranking ranglijst klassement leaderboard "
    "overall overzicht summary samenvatting eindklassement einduitslag eindscore wins gewonnen presidencies count "
    "aantal played gespeeld times keer cumulative cumulatief previous vorige saldo check checksum controle "
    "eindklassering podium best beste worst slechtste",
    "winner": "winner winnaar",
    "aside": "note notes notitie notities comment comments remark remarks opmerking opmerkingen bijzonderheden dealer "
    "deler location locatie where waar scoring puntentelling format formaat email emailadres mail duration duur "
    "minutes minuten min mins revolution revolutie revolutions revoluties seat stoel klas class year jaar season "
    "seizoen bier biertjes beer beers drinks drankjes jokers inzet stake age leeftijd room kamer host gastheer",
}
_LABEL_OF = {word: label for label, words in _LABELS.items() for word in words.split()}
# Labels that can also be a player's name.
_ALSO_NAMES = {"gem", "dag", "day", "som", "min", "beer", "pot", "hand", "wie", "no", "pos", "klas", "tot"}
# These add nothing to a heading, as in "Who was president?" and "cards left in hand".
_FILLERS = {
    *("who", "wie", "was", "is", "werd", "came", "became", "finished", "eindigde", "als", "as", "the", "de", "het"),
    *("er", "of", "van", "per", "in", "this", "deze", "name", "naam", "place", "plaats", "plek", "out", "uit"),
    *("your", "je", "jouw", "what", "wat", "which", "welk", "welke", "after", "na", "e", "ste"),
}
_OTHER_TITLES = {
    "president": "pres prez presidente king koning baas",
    "vice_president": "vp vice vicepres viceking vicekoning onderkoning",
    "citizen": "neutral neutraal burgers citizens middle",
    "vice_beggar": "vk vb vicescum highscum viceasshole vicearsehole vicesloeber viceslaaf vicekloot ondersloeber",
    "beggar": "scum asshole arsehole sloeber slaaf slave bum",
}
_ORDINALS = (
    *("first eerste winner winnaar won", "second tweede", "third derde", "fourth vierde", "fifth vijfde"),
    *("sixth zesde", "seventh zevende", "eighth achtste"),
)
_ENDS = dict.fromkeys(("last", "laatste", "loser", "verliezer"), "beggar")
_ABSENT = {
    *("", "x", "na", "nvt", "nan", "null", "none", "absent", "afwezig", "afw", "satout", "out", "pauze", "dnp", "ziek"),
    *("sick", "weg", "away", "naarhuis", "wenthome", "telaat", "late", "zatuit", "sittingout", "nobody", "niemand"),
}
_NUMBER = re.compile(
    r"[#=€$£]? ?([+-]?\d{1,6}(?:[.,]\d+)?(?:e[+-]0\d)?) ?(?:\.|\)|e|de|ste|st|nd|rd|th)?"
    r"(?: ?(?:place|plaats|pts?|pnt|ptn|points?|punt(?:en)?))? ?(?:[*!]+|\([^()]*\))?",
    re.IGNORECASE,
)
_JOINED = (
    re.compile(r"(\S{1,40}?)[:=]? (.{1,40})"),
    re.compile(r"(.{1,40}?) ?[ :=(] ?(\S{1,40}?)\)?"),
)
_CARDS_LEFT = re.compile(r"(?i)(?:cards|kaarten) (?:left|over).*")
_MEDALS: dict[str, Mark] = {"🥇": 1.0, "🥈": 2.0, "🥉": 3.0, "👑": "president", "💩": "beggar"}
_MEASURES: tuple[Label, ...] = ("total", "place", "points")
_CACHED = 4096


def only_letters(cell: str) -> str:
    """The cell's letters, in lower case and without accents."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", cell).casefold()))


def words(cell: str) -> list[str]:
    return [only_letters(word) for word in re.findall(r"[^\W\d_]+", re.sub(r"(?i)\be-mail", "email", cell))]


@cache
def _titles() -> dict[str, str]:
    own = [("presidenten", title) for title in TITLES] + [("klootzakken", title) for title in TITLES[3:]]
    known = {
        only_letters(say(f"president_table.titles.{how}.{title}", lang)): title
        for how, title in own
        for lang in LANGUAGES
    }
    return known | {word: title for title, others in _OTHER_TITLES.items() for word in others.split()}


@lru_cache(maxsize=_CACHED)
def mark(cell: str) -> Mark | None:
    """Parse a result such as `2`, `2.0`, `2nd`, `2e` or `Vice-President`; None if the cell is not one."""
    if number := _NUMBER.fullmatch(cell.replace("−", "-")):
        return float(number[1].replace(",", "."))
    title = re.sub(r" ?\([+-]?\d+\)$", "", cell)
    return _MEDALS.get(cell) or (None if any(map(str.isdigit, title)) else _titles().get(only_letters(title)))


def is_number(cell: str) -> bool:
    return isinstance(mark(cell), float)


@lru_cache(maxsize=_CACHED)
def place_heading(cell: str) -> Mark | None:
    """The place that a heading stands for, such as `2`, `Plaats 2`, `Burger 1`, `Who was second?` or `Last`."""
    if (found := mark(cell)) is not None:
        return found
    said = "".join(word for word in words(cell) if word not in _FILLERS)
    digits = re.findall(r"\d+", cell)
    if len(digits) == 1 and said in ("", "e", "ste", "st", "nd", "rd", "th", "pos", "position", "positie", "rank"):
        return None if label(cell) == "player" else float(digits[0][:6])
    ordinal = next((float(at) for at, spelt in enumerate(_ORDINALS, 1) if said in spelt.split()), None)
    return ordinal or _ENDS.get(said) or _titles().get(said)


@lru_cache(maxsize=_CACHED)
def is_absent(cell: str) -> bool:
    """Whether the cell is empty, or holds a dash or a word for someone who sat out."""
    return only_letters(cell) in _ABSENT and all(letter.isalpha() or letter in " -–—_/.#:" for letter in cell)


def says_absent(cell: str) -> bool:
    """Whether the cell states an absence in words. A blank, a dash or a cross could also mean zero points."""
    return is_absent(cell) and only_letters(cell) not in ("", "x", "na", "nan", "null", "none")


@lru_cache(maxsize=_CACHED)
def label(cell: str) -> Label | None:
    """The kind of row or column that a heading announces, or None. `Round 3` is a label, but `Player 3` is a name."""
    said = words(cell)
    if cell == "#" or _CARDS_LEFT.fullmatch(cell):
        return "round" if cell == "#" else "points"
    if not said or cell.upper() == "R":
        return None
    if (times := re.fullmatch(r"(?i)[x×#] (.+)|(.+) [x×#]", cell)) and only_letters(times[1] or times[2]) in _titles():
        return "total"
    found = [_LABEL_OF.get(word) for word in said if word not in _FILLERS or len(said) == 1]
    if whole := _LABEL_OF.get(re.sub("(?<=....)(nummer|number|nr|id|naam|name)$", "", "".join(said))):
        return None if whole == "player" and any(map(str.isdigit, cell)) else whole
    if not found:
        return _LABEL_OF.get(said[-1])
    if said[0] in _ALSO_NAMES and not all(found):
        return None
    if "total" in found and (found[0] or all(found)):
        return "total"
    if all(found):
        return "points" if "points" in found else "place" if "place" in found else found[0]
    return found[0] if found[0] in ("aside", "date", "evening", "table", "round", "rules") else None


def is_also_a_name(cell: str) -> bool:
    return cell.casefold() in _ALSO_NAMES


@lru_cache(maxsize=_CACHED)
def split_heading(cell: str) -> tuple[str, Label | None]:
    """Split `Ann (points)` or `Plaats [Ann]` into the name and the kind of value. Other headings are just a name."""
    if grid_question := re.fullmatch(r"(.+) \[(.+)\]", cell):
        return grid_question[2], next((kind for kind in _MEASURES if kind in map(label, words(grid_question[1]))), None)
    parts = re.findall(r"[^\s_()\[\]:]+", cell)
    for measure, name in (cut for n in (2, 1) for cut in ((parts[:n], parts[n:]), (parts[-n:], parts[:-n]))):
        is_measure = all(map(label, measure)) or _CARDS_LEFT.fullmatch(" ".join(measure))
        if (
            name
            and is_measure
            and not any(map(is_also_a_name, measure))
            and (kind := label(" ".join(measure))) in _MEASURES
        ):
            rest = " ".join(name).strip("- ")
            if is_name(rest) and not set(words(rest)) <= _FILLERS and mark(rest) is None:
                return rest, kind
    return cell, None


@lru_cache(maxsize=_CACHED)
def split_pair(cell: str) -> list[str]:
    """Split `1. Ann` or `Ann: 3` into its two halves. Any other cell gives a list of one."""
    if cell[:1] in _MEDALS and cell[1:].strip():
        return [cell[0], cell[1:].strip()]
    if mark(cell) is None:
        for found in filter(None, (pattern.fullmatch(cell) for pattern in _JOINED)):
            if (mark(found[1]) is None) != (mark(found[2]) is None):
                return [found[1].rstrip(":"), found[2]]
    return [cell.rstrip(":")]


@lru_cache(maxsize=_CACHED)
def is_name(cell: str) -> bool:
    if (
        not cell.strip(" -–—_/.#:?|*+!()0123456789")
        or is_number(cell)
        or is_moment(cell)
        or re.search(r"\w@\w|://", cell)
    ):
        return False
    return not label(cell)


def may_be_name(cell: str) -> bool:
    return is_name(cell) or is_also_a_name(cell)


def is_summary(cell: str) -> bool:
    """Whether a row that starts with this cell holds totals or lists the players, instead of being a round."""
    return label(cell) in ("total", "points", "place", "winner", "player") and not is_also_a_name(cell)
