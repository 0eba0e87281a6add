"""The renderer, as one script and one style sheet.

Its source is the small ES modules in `static/`. They are joined here because a widget can load only a single module.
The modules then share one scope, so each name at the top of a module is unique among them.
"""

import json
import re
import tomllib
from functools import cache
from pathlib import Path

from kaarttafel.words.sentences import CATALOG, LANGUAGES

__all__ = ["script", "style"]

STATIC = Path(__file__).parent / "static"
SHEETS = ("surface.css", "blocks.css", "controls.css", "cards.css", "felt.css", "seats.css")
_IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


@cache
def script() -> str:
    """A self-contained ES module that exports `mount`."""
    return joined(STATIC / "table.js")


@cache
def style() -> str:
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in SHEETS)


def joined(entry: Path) -> str:
    """One module with the exports of `entry`, preceded by all that it imports."""
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in sources:
            source = path.read_text(encoding="utf-8")
            for address in _IMPORT.findall(source):
                add((path.parent / address).resolve())
            sources[path] = _IMPORT.sub("", source if path == entry else _EXPORT.sub("", source))

    add(entry)
    return "\n".join(sources.values()).replace("const CATALOG = {};", f"const CATALOG = {json.dumps(_words())};")


def _words() -> dict[str, dict[str, str]]:
    entries = tomllib.loads((CATALOG / "renderer.toml").read_text(encoding="utf-8"))
    return {lang: {key: entry[lang] for key, entry in entries.items()} for lang in LANGUAGES}
