"""Jobs that wait, count or crash on request, for the pool's tests. They keep a diary in the file `diary`."""

import os
import time
from pathlib import Path

from kaarttafel.analysis.cache import cache_folder
from kaarttafel.words import BadInput


def run(job, arguments):
    if job == "warm_up":
        job, arguments = f"{arguments}.warm_up", {}
    with Path(os.environ["DIARY"]).open("a") as diary:
        print(arguments.get("value", job), file=diary)
    job = job.removeprefix("long.")
    if job in ("wait", "slow.warm_up"):
        while not Path(arguments.get("until", cache_folder() / "never")).exists():
            time.sleep(0.01)
    elif job == "crash":
        os._exit(1)
    elif job == "process":
        return os.getpid()
    elif job == "refuse":
        raise BadInput("documents.missing", key="hands")
    print("A job may print without harm.")
    return arguments.get("value")
