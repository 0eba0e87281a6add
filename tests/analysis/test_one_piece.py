import importlib

import numba
import numpy as np
import pytest

MODULE = """
import sys
from kaarttafel.analysis.compiler import entry_point
from kaarttafel.inlining import not_inlined

def halved(number):
    return number // 2

def ones(mask):
    return mask.bit_count()

def share(row, at):
    return 12 // row[at]

def step(number):
    return 3 * number + 1 if number & 1 else halved(number)

@not_inlined
def steps(number):
    count = 0
    while number != 1:
        number, count = step(number), count + 1
    return count

@entry_point([sys.modules[__name__]])
def longest(limit):
    most = 0
    for number in range(1, limit):
        most = max(most, steps(number))
    return most

@entry_point([sys.modules[__name__]])
def twice(number):
    return step(step(number))

@entry_point([sys.modules[__name__]])
def ones_of_share(row, at):
    return ones(share(row, at))
"""


@pytest.fixture
def collatz(tmp_path, monkeypatch):
    monkeypatch.setenv("KAARTTAFEL_CACHE", str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / f"{tmp_path.name}.py").write_text(MODULE)
    return importlib.import_module(tmp_path.name)


def test_two_entry_points_that_share_their_parts_give_what_python_gives(collatz):
    assert collatz.longest(100) == collatz.longest.py_func(100) == 118
    assert [collatz.twice(number) for number in (7, 12)] == [11, 3]


def test_a_part_gets_no_machine_code_of_its_own(collatz):
    collatz.longest(3)
    (code,) = collatz.longest.inspect_llvm().values()
    defined = [line for line in code.splitlines() if line.startswith("define")]
    assert any("7longest" in line for line in defined)
    assert not [line for line in defined if "6halved" in line or "4step" in line]


def test_a_whole_is_loaded_from_the_cache(collatz):
    collatz.longest(3)
    again = importlib.reload(collatz).longest
    assert again(10) == 19
    assert again.stats.cache_hits


def test_our_bit_count_does_not_reach_a_users_own_code(collatz):
    assert collatz.ones_of_share(np.array([1]), 0) == 2
    with pytest.raises(numba.TypingError, match="bit_count"):
        numba.njit(lambda number: number.bit_count())(-1)


def test_a_checked_run_raises_for_a_wrong_index_and_a_division_by_zero(collatz, monkeypatch):
    row = np.array([0])
    assert collatz.ones_of_share(row, 0) == 0
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", 1)
    checked = importlib.reload(collatz).ones_of_share
    for at, error in enumerate((ZeroDivisionError, IndexError)):
        with pytest.raises(error):
            checked(row, at)
