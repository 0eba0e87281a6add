"""What a kernel learns from its environment: its visitor's link, and where the site and its workers are.

Call these when the notebook runs, not on import: a preheated kernel imports its code before it has a visitor.
"""

import json
import os
from multiprocessing.connection import Client
from typing import Any

from kaarttafel.analysis.workers import LocalWorkers, RemoteWorkers
from kaarttafel.core.jobs import Workers
from kaarttafel.table.host import Host
from kaarttafel.widgets.qr import qr_rows

# `kaarttafel serve` sets these for its kernels.
ROOT, PUBLIC_URL = "KAARTTAFEL_ROOT", "KAARTTAFEL_PUBLIC_URL"
WORKERS, WORKERS_KEY = "KAARTTAFEL_WORKERS", "KAARTTAFEL_WORKERS_KEY"
VISITOR = "KAARTTAFEL_VISITOR"
# Few jobs at a time, so that visitors take turns.
AT_ONCE = 2


def query() -> str | None:
    """The query of the page that Voilà runs this kernel for. In Jupyter there is none."""
    return os.environ.get("QUERY_STRING")


def root() -> str:
    """The root of the site as the visitor's browser reaches it, such as `/`, or empty in plain Jupyter or Voilà."""
    return os.environ.get(ROOT, "")


def kernel_workers() -> Workers:
    """The shared workers of the server, or else threads of this kernel."""
    return RemoteWorkers(_send, at_once=AT_ONCE) if WORKERS in os.environ else LocalWorkers(at_once=AT_ONCE)


def host() -> Host:
    return Host(workers=kernel_workers(), public_url=os.environ.get(PUBLIC_URL, ""), qr=qr_rows)


def _send(job: str, question: object) -> Any:
    with Client(os.environ[WORKERS], authkey=bytes.fromhex(os.environ[WORKERS_KEY])) as server:
        server.send((os.environ.get(VISITOR, ""), os.getpid(), job, json.dumps(question, sort_keys=True)))
        answer = server.recv()
    if isinstance(answer, Exception):
        raise answer
    return json.loads(answer)
