"""What lets a phone put the site on its home screen: a web app manifest for each edition, and icons from the logo."""

import json

from kaarttafel.site import frame
from kaarttafel.site.export import tools
from kaarttafel.words import LANGUAGES, say

# A web server need not know `.webmanifest`.
MANIFEST = "app.json"
FELT, PAPER = "#17593f", "#fbf9f4"
# Each icon's size, and how much of it the logo fills. A phone cuts its own shape out of those with a margin.
ICONS = {"192": (192, 1.0), "512": (512, 1.0), "maskable": (512, 0.8), "apple": (180, 0.95)}


def files() -> dict[str, bytes]:
    icons = tools.converted("png", {f"icons/{name}.png": _icon(*shape) for name, shape in ICONS.items()})
    return icons | {f"{lang}/{MANIFEST}": _manifest(lang) for lang in LANGUAGES}


def names(lang: str) -> list[str]:
    return [f"{lang}/{MANIFEST}", *(f"icons/{name}.png" for name in ICONS)]


def tags(page: str) -> str:
    """For the head of a page such as `nl/play/match.html`."""
    root, lang = "../" * page.count("/"), page.partition("/")[0]
    # Without credentials, a web space with a login would refuse the manifest.
    return (
        f'<link rel="manifest" href="{root}{lang}/{MANIFEST}" crossorigin="use-credentials">\n'
        f'<link rel="apple-touch-icon" href="{root}icons/apple.png">\n'
    )


def _icon(size: int, filled: float) -> bytes:
    logo = (frame.THEME / "static/logo.svg").read_text(encoding="utf-8")
    margin, width = size * (1 - filled) / 2, size * filled
    placed = logo.replace("<svg ", f'<svg x="{margin:g}" y="{margin:g}" width="{width:g}" height="{width:g}" ', 1)
    ground = f'<rect width="{size}" height="{size}" fill="{FELT}"/>' if margin else ""
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}">{ground}{placed}</svg>'.encode()


def _manifest(lang: str) -> bytes:
    """It has no `id`, which would count from the root of the host: its `start_url` tells two copies apart."""
    icons = [
        {
            "src": f"../icons/{name}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "maskable" if name == "maskable" else "any",
        }
        for name, (size, _) in ICONS.items()
        if name != "apple"
    ]
    described = {"name": "Kaarttafel", "description": say("export.description", lang), "lang": lang, "icons": icons}
    shown = {"start_url": "index.html", "scope": "../", "display": "standalone"}
    return json.dumps(described | shown | {"background_color": PAPER, "theme_color": PAPER}, indent=1).encode()
