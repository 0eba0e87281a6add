"""Keeping what visitors send out of the log. A request's address and an error's message can hold names and secrets."""

import logging
import os
import traceback
from typing import Any

# Set to anything, this leaves the log whole.
DEBUG = "KAARTTAFEL_DEBUG"


def keep_private() -> None:
    """For this process. A factory reaches every record, also where a library has a handler of its own."""
    if not os.environ.get(DEBUG):
        logging.setLogRecordFactory(_private_record)


def _private_record(*parts: Any, **named: Any) -> logging.LogRecord:
    """Our own messages stay. Of a library's message, and of any error, only the place in the code is told."""
    record = logging.LogRecord(*parts, **named)
    if not (record.name or "").startswith("kaarttafel"):
        record.msg = f"{record.name}: {record.levelname.lower()} at {record.filename}, line {record.lineno}"
        record.args = ()
    if record.exc_info and record.exc_info[1]:
        record.exc_text = _without_messages(record.exc_info[1])
    record.exc_info = None
    return record


def _without_messages(error: BaseException) -> str:
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    return "\n".join("".join(traceback.format_tb(one.__traceback__)) + _kind(one) for one in reversed(chain))


def _kind(error: BaseException) -> str:
    number = error.errno if isinstance(error, OSError) else None
    return type(error).__name__ + (f": {os.strerror(number)}" if isinstance(number, int) else "")
