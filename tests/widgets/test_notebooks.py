"""The dashboards' notebooks, as Voilà runs them and as a teacher does."""

import subprocess
import sys

import nbformat
import pytest

from kaarttafel.core.folders import sources
from kaarttafel.reports import named
from kaarttafel.widgets.dashboard import Dashboard

NOTEBOOKS = sorted((sources() / "notebooks").glob("*.ipynb"))


def code(path, *, served):
    cells = (cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code")
    return [cell.source for cell in cells if not (served and "skip-execution" in cell.metadata.get("tags", ()))]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_cell_of_a_notebook_runs_and_gives_something(path, monkeypatch):
    monkeypatch.setattr("kaarttafel.reports.president.exchange.MATCHES", 10)
    monkeypatch.setattr("kaarttafel.reports.president.debate.PRECISIONS", {"usual": 10})
    for name in ("GLANCE", "SECOND_LOOK", "FRESH"):
        monkeypatch.setattr(f"kaarttafel.analysis.president.find.{name}", 2)
    names = {}
    for cell in code(path, served=False):
        exec(cell, names)
        if (last := cell.splitlines()[-1]).startswith("board.frame"):
            assert not eval(last, names).empty
    assert names["board"].wait()
    names["board"].close()


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_opens_as_its_page_in_the_book_does(path, monkeypatch):
    """The opening view of `/dashboards/NAME` is that page's."""
    monkeypatch.setattr(Dashboard, "run", lambda _: None)
    arranged, names, kind = [], {}, named(path.stem)
    monkeypatch.setattr(Dashboard, "arrange", lambda _, *controls, more: arranged.append((controls, tuple(more))))
    for cell in code(path, served=True):
        exec(cell, names)
    assert names["board"].settings() == kind(**kind.OPENING).settings()
    assert arranged[-1] == (kind.CONTROLS, kind.FOLDED)


def test_a_served_notebook_loads_no_heavy_library():
    """The workers of the server do the computing, so here none is done."""
    lines = ["import sys, threading", "from kaarttafel.analysis.workers import LocalWorkers"]
    lines.append("LocalWorkers.ask = lambda *job: threading.Event().wait()")
    for path in NOTEBOOKS:
        lines += [*code(path, served=True), "board._repr_mimebundle_()", "board.download()"]
    lines.append("print(*{'pandas', 'plotly', 'numba', 'scipy', 'matplotlib'} & set(sys.modules), 'end', flush=True)")
    lines.append("import os; os._exit(0)")
    setting = "import os; os.environ.update(QUERY_STRING='', KAARTTAFEL_ROOT='/')"
    done = subprocess.run([sys.executable, "-c", "\n".join([setting, *lines])], capture_output=True, text=True)
    assert done.stdout.split() == ["end"], done.stderr
