"""What the presenter needs from whoever serves it."""

import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from kaarttafel.own_bots import OwnBot


@dataclass(frozen=True)
class Host:
    """`run_job(job, arguments)` runs a job of `kaarttafel.analysis.jobs` at compiled speed, or gives None
    while that is still being compiled. The export has none.

    `public_url` is the root of the site as other devices reach it, ending in a slash, or empty if there is no such
    address. `qr` turns an address into rows of `0` and `1`.

    Only a notebook has `own_bots`: its user's functions, by name. `clock` and `random_bits` date an evening and give it
    an id, which the visit's seed cannot: a whole class shares that.
    """

    run_job: Callable[[str, dict[str, Any]], Any] | None = None
    public_url: str = ""
    qr: Callable[[str], Sequence[str]] | None = None
    own_bots: Mapping[str, OwnBot] = field(default_factory=dict)
    clock: Callable[[], float] = time.time
    random_bits: Callable[[int], int] = secrets.randbits
