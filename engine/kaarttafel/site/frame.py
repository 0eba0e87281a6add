"""The frame around a page, for the book and for the pages that the server makes: templates and their words."""

import json
import tomllib
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from kaarttafel.words import LANGUAGES, say
from kaarttafel.words.sentences import CATALOG

THEME = Path(__file__).parent / "theme"
VOILA_TEMPLATE = Path(__file__).parent / "voila"

_templates = jinja2.Environment(loader=jinja2.FileSystemLoader(THEME), autoescape=True, trim_blocks=True)


def context(lang: str) -> dict[str, Any]:
    """What every template knows."""
    (other,) = set(LANGUAGES) - {lang}
    return {"lang": lang, "other": other, "say": say, "word": partial(_word, lang)}


def _word(lang: str, key: str) -> str:
    return say(f"site.{key}", lang)


def render(template: str, lang: str, **values: object) -> str:
    return _templates.get_template(template).render(context(lang), **values)


def script_json(value: object) -> Markup:
    """JSON that cannot end the `<script>` element in which it stands."""
    return Markup(json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"))


@cache
def script_words(table: str, lang: str) -> dict[str, str]:
    """One table of the site's catalog, with the blanks still open."""
    entries = tomllib.loads((CATALOG / "site.toml").read_text(encoding="utf-8"))[table]
    return {key: entry[lang] for key, entry in entries.items()}


def plotly_script() -> Path:
    return Path(str(files("plotly"))) / "package_data" / "plotly.min.js"
