"""Where kernels hand their jobs to the pool: a local socket or named pipe, behind a key. It has no port."""

import secrets
import threading
from concurrent.futures import wait
from contextlib import suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Listener, answer_challenge, deliver_challenge
from typing import Any

from kaarttafel.core.jobs import Busy
from kaarttafel.site.server.pool import Pool, WorkerLost
from kaarttafel.site.server.turns import Visitor
from kaarttafel.widgets import environment

BACKLOG = 128
LOOK_SECONDS = 0.5


class JobSocket:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._key = secrets.token_bytes(32)
        self._listener = Listener(backlog=BACKLOG)
        self.environment = {environment.WORKERS: str(self._listener.address), environment.WORKERS_KEY: self._key.hex()}
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self) -> None:
        self._listener.close()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                threading.Thread(target=self._answer, args=(self._listener.accept(),), daemon=True).start()

    def _answer(self, kernel: Any) -> None:
        # The key is checked here and not by the listener, where one kernel that hangs would hold up all others.
        with suppress(OSError, EOFError, AuthenticationError, WorkerLost), kernel:
            deliver_challenge(kernel, self._key)
            answer_challenge(kernel, self._key)
            address, process, *question = kernel.recv()
            try:
                answer = self._pool.submit(Visitor(address, process), *question)
            except Busy as refusal:
                kernel.send(refusal)
                return
            try:
                while not wait([answer], LOOK_SECONDS).done:
                    # A kernel says nothing more, so this is its end.
                    if kernel.poll():
                        return
                kernel.send(answer.exception() or answer.result())
            finally:
                answer.cancel()
