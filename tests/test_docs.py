"""The manual's examples run, and its links lead somewhere."""

import doctest
import importlib
import json
import re
import shlex
import tomllib
from pathlib import Path

import pytest

from kaarttafel.cli import run
from kaarttafel.table.lessons.attempt import attempt_at
from kaarttafel.table.lessons.lesson import read_lesson

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# These start a server or build the book, which the tests of the site do for real. Here only their flags are checked.
NOT_RUN = ("serve", "build", "export", "figures")
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def fenced(page, language):
    return re.findall(rf"^ *```{language}\n(.*?)^ *```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def anchors(page):
    """Those that GitHub makes of the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def pages_with(language):
    return pytest.mark.parametrize("page", [page for page in PAGES if fenced(page, language)], ids=lambda p: p.name)


@pages_with("pycon")
def test_python_examples_give_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(fenced(page, "pycon")), {}, page.name, str(page), 0)
    result = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert (result.failed, result.attempted > 0) == (0, True)


@pages_with("console")
def test_commands_print_what_they_show(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("record.json").write_text(next(iter(fenced(page, "json")), ""), encoding="utf-8")
    Path("sheet.csv").write_text(next(iter(fenced(page, "csv")), ""), encoding="utf-8")
    examples = [part.partition("\n") for block in fenced(page, "console") for part in re.split(r"(?m)^\$ ", block)[1:]]
    assert examples
    for line, _, shown in examples:
        program, *arguments = shlex.split(line, comments=True)
        assert program == "kaarttafel", f"put {line!r} in a sh block"
        only_flags = arguments[0] in NOT_RUN or "--scheduler" in arguments
        assert run(arguments + ["--help"] * only_flags) == 0, line
        printed = capsys.readouterr().out
        assert only_flags or not shown.strip() or doctest.OutputChecker().check_output(shown, printed, FLAGS), printed


@pages_with("json")
def test_every_record_shown_is_legal(page, tmp_path):
    for text in fenced(page, "json"):
        if "game" in json.loads(text):
            (tmp_path / "record.json").write_text(text, encoding="utf-8")
            assert run(["replay", str(tmp_path / "record.json")]) == 0


def test_the_lessons_shown_can_be_solved():
    for text in fenced(ROOT / "docs" / "how-to" / "add-a-lesson.md", "toml"):
        for name, table in tomllib.loads(text).items():
            attempt = attempt_at(read_lesson(name, table), []).answered()
            for move in attempt.lesson.solution:
                attempt = attempt.play(move).answered()
            assert attempt.outcome is True


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_to_files_and_headings_and_the_readme_lists_the_page(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
    assert page == PAGES[0] or f"({page.relative_to(ROOT).as_posix()})" in PAGES[0].read_text(encoding="utf-8")


def test_the_readme_and_the_manual_have_at_most_22000_words():
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in PAGES) <= 22_000


def test_the_api_page_names_exactly_what_is_public():
    rows = re.findall(
        r"(?m)^\| `(kaarttafel[\w.]*)` \| (.*) \|$", (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    )
    assert len(rows) == 9
    for module, names in rows:
        assert sorted(re.findall(r"`(\w+)`", names)) == sorted(importlib.import_module(module).__all__), module
