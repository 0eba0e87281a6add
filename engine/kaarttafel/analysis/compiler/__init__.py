"""Compiling plain functions: to machine code with Numba, and to WebAssembly for the static export.

`entry_point` marks a function that Python calls and that runs compiled, with all that it calls. Its parameters are
annotated as `arguments` describes. No other folder imports Numba.
"""

import sys

if sys.platform == "emscripten":
    from kaarttafel.analysis.compiler.browser import entry_point, record
else:
    from kaarttafel.analysis.compiler.native import entry_point, record

__all__ = ["entry_point", "record"]
