"""The notebooks in a real JupyterLab, as `kaarttafel lab` starts it."""

import re
import subprocess
import sys
from contextlib import suppress

import nbformat
import pytest
from playwright.sync_api import expect

from kaarttafel.core.folders import sources
from tests.rig import kill_family

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """Its folder, and its address with the token."""
    folder, home = tmp_path_factory.mktemp("copies"), tmp_path_factory.mktemp("jupyter")
    mine = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("Mine")])
    for name in {page.stem for page in (sources() / "book/en/analysis").glob("*.md")} - {"exchange", "workbench"}:
        nbformat.write(mine, folder / f"{name}.ipynb")
    command = [sys.executable, "-m", "kaarttafel", "lab", folder, "--no-browser", "--port", "0"]
    with pytest.MonkeyPatch.context() as patch:
        for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
            patch.setenv(name, str(home))
        server = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    with server:
        try:
            announced = (re.search(r"(http://127.0.0.1:[1-9]\d*/)\S*(\?token=\w+)", line) for line in server.stderr)
            yield folder, next(filter(None, announced))
        finally:
            kill_family(server.pid)


def run_all(new_page, lab, notebook):
    _, address = lab
    # Tall, since JupyterLab draws only the cells that are in sight.
    page = new_page(address[1], viewport={"width": 1280, "height": 9000})
    page.goto(f"doc/tree/{notebook}{address[2]}")
    expect(page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]")).to_be_visible()
    # While its kernel is still connecting, JupyterLab walks through the cells without running any.
    for _ in range(5):
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator("#jp-mainmenu-run").get_by_text("Run All Cells", exact=True).click()
        with suppress(AssertionError):
            expect(page.locator(".jp-CodeCell .jp-InputPrompt").last).to_have_text(re.compile(r"[*\d]"), timeout=5000)
            break
    return page


def test_the_command_copies_the_notebooks_and_leaves_a_readers_own_alone(lab):
    folder, _ = lab
    assert nbformat.read(folder / "odds.ipynb", 4).cells[0].source == "Mine"
    assert (folder / "workbench.ipynb").exists() and (folder / "dashboards/debate.ipynb").exists()


def test_a_stock_slider_changes_the_chart_and_the_next_cell_reads_the_frame(new_page, lab):
    path = lab[0] / "dashboards/exchange.ipynb"
    notebook = nbformat.read(path, 4)
    notebook.cells[1].source += "\nboard.stop()\nimport kaarttafel.reports.president.exchange as small\n"
    notebook.cells[1].source += "small.MATCHES = 20\nboard.run()"
    nbformat.write(notebook, path)
    page = run_all(new_page, lab, "dashboards/exchange.ipynb")
    expect(page.locator("table.dataframe")).to_contain_text("players=4")
    page.locator(".jp-Cell").nth(5).get_by_role("slider").press("ArrowRight")
    page.wait_for_function("document.querySelector('.kt-plot').data?.[0].z.length == 5")
    page.locator(".jp-Cell .cm-content").last.press("Control+Enter")
    expect(page.locator("table.dataframe")).to_contain_text("players=5")


def test_show_the_answer_hides_the_whole_answer(new_page, lab):
    page = run_all(new_page, lab, "exchange.ipynb")
    answer = page.locator(".jupyter-widget-Accordion").first
    hidden = [answer.get_by_text("The dotted line is pure luck"), answer.locator(".main-svg").first]
    for part in hidden:
        expect(part).to_be_attached()
        expect(part).to_be_hidden()
    expect(page.get_by_text("more than doubles").locator("visible=true")).to_have_count(0)
    answer.get_by_text("Show the answer").click()
    for part in hidden:
        expect(part).to_be_visible()


def test_the_workbench_runs_and_its_bot_sits_at_the_table(new_page, lab):
    page = run_all(new_page, lab, "workbench.ipynb")
    expect(page.locator("table.dataframe")).to_contain_text("mean_place.1")
    expect(page.locator(".jp-RenderedImage img")).to_be_visible()
    expect(page.locator(".kaarttafel")).to_contain_text("thrifty")
    expect(page.locator(".jp-RenderedText[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
