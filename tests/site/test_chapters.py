"""The analysis chapters as a reader downloads them."""

import nbclient
import nbformat
import pytest

from kaarttafel.folders import sources
from kaarttafel.site.book import facts
from kaarttafel.site.book.cells import PLOTLY
from kaarttafel.site.book.notebooks import notebook

CHAPTERS = sorted(path.name for path in (sources() / "book/nl/analysis").glob("*.md"))


# Both languages have the same code, and the build runs both.
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_downloaded_chapter_runs_and_each_chart_says_what_it_rests_on(chapter, tmp_path, monkeypatch):
    monkeypatch.setenv("PLOTLY_RENDERER", "plotly_mimetype")
    page = facts.fill((sources() / "book/nl/analysis" / chapter).read_text(encoding="utf-8"), "nl")
    ran = nbclient.execute(nbformat.from_dict(notebook(page, "nl")), cwd=tmp_path)
    _setup, *cells = [cell for cell in ran.cells if cell.cell_type == "code"]
    assert cells
    for cell in cells:
        (output,) = cell.outputs
        if PLOTLY in output.data:
            assert all(trace["y"] for trace in output.data[PLOTLY]["data"])
            basis = output.data[PLOTLY]["layout"]["title"]["subtitle"]["text"].replace("<br>", " ")
        else:
            basis = output.data["text/html"]
        assert "Exact" in basis or all(word in basis for word in ("spelers", "Bots:", "partijen", "startgetal"))
