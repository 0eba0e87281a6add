"""Whether every dashboard finishes with all its parts when Chromium makes the processor six times slower.

Run from the project's folder: `python -m benchmarks.slow_devices [LOADS [NAME ...]]`. Each of the ten loads is a first
visit, under Voilà and as a page of the book. The exit status is 1 if any load misses a part.
"""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from kaarttafel.reports import REPORTS
from kaarttafel.site.build import build
from tests.browser.slow_device import missing_parts
from tests.rig import chromium, serving


def main(loads: int, names: list[str], folder: Path) -> bool:
    site, _ = build(folder / "site", only=["play/dashboards"])
    is_met = True
    with serving("--no-build", "--output", site) as server, chromium() as browser:
        for name in names:
            for path in (f"dashboards/{name}?lang=nl", f"nl/dashboards/{name}.html"):
                seconds, missed = [], []
                for _ in range(loads):
                    with closing(browser.new_page(viewport={"width": 360, "height": 640})) as page:
                        start = time.perf_counter()
                        missed.append(missing_parts(page, server.url + path, name))
                        seconds.append(time.perf_counter() - start)
                faults = [parts for parts in missed if parts]
                is_met &= not faults
                times = f"median {statistics.median(seconds):5.1f} s   worst {max(seconds):5.1f} s"
                verdict = f"missed: {faults}" if faults else "met"
                print(f"{path:<32} {loads - len(faults)} of {loads} whole   {times}   {verdict}", flush=True)
    return is_met


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 10, sys.argv[2:] or list(REPORTS), Path(scratch)))
