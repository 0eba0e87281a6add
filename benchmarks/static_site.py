"""The static export from a plain file server: what a first lesson downloads, and how soon a second visit answers.

Run from the project's folder, on an idle machine: `python -m benchmarks.static_site [EXPORT]`. Without the folder of
an export, it makes one.
"""

import json
import shutil
import statistics
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Browser, Page

from kaarttafel.site.build import build
from kaarttafel.site.export import tools, writing
from tests.browser.site.web_space import WebSpace, web_space
from tests.rig import chromium

VISITS = 5
GOAL = 1.5
# Taps Hint as soon as it is there. The clock runs from the start of the navigation to the frame with the answer.
FIRST_TAP = """window.finished = new Promise((resolve) => {
  const once = (selector, then) => {
    const found = document.querySelector(selector);
    requestAnimationFrame(() => (found ? then(found) : once(selector, then)));
  };
  once('[data-lesson] [data-action="hint"]', (hint) => {
    hint.click();
    once('[data-lesson]:not([data-busy]) [role=status][data-tone="hint"]', () => resolve(performance.now()));
  });
});"""
BARE_PAGE = """<!DOCTYPE html><title>Pyodide</title><link rel="icon" href="data:,"><script>
window.finished = new Promise((resolve) => {
  new Worker("bare.js", { type: "module" }).onmessage = () => resolve(performance.now());
});</script>"""
BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; loadPyodide().then(() => postMessage(0));'
FROM_SOURCE = """async (lesson) => {
  const { loadPyodide } = await import("./pyodide.mjs");
  const python = await loadPyodide({ stdLibURL: "/site/engine/python_stdlib.zip" });
  python.unpackArchive(await (await fetch("/site/engine/kaarttafel.zip")).arrayBuffer(), "zip");
  python.pyimport("kaarttafel.site.export.answering").start({}).table(lesson, "");
  return python.runPython(`import sys
specs = (module.__spec__ for module in sys.modules.values())
" ".join(spec.name for spec in specs if spec and str(spec.origin).endswith(".py"))`);
}"""


def seconds(page: Page, address: str) -> float:
    page.goto(address, wait_until="commit")
    taken = float(page.evaluate("window.finished")) / 1000
    page.goto("about:blank")
    return taken


def measure_first_lesson(page: Page, space: WebSpace) -> str:
    """Gives the lesson's name."""
    page.goto(f"{space.url}site/nl/index.html")
    taken = page.evaluate("window.finished") / 1000
    page.wait_for_selector("[data-page-kept]", state="attached")
    largest = ", ".join(f"{name} {size / 1e6:.1f}" for name, size in space.sent.most_common(4))
    print(f"first lesson       {space.sent.total() / 1e6:.1f} MB in {space.asked.total()} requests ({largest})")
    print(f"first visit        {taken:.2f} s to the first answer, over loopback")
    print(f"the rest           {page.locator('.whole-book button').text_content()}")
    return page.locator("[data-lesson]").first.get_attribute("data-lesson") or ""


def measure_lesson(browser: Browser, space: WebSpace) -> None:
    """The yardstick is Pyodide as npm has it, started in a worker of an empty page, also on a second visit."""
    with closing(browser.new_page()) as ours, closing(browser.new_page()) as bare:
        ours.add_init_script(f"if (location.host) localStorage.clear(); {FIRST_TAP}")
        lesson = measure_first_lesson(ours, space)
        ours.goto("about:blank")
        yardstick = f"{space.url}bare/index.html"
        seconds(bare, yardstick)
        # In turns, so that a busy moment falls on both.
        pairs = [(seconds(ours, f"{space.url}site/nl/index.html"), seconds(bare, yardstick)) for _ in range(VISITS)]
        taps, starts = (statistics.median(times) for times in zip(*pairs, strict=True))
        verdict = "met" if taps <= GOAL * starts else "missed"
        print(f"second visit       {taps:.2f} s to the first answer; bare Pyodide {starts:.2f} s; n = {VISITS}")
        print(f"                   {taps / starts:.2f} times as long   goal {GOAL}   {verdict}")
        bare.goto(yardstick)
        request = json.dumps({"screen": "lesson", "setup": {"id": lesson}})
        print(f"without bytecode   {bare.evaluate(FROM_SOURCE, request) or 'no module that a lesson imports'}")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if sys.argv[1:]:
            shutil.copytree(sys.argv[1], folder / "site")
        else:
            writing.export(build()[0], folder / "site")
        shutil.copytree(tools.packages() / "pyodide", folder / "bare")
        (folder / "bare/index.html").write_text(BARE_PAGE, encoding="utf-8")
        (folder / "bare/bare.js").write_text(BARE_WORKER, encoding="utf-8")
        with web_space(folder) as space, chromium() as browser:
            space.types |= {".mjs": "text/javascript", ".wasm": "application/wasm"}
            measure_lesson(browser, space)


if __name__ == "__main__":
    main()
