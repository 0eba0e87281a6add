"""Runs a report on a background thread. A new run replaces the one under way."""

import logging
import threading
from collections.abc import Callable

from kaarttafel.reports.results import Answers, Result
from kaarttafel.words import BadInput

Work = Callable[[], Answers]
Listener = Callable[[Result | BadInput | None], None]

_log = logging.getLogger(__name__)


class Runner:
    """`listener` hears each result, and then None for the end or a `BadInput`; it is called with `lock` held.

    There is at most one thread, so a slider that is dragged does not start a crowd of runs.
    """

    def __init__(self, listener: Listener) -> None:
        self.lock = threading.RLock()
        self._listener = listener
        self._wanted: Work | None = None
        self._thread: threading.Thread | None = None

    def start(self, work: Work) -> None:
        with self.lock:
            self._wanted = work
            if not self._thread:
                self._thread = threading.Thread(target=self._serve, daemon=True)
                self._thread.start()

    def stop(self) -> None:
        with self.lock:
            self._wanted = None

    def wait(self, timeout: float | None = None) -> None:
        """An observer of a result runs on the thread itself, which cannot wait for its own end."""
        if (thread := self._thread) and thread is not threading.current_thread():
            thread.join(timeout)

    def _report(self, news: Result | BadInput | None) -> None:
        try:
            self._listener(news)
        except Exception:
            _log.exception("An observer of a dashboard failed")

    def _serve(self) -> None:
        while True:
            with self.lock:
                work = self._wanted
                if not work:
                    self._thread = None
                    return
            ending = self._run(work)
            with self.lock:
                if self._wanted is work:
                    self._wanted = None
                    self._report(ending)

    def _run(self, work: Work) -> BadInput | None:
        try:
            for result in work():
                with self.lock:
                    if self._wanted is not work:
                        break
                    self._report(result)
        except BadInput as refusal:
            return refusal
        except Exception:
            # An uncaught exception would end the thread silently, and leave the page waiting.
            _log.exception("A dashboard could not work out its results")
            return BadInput("dashboard.failed")
        return None
