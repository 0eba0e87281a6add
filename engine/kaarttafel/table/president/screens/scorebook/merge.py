"""Merging evenings into the book, so that it holds only the newest copy of each, also after Undo."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kaarttafel.president.scorebook import copies
from kaarttafel.president.scorebook.evening import Evening
from kaarttafel.table.host import Host
from kaarttafel.table.president.screens.scorebook.state import MOST_EVENINGS, Book, Copy


@dataclass(frozen=True)
class Merging:
    host: Host

    def _name(self, letters: int) -> str:
        return copies.spell(self.host.random_bits(64), letters)

    def own(self, copy: Copy) -> Copy:
        """Give an incoming copy a fresh writer name, and an id if it has none."""
        copy = replace(copy, writer=self._name(copies.WRITER_LETTERS))
        return copy if copy.evening.id else self._with_new_id(copy)

    def _with_new_id(self, copy: Copy) -> Copy:
        return copy.changed(replace(copy.evening, id=self._name(copies.ID_LETTERS), revision=""))

    def with_ids(self, book: Book) -> Book:
        """Give ids and writer names to the evenings of a format 1 book, which had none."""
        return replace(book, shelf={key: copy if copy.writer else self.own(copy) for key, copy in book.shelf.items()})

    def merged(self, book: Book, brought: Sequence[Copy], most: int = MOST_EVENINGS) -> Book:
        """Add these copies and open the last. Only older copies of them are dropped; conflicts become `doubts`."""
        before = book.played
        added: dict[str, Evening] = {}
        for copy in brought:
            evening = copy.evening
            twins = {key: own.evening for key, own in book.shelf.items() if own.evening.id == evening.id}
            known, older = copies.compare_with(evening, twins)
            if known:
                book = book.saved(known[0]) if copy.is_saved else book
                book = self._absorbing(book, known[0], evening).opened(known[0])
                continue
            copy = self.own(copy)
            if older:
                book = self._replaced(book, older, copy)
            else:
                book = book.added(copy, most)
                added[book.open] = evening
            rivals = [(key, book.open) for key in twins if key not in older and key in book.shelf]
            book = replace(book, doubts=tuple(dict.fromkeys((*book.doubts, *rivals))))
        return replace(book, doubts=(*book.doubts, *_likely_doubles(before, added, book)))

    def _absorbing(self, book: Book, key: str, other: Evening) -> Book:
        """If two copies had the same edits made separately, give ours a revision that supersedes both."""
        own = book.shelf[key]
        if own.evening.revision == other.revision or copies.relation(own.evening, other) == "newer":
            return book
        return replace(book, shelf=book.shelf | {key: own.holding(copies.revised(own.evening, own.writer, other))})

    def _replaced(self, book: Book, older: Sequence[str], copy: Copy) -> Book:
        key, *others = older
        for other in others:
            book = book.without(other)
        copy = replace(copy, assigned=copy.assigned or book.shelf[key].assigned)
        return replace(book, shelf=book.shelf | {key: copy}, tapped=(), correcting=None).opened(key)

    def settled(self, book: Book, pair: Sequence[str], kept: str) -> Book:
        """Resolve a doubt: keep the copy with key `kept`, or both if that is empty.

        The copy that keeps the id gets a revision newer than both, so that the other's link does not raise the doubt
        again.
        """
        stays, other = pair[::-1] if kept == pair[1] else pair
        own, its, shelf = book.shelf[stays], book.shelf[other], dict(book.shelf)
        if own.evening.id == its.evening.id:
            own = self.own(own)
            shelf |= {stays: own.holding(copies.revised(own.evening, own.writer, its.evening))}
            shelf |= {other: self._with_new_id(self.own(its))}
        book = replace(book, shelf=shelf, doubts=tuple(one for one in book.doubts if one != tuple(pair)))
        return (book.opened(stays) if book.open == other else book).without(other) if kept else book

    def after_undo(self, earlier: Book, now: Book) -> Book:
        """Count Undo as a new edit. Otherwise a link made before it would be newer, and bring the mistake back."""
        present = {copy.writer: copy for copy in now.shelf.values()}
        shelf = {}
        for key, copy in earlier.shelf.items():
            twin = present.get(copy.writer) if copy.writer else _of_format_1(copy, present, key == earlier.open)
            if twin and twin.token != copy.token:
                evening = replace(copy.evening, id=twin.evening.id, revision=twin.evening.revision)
                copy = replace(twin.changed(evening), at_table=copy.at_table)
            shelf[key] = replace(copy, is_saved=twin.is_saved) if twin else copy
        return self.with_ids(replace(earlier, shelf=shelf))


def _of_format_1(copy: Copy, present: dict[str, Copy], is_open: bool) -> Copy | None:
    """Pop from `present` the copy that a format 1 evening (without id) became. Only the open one can have changed."""
    alike = [one for one in present.values() if one.evening.results() == copy.evening.results()]
    alike += [one for one in reversed(present.values()) if is_open]
    return present.pop(alike[0].writer) if alike else None


def _likely_doubles(before: dict[str, Copy], added: dict[str, Evening], book: Book) -> list[tuple[str, str]]:
    """Pairs of keys (existing, added) that look alike. Added evenings are compared without their new ids."""
    known = {key: copy.evening for key, copy in before.items() if added}
    keys = [*known, *added]
    pairs = ((keys[old], keys[new]) for old, new in copies.likely_doubles([*known.values(), *added.values()]))
    doubts = {new: old for old, new in pairs if old in known and new in added and book.shelf.keys() >= {old, new}}
    return [(old, new) for new, old in doubts.items()]
