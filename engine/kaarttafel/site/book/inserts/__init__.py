"""Text that code writes into a page, such as a table of all the rules.

The module `rule_table.py` here gives the directive `{rule-table} ARGUMENT`. Its function `markdown(argument, lang)`
returns MyST, which stands in the directive's place in the book and in the chapter's notebook.
"""

import importlib
import pkgutil


def names() -> list[str]:
    return [found.name.replace("_", "-") for found in pkgutil.iter_modules(__path__)]


def markdown(name: str, argument: str, lang: str) -> str:
    return str(importlib.import_module(f"{__name__}.{name.replace('-', '_')}").markdown(argument, lang))
