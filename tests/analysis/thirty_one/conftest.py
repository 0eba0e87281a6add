import pytest

from kaarttafel.analysis.stored import result_cache


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """An empty cache of answers, so that the solver really runs. Compiled code stays where it is."""
    monkeypatch.setattr(result_cache, "cache_folder", lambda: tmp_path)
    return tmp_path / "results"
