"""Jupyter Book and Voilà by themselves, without `kaarttafel serve`."""

import socket
import subprocess
import sys
import time

import psutil
import pytest
from playwright.sync_api import expect

from kaarttafel.core.folders import sources
from tests.rig import kill_family


@pytest.mark.slow
def test_plain_jupyter_book_gives_tables_that_say_how_to_start_a_server(new_page, tmp_path):
    # Two of the real pages: the executed chapters would take minutes to show the same.
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: book/en/index\nchapters:\n- file: book/en/play/match\n")
    settings = (sources() / "_config.yml").read_text(encoding="utf-8")
    assert "[book/en/**]" in settings
    (tmp_path / "_config.yml").write_text(settings.replace("book/en/**", "book/en/index.md, book/en/play/match.md"))
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build", sources()]
    flags = ["--path-output", tmp_path, "--toc", tmp_path / "_toc.yml", "--config", tmp_path / "_config.yml"]
    subprocess.run([*command, *flags], check=True)

    page = new_page(f"{(tmp_path / '_build/html').as_uri()}/")
    page.goto("index.html")
    page.click('#contents a[href$="match.html"]')
    page.locator(".kaarttafel [data-action]:enabled").first.click()
    expect(page.locator(".kaarttafel [role=status]").first).to_contain_text("python run.py")


def test_plain_voila_lists_and_runs_the_dashboards(new_page):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = ["--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1", "--Voila.port_retries=0"]
    with subprocess.Popen([sys.executable, "-m", "voila", "notebooks/", *flags], cwd=sources()) as voila:
        try:
            while voila.poll() is None and not psutil.Process(voila.pid).net_connections():
                time.sleep(0.1)
            page = new_page(f"http://127.0.0.1:{port}/")
            page.goto("/")
            expect(page.get_by_text("hand.ipynb")).to_be_visible()
            page.goto("/voila/render/hand.ipynb?lang=nl")
            expect(page.locator(".js-plotly-plot .main-svg").first).to_be_visible()
            page.close()
        finally:
            kill_family(voila.pid)
