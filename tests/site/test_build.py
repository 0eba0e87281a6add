import json

import nbclient
import nbformat
import psutil
import pytest

from kaarttafel.cli import run
from kaarttafel.site import manifest
from kaarttafel.table.lessons import all_lessons
from tests.rig import survivors

EXECUTED = "---\nfile_format: mystnb\nkernelspec: {name: python3}\n---\n# Second\n\n"


@pytest.mark.slow
def test_a_build_is_redone_only_when_stale_and_mends_damage(project):
    assert "Building" in project.build().stderr
    assert project.build().stderr == ""

    project.write("second", "# Another title\n")
    assert project.build().returncode == 0
    assert "Another title" in project.html("index")

    whole = project.html("second")
    (project.site / "en/second.html").write_text(whole[:100], encoding="utf-8")
    (project.site / ".work/en/doctrees/environment.pickle").write_bytes(b"damaged")
    assert project.build().returncode == 0
    assert project.html("second") == whole


@pytest.mark.slow
def test_a_build_that_is_killed_stops_whole_and_the_next_one_mends_it(project):
    project.write("second", EXECUTED + "```{code-cell}\nimport time\ntime.sleep(600)\n```\n")
    with project.start_build() as build:
        next(line for line in build.stderr if "second" in line)
        children = psutil.Process(build.pid).children()
        build.kill()
    assert children
    assert survivors(children) == []

    project.write("second", "# Mended\n")
    assert project.build().returncode == 0
    assert "Mended" in project.html("second")


@pytest.mark.parametrize("harm", ["interrupted", "manifest", "missing", "changed"])
def test_a_folder_that_is_not_whole_is_never_trusted(tmp_path, harm):
    page = tmp_path / "page.html"
    page.write_text("whole")
    manifest.Manifest("build").finish(tmp_path)
    assert manifest.verified(tmp_path)
    {
        "interrupted": lambda: manifest.Manifest("build").begin(tmp_path),
        "manifest": lambda: (tmp_path / manifest.NAME).write_bytes(b"\xff\0["),
        "missing": page.unlink,
        "changed": lambda: page.write_text("whale"),
    }[harm]()
    assert not manifest.verified(tmp_path)


def test_a_warning_fails_the_build_each_time_until_it_is_mended(project):
    page = "# Second\n\n[gone](gone.md)\n\n```{lesson} no-such-lesson\n```\n\n```{dashboard} x\nx\n```"
    project.write("second", page + "\n\n```{report} exchange?cards=99\n```\n\n```{report} hand\n:controls: cards\n```")
    for _ in range(2):
        done = project.build()
        assert done.returncode == 2
        assert all(cause in done.stderr for cause in ("gone", "no-such-lesson", "no dashboard", "“99”", "no setting"))


def test_figures_that_stop_supporting_the_words_fail_the_build(project):
    project.write("second", EXECUTED + "```{code-cell}\nassert 1 > 2, 'the verdict is stale'\n```\n")
    done = project.build()
    assert done.returncode == 2
    assert "the verdict is stale" in done.stderr
    assert not manifest.verified(project.site)


@pytest.mark.slow
def test_an_executed_chapter_has_its_chart_folded_code_and_a_notebook_that_runs(project):
    chart = "import plotly.graph_objects as go\ngo.Figure(go.Bar(y=[6 * 7]), {'title': 'A <b>finding</b>'})"
    lesson = next(iter(all_lessons()))
    project.write("second", f"{EXECUTED}```{{code-cell}}\n{chart}\n```\n\n```{{lesson}} {lesson}\n```\n")
    assert project.build().returncode == 0

    page = project.html("second")
    assert all(part in page for part in ('"y":[42]', ">A finding<", '<details class="code">', "charts.js"))
    assert "charts.js" not in project.html("index")

    notebook = nbclient.execute(nbformat.read(project.site / "en/second.ipynb", 4))
    shown = json.dumps([cell.get("outputs") for cell in notebook.cells])
    assert "application/vnd.plotly.v1+json" in shown
    assert "application/vnd.jupyter.widget-view+json" in shown


def test_a_build_never_empties_a_folder_of_someone_else(tmp_path, capsys):
    (tmp_path / "thesis.txt").write_text("mine")
    assert run(["build", "--output", str(tmp_path)]) == 2
    assert "new or empty folder" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_a_disk_that_fills_up_during_a_build_is_one_line(project):
    with (project.folder / "engine/kaarttafel/site/book/extension.py").open("a") as extension:
        extension.write("\ndef setup(app):\n    raise OSError(28, 'No space left on device')\n")
    done = project.build()
    assert (done.returncode, done.stderr.split("\n", 1)[1].strip()) == (
        2,
        "The disk is full. Make room, and run this again.",
    )
