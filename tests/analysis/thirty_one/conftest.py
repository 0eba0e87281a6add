import pytest

from kaarttafel.analysis import results


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """An empty cache of answers, so that the solver really runs. Compiled code stays where it is."""
    monkeypatch.setattr(results, "cache_folder", lambda: tmp_path)
    return tmp_path / "results"
