"""Where results, compiled code and the built book are kept between runs."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """The user's cache, or the folder that `KAARTTAFEL_CACHE` names."""
    return Path(os.environ.get("KAARTTAFEL_CACHE") or platformdirs.user_cache_dir("kaarttafel", appauthor=False))
