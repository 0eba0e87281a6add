"""The services that a server, a notebook or the static export provides to the presenter."""

import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from kaarttafel.core.jobs import Workers
from kaarttafel.core.own_bots import OwnBot
from kaarttafel.table.answers.guesses import Guess


@dataclass(frozen=True)
class Host:
    """`workers` runs jobs on compiled code. The static export has none.

    `public_url` is the root of the site as other devices reach it, ending in a slash, or empty if there is no such
    address. `qr` turns an address into rows of `0` and `1`.

    Only a notebook has `own_bots`: its user's functions, by name. `clock` and `random_bits` give an evening its time
    and its id. The visit's seed cannot supply an id, because a whole class shares one seed. In plain
    Jupyter there is no book around the table: `has_book` is false. A room's host has the book's `guesses`, by language.
    """

    workers: Workers | None = None
    public_url: str = ""
    qr: Callable[[str], Sequence[str]] | None = None
    own_bots: Mapping[str, OwnBot] = field(default_factory=dict)
    has_book: bool = True
    guesses: Callable[[str], Sequence[Guess]] = lambda _: ()
    clock: Callable[[], float] = time.time
    random_bits: Callable[[int], int] = secrets.randbits
