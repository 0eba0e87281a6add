"""The server opens with the lessons, and finishes the chapters behind them."""

import json
import os
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from kaarttafel.core.folders import sources
from kaarttafel.site import draft, edition, manifest
from kaarttafel.words import LANGUAGES
from tests.rig import INTERRUPTIBLE, survivors

EXECUTED = "---\nfile_format: mystnb\nkernelspec: {name: python3}\n---\n"
# It runs until the test lets it go on.
GATED = """# Second

```{{code-cell}}
import pathlib, time
gate = pathlib.Path({gate!r})
gate.with_name("running").touch()
while not gate.exists():
    time.sleep(0.05)
print("The answer is", 6 * 7)
```

{filler}
## Findings

{filler}"""
BROWSER = {"Sec-Fetch-Mode": "navigate"}


@pytest.fixture
def gate(project):
    gate = project.folder / "gate"
    project.write("index", "# Front\n\n[The findings](second.md#findings)\n")
    project.write("second", EXECUTED + GATED.format(gate=str(gate), filler="Words.\n\n" * 50))
    return gate


@contextmanager
def started(project):
    command = [*INTERRUPTIBLE, "serve", "--edition", "en", "--port", "0", "--no-browser", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=project.environment, process_group=0, **pipes) as process:
        try:
            yield process, json.loads(process.stdout.readline())["url"] + "en/"
        finally:
            process.terminate()


def get(address, headers=None):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        answer = direct.open(urllib.request.Request(address, headers=headers or {}), timeout=200)
    except urllib.error.HTTPError as refusal:
        answer = refusal
    with answer:
        return answer.status, answer.read().decode()


def running_chapter(process, gate):
    while not gate.with_name("running").exists():
        assert process.poll() is None
        time.sleep(0.05)
    return psutil.Process(process.pid).children(recursive=True)


@pytest.mark.slow
def test_the_lessons_open_at_once_and_a_chapter_turns_up_by_itself(project, gate, browser):
    with ThreadPoolExecutor() as threads, started(project) as (_, url), browser.new_page() as page:
        scripts = [threads.submit(get, url + name) for name in ("second.html", "second.ipynb")]
        front = get(url)
        page.goto(url)
        page.get_by_role("link", name="The findings").click()
        expect(page.get_by_role("status")).to_contain_text("This chapter is on its way")
        expect(page.locator("#contents [aria-current]")).to_have_text("Second")
        assert not any(script.done() for script in scripts)
        assert not manifest.verified(project.site)

        gate.touch()
        expect(page.locator("article")).to_contain_text("The answer is 42", timeout=200_000)
        expect(page.get_by_role("heading", name="Findings")).to_be_in_viewport()
        assert scripts[0].result() == (200, project.html("second"))
        assert json.loads(scripts[1].result()[1])["cells"]
        assert get(url) == front
        assert "The answer is 42" in get(url + "passages.js")[1]
        assert project.build().stderr == ""


@pytest.mark.slow
def test_a_chapter_that_fails_says_so_and_leaves_the_others_whole(project):
    toc = project.folder / "_toc.yml"
    toc.write_text(toc.read_text() + "- file: book/en/cell\n- file: book/en/fact\n")
    project.write("second", EXECUTED + "# Second\n\n```{code-cell}\nprint('The answer is', 6 * 7)\n```\n")
    project.write("cell", EXECUTED + "# Cell\n\n```{code-cell}\nassert 1 > 2, 'a stale verdict'\n```\n")
    project.write("fact", "# Fact\n\n{{ no_such_topic.figure }}\n")
    with started(project) as (process, url):
        assert "The answer is 42" in get(url + "second.html")[1]
        for name in ("cell", "fact"):
            status, page = get(f"{url}{name}.html", BROWSER)
            assert status == 500
            assert "This chapter could not be made" in page
            assert "on its way" not in page
        process.terminate()
        said = process.stderr.read()
    assert all(cause in said for cause in ("a stale verdict", "no_such_topic", "except for en/cell and en/fact"))
    assert not manifest.verified(project.site)


@pytest.mark.skipif(sys.platform == "win32", reason="It has no process groups")
@pytest.mark.slow
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_stopping_in_between_is_quiet_and_leaves_no_process_and_no_book_that_counts(project, gate, how):
    with started(project) as (process, url), ThreadPoolExecutor() as threads:
        threads.submit(get, url + "second.html")
        family = running_chapter(process, gate)
        os.killpg(process.pid, getattr(signal, how))
        assert survivors(family) == []
        if how == "SIGINT":
            assert process.wait() == 0
            assert process.stderr.read().endswith("follow while you read.\n")
    assert not manifest.verified(project.site)


@pytest.mark.slow
def test_a_build_that_breaks_off_keeps_the_lessons_and_ends_the_wait(project, gate):
    with started(project) as (process, url):
        family = running_chapter(process, gate)
        next(child for child in family if edition.__name__ in child.cmdline()).kill()
        assert get(url + "second.html")[0] == 500
        assert get(url)[0] == 200
        assert any("could not be built" in line for line in process.stderr)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_page_of_the_course_waits_for_the_chapters(lang):
    texts = {page: (sources() / f"book/{lang}/{page}.md").read_text(encoding="utf-8") for page in edition.pages()}
    slow = {page for page, text in texts.items() if draft.is_slow(page, text)}
    assert "analysis/exchange" in slow
    assert not [page for page in slow if page == "index" or page.startswith(("president/", "play/"))]
