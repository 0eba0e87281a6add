"""Detecting rounds that may have been cancelled, and notes that may describe a further round."""

import re
from collections.abc import Iterator
from itertools import filterfalse, pairwise

from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader.choices import Choices
from kaarttafel.president.scorebook.reader.columns import majority
from kaarttafel.president.scorebook.reader.dates import is_moment
from kaarttafel.president.scorebook.reader.draft import Doubt, Draft, Entry, misfit, people_in
from kaarttafel.president.scorebook.reader.sheet import where_words
from kaarttafel.president.scorebook.reader.sittings import round_numbers, sittings
from kaarttafel.words import Sentence, Series, quoted

_VOID = re.compile(
    r"(?i)\bvoid\b|invalid|cancel|abandon|(not|n.t) count|afgebroken|ongeldig|vervallen|vervalt|telt niet|niet meetel"
)
_CORRECTED = re.compile(r"(?i)correcti|should (be|have been)|moet zijn|moest zijn|verbetering")
_RESULT = re.compile(r"(?i)\b(won|wint|played|gespeeld|speelden|then|toen|last|laatste|round|ronde|potje)\b")
_THIS_GAME = re.compile(r"(?i)president(en|s)?|klootzak(ken)?|scum")
MOST_NAMED = 6


def check(draft: Draft) -> None:
    """Ask one question about all the rounds that may be void."""
    found = {entry.where: (entry, text) for entry, text in _maybe_void(draft)}
    doubted = [(entry, text) for entry, text in found.values() if entry.where not in draft.choices.roles]
    if doubted:
        named = (Series([where_words(entry.where), quoted(text)], "space") for entry, text in doubted[:MOST_NAMED])
        question = Sentence("sheets.ask.struck_out", count=len(doubted), where=Series(named))
        rows = [row for entry, _ in doubted for row in entry.rows]
        counted = dict.fromkeys((entry.where for entry, _ in doubted), "round")
        raise Doubt(question, Choices(roles=dict.fromkeys(rows, "aside")), Choices(roles=counted))
    _check_notes(draft)


def _check_notes(draft: Draft) -> None:
    """Refuse a note that names a table's worth of players and a result, since it may add or correct a round."""
    players = people_in(draft.entries)
    notes = {aside.where for aside in draft.asides if aside.reason == "note"}
    notes |= {line.where for line in draft.sheet.lines if draft.roles.get(line.where) == "date"}
    size = min(4, max(3, len(players)))
    for line in draft.sheet.lines:
        cells = [cell for cell, where in zip(line.cells, draft.sheet.across, strict=True) if where in notes]
        text = " ".join(filterfalse(is_moment, line.filled if line.where in notes else cells))
        if len(text) > 8 and len(players & set(re.findall(r"\w+", person(text)))) >= size and _RESULT.search(text):
            raise misfit(line.where, "no_round", typed=quoted(text))


def _maybe_void(draft: Draft) -> Iterator[tuple[Entry, str]]:
    """Rounds whose number is repeated, that belong to another game, or that a note cancels or corrects."""
    pairs = [pair for sitting in sittings(draft.entries) for pair in pairwise(sitting.entries)]
    again = [first for first, second in pairs if round_numbers(first) and round_numbers(first) == round_numbers(second)]
    # A number that is repeated often counts something other than rounds, such as matches.
    if len(again) == 1 or 4 * len(again) <= len(pairs):
        yield from ((entry, entry.context["round"]) for entry in again)
    games = [(entry, entry.context.get("round", "")) for entry in draft.entries]
    if majority(_THIS_GAME.fullmatch(game) for _, game in games):
        yield from ((entry, game) for entry, game in games if game and not _THIS_GAME.fullmatch(game))
    owners = {row: entry for entry in draft.entries for row in entry.rows}
    last = None
    for line in draft.sheet.lines:
        last = owners.get(line.where, last)
        notes = (cell for cell in line.cells if len(cell) > 3)
        pattern = _VOID if line.where in owners else _CORRECTED
        if last and (note := next(filter(pattern.search, notes), "")):
            yield last, note
