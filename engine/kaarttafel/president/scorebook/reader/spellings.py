"""Recognising a name with a symbol or a remark, such as `Ann*` or `Ann (late)`, as the same person."""

import re
from dataclasses import replace

from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader.draft import Aside, Draft, Entry
from kaarttafel.president.scorebook.reader.sittings import sittings

_BESIDE = re.compile(r"^[^\w()]+(?=\w)|(?<=\w)[^\w()]*(?:\([^()]*\)[^\w()]*)?$")


def plain(name: str) -> str:
    return _BESIDE.sub("", name)


def unify(draft: Draft) -> None:
    """Shorten such names if the plain name plays that evening too. Two spellings in one round are two people."""
    if all(plain(name) == name for name in {name for entry in draft.entries for name, _ in entry.marks}):
        return
    mended: dict[int, Entry] = {}
    for sitting in sittings(draft.entries):
        rounds = [{person(name) for name, _ in entry.marks} for entry in sitting.entries]
        stems = [[plain(name) for name in names] for names in rounds]
        shared = {stem for row in stems for stem in row if row.count(stem) > 1}
        known = set[str]().union(*rounds) - shared
        for entry in sitting.entries:
            short = {name: plain(name) for name, _ in entry.marks if plain(name) != name}
            if short := {name: stem for name, stem in short.items() if person(stem) in known}:
                mended[id(entry)] = replace(entry, marks=[(short.get(name, name), cell) for name, cell in entry.marks])
                draft.asides += [Aside(entry.where, name, "remark") for name in short]
    draft.entries = [mended.get(id(entry), entry) for entry in draft.entries]
