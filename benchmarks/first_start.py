"""What a newcomer waits for, in a copy of the project with nothing cached: `python -m benchmarks.first_start`."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from kaarttafel.core.folders import sources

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


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(sources(), Path(folder) / "copy", ignore=shutil.ignore_patterns(".*", "_build", "__py*"))
        for what, command in (("Installing", "--help"), ("Building the book", "build")):
            start = time.perf_counter()
            subprocess.run([sys.executable, copy / "run.py", command], check=True, capture_output=True)
            seconds = time.perf_counter() - start
            size = sum(path.stat().st_size for path in (copy / ".venv").rglob("*") if not path.is_symlink())
            print(f"{what}: {seconds:.0f} s, after which .venv holds {size / 1e6:.0f} MB", flush=True)
        subprocess.run([sys.executable, "-c", COMPILING, folder], check=True)


if __name__ == "__main__":
    main()
