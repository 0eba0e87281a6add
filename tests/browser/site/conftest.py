"""The static export, made once for all tests that need it."""

import pytest


@pytest.fixture(scope="session")
def gathered(built):
    """Its files before they get a version. One stands for whatever a page loads from `engine/` only on demand."""
    from kaarttafel.site.export import assembling

    return assembling.gathered(built) | {"engine/on-demand.bin": b"first"}


@pytest.fixture(scope="session")
def exported(gathered, tmp_path_factory):
    """The root of a web space that has the export in `wiskunde/klas 4`."""
    from kaarttafel.site.export import assembling, writing

    folder = tmp_path_factory.mktemp("web")
    writing.write_folder(assembling.stamped(gathered), folder / "wiskunde" / "klas 4")
    return folder
