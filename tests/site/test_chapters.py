"""The analysis chapters as a reader downloads them."""

import ast
import random
import re

import pytest
from IPython.core.formatters import DisplayFormatter

from kaarttafel import analysis
from kaarttafel.core.folders import sources
from kaarttafel.president import Rules
from kaarttafel.site.book import facts
from kaarttafel.site.book.notebooks import notebook
from kaarttafel.widgets import Answer
from kaarttafel.widgets.charts import PLOTLY_MIME
from kaarttafel.words import LANGUAGES
from tests.president.mixes import random_rules

CHAPTERS = sorted(path.name for path in (sources() / "book/nl/analysis").glob("*.md"))


def code_of(chapter):
    page = facts.fill((sources() / "book/nl/analysis" / chapter).read_text(encoding="utf-8"), "nl")
    return [cell["source"] for cell in notebook(page, "nl")["cells"] if cell["cell_type"] == "code"]


def outputs(cells):
    """What the cells show, with the answers unfolded."""
    names = {}
    for source in cells:
        tree = ast.parse(source)
        last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else ast.parse("None", mode="eval").body
        exec(compile(tree, "cell", "exec"), names)
        value = eval(compile(ast.Expression(last), "cell", "eval"), names)
        if isinstance(value, Answer):
            yield from (output["data"] for output in value.children[0].outputs if "text/markdown" not in output["data"])
        elif value is not None:
            yield DisplayFormatter().format(value)[0]


# Both languages have the same code, and the build runs both.
@pytest.mark.parametrize("chapter", [name for name in CHAPTERS if name != "workbench.md"])
@pytest.mark.slow
def test_a_downloaded_chapter_runs_and_each_chart_says_what_it_rests_on(chapter):
    shown = list(outputs(code_of(chapter)))
    assert shown
    for data in shown:
        if PLOTLY_MIME in data:
            assert all(trace["y"] for trace in data[PLOTLY_MIME]["data"])
            basis = data[PLOTLY_MIME]["layout"]["title"]["subtitle"]["text"].replace("<br>", " ")
        else:
            basis = data["text/html"]
        of_president = ("spelers", "Bots:", "partijen", "startgetal")
        of_31 = ("aan tafel", "inzet", "schudden", "spelen perfect", "avonden", "Startgetal")
        assert any(all(word in basis for word in words) for words in (["Exact"], of_president, of_31))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_bot_of_the_workbench_plays_under_any_rules(lang):
    page = (sources() / "book" / lang / "analysis/workbench.md").read_text(encoding="utf-8")
    names, dice = {}, random.Random(1)
    exec(re.search(r"(?s)RANKS = .*?(?=\nthrifty\()", page)[0], names)
    for rules in (Rules(jokers=2), *(random_rules(dice, players=4, decks=1) for _ in range(8))):
        played = analysis.rounds(rules, bots=names["thrifty"], matches=1, rounds=2, seed=1, progress=lambda share: None)
        assert sorted(played["place"]) == [1, 1, 2, 2, 3, 3, 4, 4]


def test_chapters_and_notebooks_import_only_what_is_public():
    rows = re.findall(r"^\| `(kaarttafel[\w.]*)` \|(.*)", (sources() / "docs/api.md").read_text(encoding="utf-8"), re.M)
    public = {f"{module}.{name}" for module, names in rows for name in ["", *re.findall(r"`(\w+)`", names)]}
    files = [*(sources() / "book").rglob("*.md"), *(sources() / "notebooks").glob("*.ipynb")]
    lines = (re.findall(r"from (kaarttafel\S*) import ([\w, ]+)", path.read_text(encoding="utf-8")) for path in files)
    used = {f"{module}.{name}" for found in lines for module, names in found for name in names.split(", ")}
    assert "kaarttafel.widgets.Chapter" in used
    assert {name for name in used if public.isdisjoint({name, f"{name}."})} == set()
