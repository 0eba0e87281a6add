"""Work that a dashboard or a table hands to the shared workers.

The job `president.simulate` is the function `simulate`, listed in `__all__`, of the module `president` in this
package. Arguments and result are JSON. A job is a pure function, so equal questions can share one answer, and it
should take under a second, so that visitors take turns: ask for long work in pieces. Each module has a `warm_up` job
that loads its compiled code.
"""

import importlib
import pkgutil
from typing import Any


def modules() -> list[str]:
    return [found.name for found in pkgutil.iter_modules(__path__)]


def run(job: str, arguments: dict[str, Any]) -> Any:
    module_name, _, name = job.partition(".")
    if module_name in modules():
        module = importlib.import_module(f"{__name__}.{module_name}")
        if name in module.__all__:
            return getattr(module, name)(**arguments)
    raise LookupError(f"There is no job {job!r}")
