"""Fetching what a `package-lock.json` pins, once, into the user's cache."""

import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from kaarttafel.analysis.cache import cache_folder
from kaarttafel.site import receipts
from kaarttafel.words import BadInput, say

MANIFESTS = ("package.json", "package-lock.json")


def fetched(manifests: Path, package: str, lang: str = "en") -> Path:
    """The folder of a package that the lock file in the folder `manifests` pins."""
    folder = cache_folder() / "npm" / receipts.digest((name, manifests / name) for name in MANIFESTS)[:16]
    with FileLock(folder.with_suffix(".lock")):
        if not receipts.verified(folder):
            npm = shutil.which("npm")
            if npm is None:
                raise BadInput("hosting.no_npm", package=package)
            print(say("hosting.fetching", lang, package=package), file=sys.stderr)
            receipts.begin(folder, "packages")
            receipts.empty(folder)
            for name in MANIFESTS:
                shutil.copyfile(manifests / name, folder / name)
            command = [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier"]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
            if done.returncode:
                raise BadInput("hosting.npm_failed", package=package, cause=done.stderr.strip().partition("\n")[0])
            receipts.write(folder, "packages")
    return folder / "node_modules" / package
