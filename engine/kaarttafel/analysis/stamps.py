"""Telling whether code has changed, for stored figures and for compiled code."""

import ast
import hashlib
from collections.abc import Iterable
from pathlib import Path


def code_stamp(paths: Iterable[Path]) -> str:
    """A hash of what these files do: comments, docstrings, layout and the version of Python leave it unchanged."""
    trees = [_essence(ast.parse(path.read_bytes())) for path in paths]
    return hashlib.sha256(ascii(trees).encode()).hexdigest()[:16]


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
