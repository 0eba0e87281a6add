"""The renderer's ES modules and style sheets, from `static/`.

The site serves the modules separately. A widget, or a book opened from disk, can load only one module, so for those
they are concatenated. They then share one scope, so top-level names must be unique across all modules.
"""

import json
import re
import tomllib
from functools import cache
from pathlib import Path

from kaarttafel.words.sentences import CATALOG, LANGUAGES

STATIC = Path(__file__).parent / "static"
SHEETS = ("surface.css", "blocks.css", "bars.css", "controls.css", "cards.css", "felt.css", "seats.css", "rooms.css")
_IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def modules() -> dict[str, str]:
    """The source of each module, by file name. `table.js` exports `mount`."""
    return {path.name: _source(path) for path in sorted(STATIC.glob("*.js"))}


@cache
def style(*more: Path) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in (*(STATIC / name for name in SHEETS), *more))


def joined(entry: Path) -> str:
    """One module with the exports of `entry`, preceded by all that it imports."""
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in sources:
            source = _source(path)
            for address in _IMPORT.findall(source):
                add((path.parent / address).resolve())
            sources[path] = _IMPORT.sub("", source if path == entry else _EXPORT.sub("", source))

    add(entry)
    return "\n".join(sources.values())


def _source(path: Path) -> str:
    return path.read_text(encoding="utf-8").replace("const CATALOG = {};", f"const CATALOG = {_words()};")


@cache
def _words() -> str:
    entries = tomllib.loads((CATALOG / "renderer.toml").read_text(encoding="utf-8"))
    return json.dumps({lang: {key: entry[lang] for key, entry in entries.items()} for lang in LANGUAGES})
