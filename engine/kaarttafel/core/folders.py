"""Where the book's sources are, in a checkout and in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def sources() -> Path:
    """The folder that holds `_config.yml`, `book/` and `notebooks/`."""
    carried = PACKAGE / "sources"
    return carried if carried.is_dir() else PACKAGE.parents[1]
