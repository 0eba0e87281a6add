"""One built book, one server and one browser for all tests that need them.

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


@pytest.fixture(scope="session")
def browser():
    """A thread can hold only one Playwright, so no test starts another."""
    from playwright.sync_api import expect

    from tests.rig import PATIENCE_MS, chromium

    expect.set_options(timeout=PATIENCE_MS)
    with chromium() as running:
        yield running
