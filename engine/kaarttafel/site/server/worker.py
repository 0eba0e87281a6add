"""One process that runs jobs, and the server's handle on it. They speak through its standard input and output."""

import importlib
import json
import os
import pickle
import pkgutil
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, cast

from kaarttafel.analysis import jobs
from kaarttafel.site import lifeline
from kaarttafel.site.server.priority import step_back
from kaarttafel.words import BadInput

MODULE = "kaarttafel.site.server.worker"
RUN_JOB = f"{MODULE}:run_job"
# Far above any job, and above a first compilation on a slow laptop.
LONGEST_JOB_SECONDS = 600
# Not a job of any module: it asks a worker which questions a module wants answered ahead.
OPENING = "opening"


class WorkerLost(Exception):
    """The process ended, or had to be ended, before it answered."""


def run_job(job: str, arguments: dict[str, Any]) -> Any:
    if job == OPENING:
        module = importlib.import_module(f"{jobs.__name__}.{arguments['module']}")
        return [(f"{arguments['module']}.{name}", asked) for name, asked in getattr(module, "OPENING", [])]
    return jobs.run(job, arguments)


class Worker:
    """`runner` names the function that the process gives each job to, as `module:function`."""

    def __init__(self, runner: str) -> None:
        command = [sys.executable, "-P", "-c", f"import {MODULE}; {MODULE}.work({runner!r})"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._questions = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)

    def run(self, job: str, question: str) -> str | Exception:
        """The job's result as JSON, or what it raised."""
        patience = threading.Timer(LONGEST_JOB_SECONDS, self._process.kill)
        patience.start()
        try:
            pickle.dump((job, question), self._questions)
            self._questions.flush()
            return cast(str | Exception, pickle.load(self._answers))
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.stop()
            raise WorkerLost(job) from None
        finally:
            patience.cancel()

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        # On Windows that was the launcher of a virtual environment; its Python ends when its input does.
        for pipe in (self._questions, self._answers):
            with suppress(OSError):
                pipe.close()


def work(runner: str) -> None:
    # Ctrl+C reaches every process of the terminal; the server ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    step_back()
    questions, answers = lifeline.take_input(), os.fdopen(os.dup(1), "wb")
    # What a job prints must not be taken for an answer.
    os.dup2(2, 1)
    asked: queue.SimpleQueue[tuple[str, str]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(questions, asked.put), daemon=True).start()
    while True:
        pickle.dump(_answer(runner, *asked.get()), answers)
        answers.flush()


def _listen(questions: IO[bytes], put: Callable[[tuple[str, str]], None]) -> None:
    """Runs beside the jobs, so that a worker whose server was killed ends at once, even in the middle of one."""
    try:
        while True:
            put(pickle.load(questions))
    finally:
        os._exit(0)


def _answer(runner: str, job: str, question: str) -> str | Exception:
    try:
        return json.dumps(pkgutil.resolve_name(runner)(job, json.loads(question)))
    except BadInput as refusal:
        return refusal
    except Exception:
        return RuntimeError(f"The job {job} failed.\n{traceback.format_exc()}")
