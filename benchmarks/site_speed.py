"""How soon the site is there: first build, second start, a page's table, a tap, and a dashboard.

Run from the project's folder, on an idle machine: `python -m benchmarks.site_speed [--skip-build] [--dashboards]`.
With `--dashboards` it measures only those, once each. A dashboard's goals are shares of the time that a bare page with
one Plotly chart takes in the same run.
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

from kaarttafel.reports import REPORTS
from kaarttafel.site.build import build
from tests.rig import Server, chromium, serving

# The clocks run in the page, and stop at the first frame that shows the result.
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
CLOCKS = f"""{{
  const shown = {SHOWN};
  window.verdictShown = shown(".kt-dashboard:not([data-provisional]) [data-verdict]:not(:empty), #chart");
  window.chartShown = shown(".js-plotly-plot .main-svg");
  window.controlsLive = shown("body:not(:has(#opening)) :is(.kt-controls :is(.kt-field, .kt-fold), #chart)");
}}"""
# A verdict that is in the page is not readable before the browser's first paint of any text.
READINGS = """async () => {
  const clocks = await Promise.all([window.verdictShown, window.chartShown, window.controlsLive]);
  const [paint] = performance.getEntriesByName("first-contentful-paint");
  return [Math.max(clocks[0], paint?.startTime ?? 0), clocks[1], clocks[2]];
}"""
VERDICT_SHARE, CHART_SHARE = 0.5, 1.2
BARE_PAGE = """<!DOCTYPE html><title>One chart</title><div id="chart"></div><script src="/plotly.min.js"></script>
<script>Plotly.newPlot("chart", [{type: "bar", y: [1, 2, 3]}])</script>"""


def report(what: str, seconds: Sequence[float], goal: float) -> None:
    middle, worst = statistics.median(seconds), max(seconds)
    times = f"median {middle:8.3f} s   worst {worst:8.3f} s   goal {goal:.3g} s   n = {len(seconds)}"
    print(f"{what:<34} {times}   {'met' if middle <= goal else 'missed'}", flush=True)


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


def first_visit(browser: Browser, server: Server, address: str) -> list[float]:
    """The seconds until the verdict is readable, until the first chart shows, and until Voilà has taken over."""
    server.wait_until_idle()
    with closing(browser.new_page()) as page:
        page.add_init_script(CLOCKS)
        page.goto(server.url + address, wait_until="commit")
        return [clock / 1000 for clock in page.evaluate(READINGS)]


def measure_dashboards(browser: Browser, server: Server, site: Path, visits: int) -> None:
    """The yardstick is a page with nothing but one Plotly chart, from the same server."""
    bare = site / "en/bare-chart.html"
    bare.write_text(BARE_PAGE, encoding="utf-8")
    try:
        charts = [first_visit(browser, server, "en/bare-chart.html")[1] for _ in range(visits + 3)][1:]
    finally:
        bare.unlink()
    yardstick = statistics.median(charts)
    print(f"{'bare page with one chart':<34} median {yardstick:8.3f} s   n = {len(charts)}")
    for name in REPORTS:
        for host, address in {"Voilà": f"dashboards/{name}?lang=en", "page": f"en/dashboards/{name}.html"}.items():
            verdict, chart, controls = zip(*(first_visit(browser, server, address) for _ in range(visits)), strict=True)
            report(f"{name}, {host}: verdict", verdict, VERDICT_SHARE * yardstick)
            report(f"{name}, {host}: first chart", chart, CHART_SHARE * yardstick)
            if host == "Voilà":
                print(f"{f'{name}: Voilà has taken over':<34} median {statistics.median(controls):8.3f} s")


def main() -> None:
    everything = "--dashboards" not in sys.argv
    if everything and "--skip-build" not in sys.argv:
        report("first build", [first_build()], 180)
    site, _ = build(only=[] if everything else ["play/dashboards"])
    if everything:
        report("second start", [second_start() for _ in range(3)], 5)
    with serving("--no-build") as server, chromium() as browser:
        if everything:
            server.wait_until_idle()
            measure_tables(browser, server, site)
        measure_dashboards(browser, server, site, 3 if everything else 1)


if __name__ == "__main__":
    main()
