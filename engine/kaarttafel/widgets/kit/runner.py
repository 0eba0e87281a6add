"""Work in pieces on a background thread, where only the newest question counts."""

import logging
import threading
from collections.abc import Callable, Iterable

from kaarttafel.widgets.kit.results import Result
from kaarttafel.words import BadInput

Work = Callable[[], Result | Iterable[Result]]
Report = Callable[[Result | BadInput | None], None]


class Runner:
    """`report` hears each result, and then None for the end or a `BadInput`; it is called with `lock` held.

    There is at most one thread, so a slider that is dragged does not start a crowd of runs.
    """

    def __init__(self, report: Report) -> None:
        self.lock = threading.RLock()
        self._report = report
        self._wanted: Work | None = None
        self._thread: threading.Thread | None = None

    @property
    def running(self) -> bool:
        return self._wanted is not None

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
        if thread := self._thread:
            thread.join(timeout)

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
            answer = work()
            for result in [answer] if isinstance(answer, Result) else answer:
                with self.lock:
                    if self._wanted is not work:
                        break
                    self._report(result)
        except BadInput as refusal:
            return refusal
        except Exception:
            # Left alone, a fault would end the thread unseen and leave the page waiting for ever.
            logging.getLogger(__name__).exception("A dashboard could not work out its results")
            return BadInput("kit.failed")
        return None
