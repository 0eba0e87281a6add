from unittest import mock

from kaarttafel.president import Rules
from kaarttafel.site.book.notebooks import notebook
from kaarttafel.widgets.dashboard import Dashboard


def sources_of(page, lang="en"):
    """The cells that follow the opening line."""
    cells = [cell["source"] for cell in notebook(page, lang)["cells"]]
    return [source for source in (cells[0].partition("\n\n")[2], *cells[1:]) if source]


def test_a_table_becomes_a_widget_in_the_language_of_its_page():
    page = '# Kop\n\n```{lesson} a-b\n```\n\nTekst\n\n```{live} match\n:keep:\n{"rules": {"bomb": true}}\n```\n'
    assert sources_of(page, "nl") == [
        "from kaarttafel.widgets import Table",
        "# Kop",
        "Table('lesson', lang='nl', id='a-b')",
        "Tekst",
        "Table('match', lang='nl', rules={'bomb': True})",
    ]


def test_code_keeps_its_text_and_loses_its_options():
    page = "---\nfile_format: mystnb\n---\n```{code-cell} python\n:tags: [remove-input]\n\nrows[0](1)\n```"
    assert sources_of(page) == ["rows[0](1)"]


def test_a_table_inside_boxes_is_found():
    page = "::::{grid} 2\n:gutter: 1\n\n:::{admonition} Try\n```{lesson} x\n```\n:::\n::::"
    assert sources_of(page)[1:] == ["**Try**", "Table('lesson', lang='en', id='x')"]


def test_an_answer_stays_folded():
    assert sources_of(":::{dropdown} Answer\n42\n:::") == ["<details><summary>Answer</summary>\n\n42\n\n</details>"]


def test_a_guess_does_not_give_its_answer_away():
    assert sources_of(":::{guess} Yes\n:choices: Yes | No\nIs it?\n:::") == ["**Guess first**\n\nIs it?"]


def test_what_only_the_book_can_show_becomes_plain_words():
    page = "(label)=\n{.lead}\nA {term}`trick <Trick>`, [the rules](../rules.md#x) and [more](https://example.org)."
    assert sources_of(page) == ["A trick, the rules and [more](https://example.org)."]


def test_an_answer_with_a_chart_is_one_fold_whose_code_is_hidden():
    inside = 'It is "42".\n\n```{code-cell} python\nrows = 6\ndraw(\n    rows,\n)\n```\n\nSo \\* there.'
    page = f'Guess.\n\n<details class="answer"><summary>Show</summary>\n\n{inside}\n\n</details>\n\nNext.'
    *_, before, folded, after = notebook(page, "en")["cells"]
    assert (before["source"], after["source"]) == ("Guess.", "Next.")
    assert folded["metadata"] == {"jupyter": {"source_hidden": True}}
    answer = mock.Mock()
    exec(folded["source"], {"Answer": {"Show": answer}.get, "draw": lambda rows: rows * 7})
    assert [call.args[0] for call in answer.add.call_args_list] == ['\nIt is "42".\n', 42, "\nSo \\* there.\n"]


def test_a_report_becomes_its_dashboard_with_the_same_settings(monkeypatch):
    monkeypatch.setattr(Dashboard, "run", lambda _: None)
    (cell,) = sources_of("```{report} debate?players=5\n:controls: players\n```", "nl")
    names = {}
    exec(cell.replace("\n\n", "\nboard = "), names)
    assert (names["board"].lang, names["board"].b) == ("nl", Rules(players=5, exchange=0, vice_exchange=0))
