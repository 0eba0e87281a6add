import pytest

from kaarttafel.analysis import compiling


def double(value):
    return 2 * value


@pytest.mark.parametrize("suffix", [".nbi", ".nbc"])
@pytest.mark.parametrize(
    "damage", [lambda data: data[:20], lambda data: data[:40] + bytes(40) + data[80:]], ids=["cut short", "overwritten"]
)
def test_damaged_compiled_code_is_made_again_and_saved(tmp_path, monkeypatch, suffix, damage):
    def loaded_from_cache():
        function = compiling.compiled([compiling])(double)
        assert function(21) == 42
        return bool(function.stats.cache_hits)

    monkeypatch.setenv("KAARTTAFEL_CACHE", str(tmp_path))
    assert [loaded_from_cache(), loaded_from_cache()] == [False, True]
    (path,) = tmp_path.rglob(f"*{suffix}")
    path.write_bytes(damage(path.read_bytes()))
    assert [loaded_from_cache(), loaded_from_cache()] == [False, True]
