"""What runs inside Pyodide. `worker.js` calls these with text, and gets JSON."""

import importlib
import json
import sys
from collections.abc import Generator
from time import monotonic
from typing import Any

from kaarttafel.site.export.web_workers import Helpers, WebWorkers, answer_as_helper
from kaarttafel.table.host import Host
from kaarttafel.table.presenter import present

# The archive that holds each module that is not there from the start.
PARTS = {"kaarttafel.analysis": "analysis", "kaarttafel.reports": "analysis", "numpy": "numpy", "openpyxl": "openpyxl"}
# How long a report may run before the worker looks at its messages again.
TURN_SECONDS = 0.05


class MissingPart(BaseException):
    """`worker.js` then loads that part, and asks again. It is no `Exception`, so that nothing on the way catches it."""


class _PartFinder:
    """The last place where Python looks for a module."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name in PARTS:
            raise MissingPart(PARTS[name])


class Engine:
    def __init__(self, helpers: Helpers) -> None:
        self.workers = WebWorkers(helpers)
        self._runs: dict[int, Generator[Any, None, None]] = {}

    def _host(self, public_url: str) -> Host:
        return Host(workers=self.workers, public_url=public_url, qr=_qr_rows)

    def table(self, request: str, public_url: str) -> str:
        return json.dumps(present(json.loads(request), self._host(public_url)))

    def share(self, path: str, public_url: str) -> str:
        return json.dumps({"address": public_url + path, "qr": _qr_rows(public_url + path)} if public_url else {})

    def start_report(self, number: int, request: str, public_url: str) -> None:
        from kaarttafel.reports import presenter

        self._runs[number] = presenter.present(json.loads(request), self._host(public_url))

    def next_lines(self, number: int) -> str:
        """The next lines of a report's answer, as a list; nothing once it has ended."""
        lines, began = [], monotonic()
        for line in self._runs[number]:
            lines.append(line)
            if monotonic() - began > TURN_SECONDS:
                break
        return json.dumps(lines, allow_nan=False) if lines else ""

    def end_report(self, number: int) -> None:
        if run := self._runs.pop(number, None):
            run.close()

    def load(self, module: str) -> None:
        importlib.import_module(module)

    def hear(self, number: int, answer: str) -> None:
        self.workers.hear(number, answer)

    job = staticmethod(answer_as_helper)


def start(helpers: Helpers) -> Engine:
    sys.meta_path.append(_PartFinder)
    return Engine(helpers)


def _qr_rows(address: str) -> list[str]:
    """Few pages need it, and its library imports much of the standard library."""
    from kaarttafel.widgets import qr

    return qr.qr_rows(address)
