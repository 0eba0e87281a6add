"""Computing in the static export, beside native code and the server in the same run: speed, memory and downloads.

Run from the project's folder, on an idle machine: `python -m benchmarks.static_computing [EXPORT]`. Without the folder
of an export, it makes one.
"""

import json
import statistics
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page

from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.statistics.estimates import PLAY
from kaarttafel.analysis.workers import answer_json
from kaarttafel.core import wire
from kaarttafel.president import Rules
from kaarttafel.site.build import build
from kaarttafel.site.export import writing
from tests.browser.site.web_space import WebSpace, web_space
from tests.rig import chromium, serving

RUNS = 5
DEBATE = "players=5&b=revolution=true"
# What each page is watched for, and for how many seconds at most.
HEAVY = {
    "debate": (f"{DEBATE}&precision=fine", 60),
    "find": ("players=6", 30),
    "edge": ("decks=2", 30),
    "strategy": ("decks=2&dealer_stands=best", 60),
}
ONE_JOB = """async ([job, question]) => {
  window.worker ??= new Worker("/engine/worker.js", { type: "module" });
  const began = performance.now();
  worker.postMessage({ number: 1, call: "job", values: [job, question] });
  await new Promise((resolve) => (worker.onmessage = ({ data }) => data.number && resolve()));
  return (performance.now() - began) / 1000;
}"""
ONE_DEBATE = """async (query) => {
  const ask = async (request) => {
    const lines = [];
    await kaarttafelHost.report({ report: "debate", lang: "en", ...request }, site, (line) => lines.push(line));
    if (!lines.at(-1).done) throw new Error(JSON.stringify(lines.at(-1)));
    return lines;
  };
  const [{ form }] = await ask({ query });
  const began = performance.now();
  await ask({ action: "run", settings: form.settings });
  return (performance.now() - began) / 1000;
}"""


def report(what: str, times: Iterable[float], goal: float) -> None:
    ours, yardstick = times
    verdict = "met" if ours <= goal * yardstick else "missed"
    print(f"{what:22} {ours:.2f} s against {yardstick:.2f} s: {ours / yardstick:.2f} times   goal {goal}   {verdict}")


def measure_simulator(page: Page) -> None:
    """The same job on one core, with every measure counted. The best of several runs, in turns."""
    for bots, matches in (("lowest", 4000), ("careful", 1000)):
        question, times = wire.write(Experiment((Rules(),), bots, matches, 50)), []
        for _ in range(RUNS):
            began = time.perf_counter()
            answer_json(PLAY.name, question)
            native = time.perf_counter() - began
            times.append((page.evaluate(ONE_JOB, [PLAY.name, json.dumps(question)]), native))
        report(bots, map(min, zip(*times, strict=True)), goal=1.5)


def measure_debate(browser: Browser, space: WebSpace, server_url: str) -> None:
    """Each run has a seed of its own, so that neither side has the answer. The server's first run is its warm-up."""
    with closing(browser.new_page()) as ours, closing(browser.new_page()) as served:
        for page, root in ((ours, space.url), (served, server_url)):
            page.goto(f"{root}en/dashboards/debate.html")
            page.wait_for_selector("[data-verdict=done]", timeout=300_000)
        for seed in (2, 3):
            served.evaluate(ONE_DEBATE, f"{DEBATE}&seed={seed}")
        runs = [[page.evaluate(ONE_DEBATE, f"{DEBATE}&seed={4 + n}") for page in (ours, served)] for n in range(RUNS)]
    report("a page's first debate", runs[0], goal=2)
    report("later debates", map(statistics.median, zip(*runs[1:], strict=True)), goal=2)
    largest = ", ".join(f"{name} {size / 1e6:.1f}" for name, size in space.sent.most_common(6))
    print(f"a first debate downloads {space.sent.total() / 1e6:.1f} MB ({largest})")


def page_memory() -> tuple[int, int]:
    """Of the largest renderer process, which holds the page and its workers: all that is resident, and its own part."""
    sizes = [(0, 0)]
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(process.cmdline()):
                memory = process.memory_full_info()
                sizes.append((memory.rss, memory.uss))
    return max(sizes)


def measure_memory(browser: Browser, space: WebSpace) -> None:
    for name, (query, seconds) in HEAVY.items():
        with closing(browser.new_page(viewport={"width": 360, "height": 640})) as page:
            page.goto(f"{space.url}en/dashboards/{name}.html?{query}")
            most, end = (0, 0), time.monotonic() + seconds
            while time.monotonic() < end and not page.locator("[data-verdict=done]").count():
                page.wait_for_timeout(250)
                most = max(most, page_memory())
            verdict = "met" if most[0] <= 500e6 else "missed"
            sizes = f"{most[0] / 1e6:.0f} MB at most, {most[1] / 1e6:.0f} of it unshared"
            print(f"{name:22} {sizes}, with {len(page.workers)} workers   goal 500   {verdict}")


def main() -> None:
    site = build()[0]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(sys.argv[1] if sys.argv[1:] else name)
        if not sys.argv[1:]:
            writing.export(site, folder)
        with web_space(folder) as space, chromium() as browser:
            with serving() as server:
                measure_debate(browser, space, server.url)
            with closing(browser.new_page()) as page:
                page.goto(f"{space.url}en/offline.html")
                measure_simulator(page)
            measure_memory(browser, space)


if __name__ == "__main__":
    main()
