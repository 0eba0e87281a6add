"""How soon the site is there: first build, second start, a page's table, a tap, and a dashboard.

Run from the project's folder, on an idle machine: `python -m benchmarks.site_speed [--skip-build]`.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Browser

from kaarttafel.folders import sources
from kaarttafel.site.build import build
from tests.rig import Server, chromium, serving

# Both clocks run in the page, and stop at the first frame that shows the result.
SHOWN = """(selector) => new Promise((resolve) => {
  const look = () => document.querySelector(selector)
    ? requestAnimationFrame(() => resolve(performance.now())) : requestAnimationFrame(look);
  look();
})"""
TAP = """(button) => new Promise((resolve) => {
  const table = button.closest(".kaarttafel"), start = performance.now();
  new MutationObserver(() => "busy" in table.dataset || requestAnimationFrame(() => resolve(performance.now() - start)))
    .observe(table, { attributeFilter: ["data-busy"] });
  button.click();
})"""


def report(what: str, seconds: Sequence[float], goal: float) -> None:
    middle, worst = statistics.median(seconds), max(seconds)
    print(
        f"{what:<28} median {middle:8.3f} s   worst {worst:8.3f} s   goal {goal:g} s   n = {len(seconds)}", flush=True
    )


def first_build() -> float:
    """With an empty cache, so compiling counts too."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        command = [sys.executable, "-m", "kaarttafel", "build", "--output", f"{folder}/site"]
        subprocess.run(command, env={**os.environ, "KAARTTAFEL_CACHE": folder}, check=True, capture_output=True)
        return time.perf_counter() - start


def second_start() -> float:
    start = time.perf_counter()
    with serving():
        return time.perf_counter() - start


def measure_tables(browser: Browser, server: Server, site: Path) -> None:
    """Every Dutch page with a table, each as a first visit with an empty browser cache."""
    usable, taps = [], {}
    for path in sorted((site / "nl").rglob("*.html")):
        if 'class="kaarttafel"' in path.read_text(encoding="utf-8"):
            with closing(browser.new_page()) as page:
                page.goto(server.url + path.relative_to(site).as_posix(), wait_until="commit")
                usable.append(page.evaluate(SHOWN, ".kaarttafel:not([data-busy]) [role=status]") / 1000)
                hint = page.locator('[data-action="hint"]:not([aria-disabled="true"])')
                if hint.count():
                    taps[path.stem] = hint.first.evaluate(TAP) / 1000
    report("table usable", usable, 1)
    report("tap answered", list(taps.values()), 0.1)
    print("taps over the goal:", {name: round(seconds, 2) for name, seconds in taps.items() if seconds > 0.1})


def measure_dashboards(browser: Browser, server: Server) -> None:
    for notebook in sorted((sources() / "notebooks").glob("*.ipynb")):
        server.wait_until_idle()
        with closing(browser.new_page()) as page:
            page.goto(f"{server.url}dashboards/{notebook.stem}", wait_until="commit")
            report(f"dashboard {notebook.stem}", [page.evaluate(SHOWN, ".js-plotly-plot .main-svg") / 1000], 3)


def main() -> None:
    if "--skip-build" not in sys.argv:
        report("first build", [first_build()], 180)
    site, _ = build()
    report("second start", [second_start() for _ in range(3)], 5)
    with serving() as server, chromium() as browser:
        server.wait_until_idle()
        measure_tables(browser, server, site)
        measure_dashboards(browser, server)


if __name__ == "__main__":
    main()
