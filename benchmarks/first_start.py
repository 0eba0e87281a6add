"""What a newcomer waits for, from nothing, now and in the previous release: `python -m benchmarks.first_start`."""

import argparse
import io
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from urllib.request import Request

from kaarttafel.core.folders import sources
from kaarttafel.table.lessons import all_lessons
from tests.rig import Server, serving, survivors

RELEASE = "35aacaf"
GOAL = 0.6
COMPILING = """
import os, sys, time
os.environ["KAARTTAFEL_CACHE"] = sys.argv[1]
from kaarttafel.analysis import jobs
from kaarttafel.analysis.workers import LocalWorkers
for family in jobs.FAMILIES:
    start = time.process_time()
    LocalWorkers().ask(jobs.WARM_UP, family)
    print(f"Compiling {family}: {time.process_time() - start:.0f} s of one core", flush=True)
"""
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@contextmanager
def first_page(copy: Path) -> Iterator[tuple[Server, float]]:
    """`python run.py` with nothing installed, built or cached, and the seconds until its front page has arrived."""
    nothing = {
        "KAARTTAFEL_CACHE": str(copy / ".cache"),
        "KAARTTAFEL_SITE": "",
        "PYTHONPATH": "",
        "PIP_NO_CACHE_DIR": "1",
    }
    # The Python of a newcomer, not that of this environment.
    python = getattr(sys, "_base_executable", sys.executable)
    start = time.perf_counter()
    with serving(python=python, program=[str(copy / "run.py")], env=nothing) as server:
        if b"data-lesson" not in _DIRECT.open(server.url).read():
            raise RuntimeError("The front page has no lesson")
        yield server, time.perf_counter() - start
        family = server.family()
    survivors(family)


def released(folder: Path) -> float:
    archive = subprocess.run(
        ["git", "archive", "--format=zip", RELEASE], cwd=sources(), capture_output=True, check=True
    )
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    with first_page(folder) as (server, seconds):
        print(f"{RELEASE}: the first page after {seconds:.1f} s, {processor_time(server)}", flush=True)
    return seconds


def present(folder: Path) -> float:
    shutil.copytree(sources(), folder, ignore=shutil.ignore_patterns(".*", "_build", "__py*"))
    with first_page(folder) as (server, seconds):
        print(f"Now: the first page after {seconds:.1f} s, {processor_time(server)}", flush=True)
        start, taps = time.perf_counter(), []
        request = json.dumps({"screen": "lesson", "setup": {"id": next(iter(all_lessons()))}}).encode()
        with ThreadPoolExecutor() as threads:
            chapter = threads.submit(lambda: _DIRECT.open(f"{server.url}nl/analysis/exchange.html").read())
            while wait([chapter], timeout=0.2).not_done:
                tapped = time.perf_counter()
                _DIRECT.open(Request(f"{server.url}api/table", request, {"Content-Type": "application/json"})).read()
                taps.append(1000 * (time.perf_counter() - tapped))
        chapter.result()
        median, slow = statistics.median(taps), statistics.quantiles(taps, n=20)[-1]
        print(f"  The chapters {time.perf_counter() - start:.0f} s later")
        print(f"  A lesson's table meanwhile: median {median:.0f} ms, 95% within {slow:.0f} ms")
    size = sum(path.stat().st_size for path in (folder / ".venv").rglob("*") if not path.is_symlink())
    print(f"  .venv holds {size / 1e6:.0f} MB", flush=True)
    return seconds


def processor_time(server: Server) -> str:
    """With that of the children that have ended: the install and the build."""
    return f"and {sum(server.process.cpu_times()[:4]):.0f} s of processor time"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiling", action="store_true", help="also time what the server compiles in the background")
    is_compiling = parser.parse_args().compiling
    with tempfile.TemporaryDirectory() as folder:
        # The present goes first, so that any cache on the way to the packages favours the release.
        share = present(Path(folder) / "present") / released(Path(folder) / "released")
        print(f"The first page takes {share:.0%} of the release's time; goal {GOAL:.0%}{': missed' * (share > GOAL)}")
        if is_compiling:
            subprocess.run([sys.executable, "-c", COMPILING, folder], check=True)


if __name__ == "__main__":
    main()
