"""Telling whether code has changed, for stored figures and for compiled code."""

import ast
import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path


def code_stamp(paths: Iterable[Path]) -> str:
    """A hash of what these files do: comments, docstrings, layout and the version of Python leave it unchanged."""
    trees = ", ".join(_tree(path.read_bytes()) for path in paths)
    return hashlib.sha256(f"[{trees}]".encode()).hexdigest()[:16]


@cache
def _tree(source: bytes) -> str:
    """The simulator, the advice and the stored figures stamp much the same files as they start."""
    return ascii(_essence(ast.parse(source)))


def _essence(node: object) -> object:
    if isinstance(node, list):
        return [
            _essence(item) for item in node if not (isinstance(item, ast.Expr) and isinstance(item.value, ast.Constant))
        ]
    if isinstance(node, ast.AST):
        # Newer Pythons add fields, which older code leaves empty.
        parts = {name: _essence(value) for name, value in ast.iter_fields(node)}
        return type(node).__name__, {name: part for name, part in parts.items() if part is not None and part != []}
    return node
