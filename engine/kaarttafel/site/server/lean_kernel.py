"""An IPython kernel for dashboards, of which a class needs thirty: no debugger, no completion, no history."""

import sys

from kaarttafel.site.children import step_back
from kaarttafel.site.logs import keep_private

if __name__ == "__main__":
    step_back()
    keep_private()
    # IPython and its kernel do without these when the import fails.
    sys.modules.update(debugpy=None, jedi=None)  # type: ignore[call-overload]
    from ipykernel.kernelapp import launch_new_instance

    launch_new_instance([*sys.argv[1:], "--HistoryManager.enabled=False", "--log-level=ERROR"])
