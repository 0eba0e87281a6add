"""One built book and one server for all tests that need them.

While working on a few pages, `KAARTTAFEL_PAGES="play/* index"` builds only those, and `KAARTTAFEL_SITE` names another
folder to build in.
"""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def built():
    """The folder of the built site."""
    from kaarttafel.site.build import build

    chosen = os.environ.get("KAARTTAFEL_SITE")
    return build(Path(chosen) if chosen else None, only=os.environ.get("KAARTTAFEL_PAGES", "").split())[0]


@pytest.fixture(scope="session")
def server(built):
    from tests.rig import serving

    with serving("--no-build", "--output", built) as running:
        yield running
