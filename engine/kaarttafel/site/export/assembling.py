"""From the built book to the files of the export.

Every page names the site's version, and the revision of each script and style that it loads. Every script knows the
revisions of what it loads in turn. So no cache can put together parts of two versions.
"""

import gzip
import hashlib
import json
import posixpath
import re
import tomllib
import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from kaarttafel.analysis.workers import RemoteWorkers, answer_json
from kaarttafel.core.folders import sources
from kaarttafel.site import frame, manifest, reports
from kaarttafel.site.edition import WORK
from kaarttafel.site.export import archives, home_screen, python_parts, tools
from kaarttafel.table import assets
from kaarttafel.table.host import Host
from kaarttafel.words import LANGUAGES
from kaarttafel.words.sentences import CATALOG

HERE = Path(__file__).parent
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
WORKBOX = ("core", "routing", "strategies")
PLOTLY = "plotly.min.js"
# A file gets a gzipped twin if that saves this many bytes. Many a school's web server compresses nothing.
WORTH_PACKING = 50_000
# No page needs these, and some web servers refuse them, which would keep the book from ever being kept whole.
NOT_KEPT = (".buildinfo", ".inv", ".ipynb")
_TEXT = (".css", ".html", ".ipynb", ".js", ".json", ".svg", ".txt")
_LOADED = re.compile(r'(<script\b[^>]*? src="|<link rel="(?:stylesheet|modulepreload)" href=")([^":?]+)"')
_MODULE = re.compile(r'<link rel="modulepreload" href="([^"]+)"')
_PRELOAD = re.compile(r'<link rel="preload" as="script"[^>]*>')
_VIEWPORT = re.compile(r'<meta name="viewport"[^>]*>')

Files = dict[str, bytes]


def engine_folder(packages: Path) -> Files:
    """What goes in `engine/`. Whatever is added here, `engineFile` of `worker.js` can load, also offline."""
    pyodide = packages / "pyodide"
    # Many web servers do not know that .mjs is JavaScript.
    return {name.replace(".mjs", ".js"): (pyodide / name).read_bytes() for name in PYODIDE} | {
        "python_stdlib.zip": archives.standard_library(pyodide / "python_stdlib.zip"),
        "kaarttafel.zip": archives.python_archive(python_parts.table_files()),
        **{f"{name}.zip": archives.python_archive(files) for name, files in python_parts.parts().items()},
    }


def assembled(site: Path) -> Files:
    """The export of a built book."""
    return stamped(gathered(site))


def gathered(site: Path) -> Files:
    """The book, the engine, and what only the export has."""
    packages = tools.packages()
    book = {name: path.read_bytes() for name, path in manifest.files_in(site).items() if not name.startswith(WORK)}
    book = {name: _with_plain_lines(name, content) for name, content in book.items()}
    book |= _with_final_results(book)
    book[PLOTLY] = (packages / "plotly.js-cartesian-dist-min/plotly-cartesian.min.js").read_bytes()
    engine = {f"engine/{name}": content for name, content in engine_folder(packages).items()}
    return book | engine | _own_pages(book) | home_screen.files()


def _with_plain_lines(name: str, content: bytes) -> bytes:
    """An FTP program may take the carriage returns out of text, and the file would then count as damaged."""
    return content.replace(b"\r\n", b"\n") if name.endswith(_TEXT) else content


def _with_final_results(book: Files) -> Files:
    """The pages with reports, each with its final result. The export loads Plotly in a way of its own."""
    # Both editions ask the same questions.
    answer = cache(lambda job, question: answer_json(job, json.loads(question)))
    host = Host(RemoteWorkers(lambda job, question: answer(job, json.dumps(question))))
    pages = {name: page.decode() for name, page in book.items() if name.endswith(".html") and b"data-report" in page}
    return {name: reports.finished(_PRELOAD.sub("", page), host).encode() for name, page in pages.items()}


def _own_pages(book: Files) -> Files:
    style = (frame.THEME / "static/frame.css").read_text(encoding="utf-8")
    pages = {f"{lang}/offline.html": frame.render("offline.html", lang, style=style) for lang in LANGUAGES}
    for name in sorted(notebook.stem for notebook in (sources() / "notebooks").glob("*.ipynb")):
        page = f"dashboards/{name}" if f"en/dashboards/{name}.html" in book else "dashboards"
        pages[f"dashboards/{name}/index.html"] = frame.render("languages.html", "en", page=page, root="../../")
    return {name: page.encode() for name, page in pages.items()}


def stamped(plain: Mapping[str, bytes]) -> Files:
    """These files as one version, with the scripts that load and keep them. What announces the version comes last."""
    files, packages = dict(plain), tools.packages()
    version = _version(files)
    on_demand = [name for name in files if name.startswith("engine/") or name == PLOTLY]
    twins = {f"{name}.gz": packed for name in on_demand if (packed := _packed(files[name]))}

    def entry(name: str) -> dict[str, object]:
        revision = version if name.endswith(".html") else _revision(files[name])
        packed = {"packed": len(twins[f"{name}.gz"])} if f"{name}.gz" in twins else {}
        return {"revision": revision, "size": len(files[name]), **packed}

    def script(name: str, entries: Mapping[str, object]) -> str:
        exported = json.dumps({"version": version, "files": entries}, separators=(",", ":"))
        return _filled(assets.joined(HERE / name), "/** @type {Exported} */ ({})", exported)

    files["engine/worker.js"] = script("worker.js", {name: entry(name) for name in on_demand}).encode()
    host = script("host.js", {name: entry(name) for name in (*on_demand, "engine/worker.js")})
    files |= {f"{lang}/_static/host.js": f'"use strict";\n{{\n{host}}}\n'.encode() for lang in LANGUAGES}

    shared = {lang: {f"{lang}/index.html", f"{lang}/search.html", *home_screen.names(lang)} for lang in LANGUAGES}
    for name in [name for name in files if name.endswith(".html")]:
        page, loaded = _stamped_page(name, files, version)
        files[name] = page.encode()
        shared.get(name.partition("/")[0], set()).update(loaded)

    entries = {name: entry(name) for name in files if not name.endswith(NOT_KEPT)}
    for lang, names in shared.items():
        for name in entries.keys() & {*names, "index.html", *(f"{one}/offline.html" for one in LANGUAGES)}:
            entries[name]["with"] = f"{entries[name].get('with', '')} {lang}".strip()
    workbox = [(packages / f"workbox-{part}/build/workbox-{part}.prod.js").read_text("utf-8") for part in WORKBOX]
    libraries = re.sub(r"//# sourceMappingURL=.*", "", "\n".join(workbox))
    last = {
        "engine/NOTICE.txt": (HERE / "NOTICE.txt").read_text(encoding="utf-8"),
        # Without this file GitHub Pages leaves out every folder that starts with an underscore.
        ".nojekyll": "",
        "version.txt": version,
        "service-worker.js": f"{libraries}\n{{\n{script('service-worker.js', entries)}}}\n",
    }
    return files | twins | {name: text.encode() for name, text in last.items()}


def _version(files: Files) -> str:
    """A hash of all that goes into the export."""
    own = [*manifest.files_in(HERE).items(), ("words", CATALOG / "export.toml")]
    total = hashlib.sha256(manifest.digest(own).encode())
    for name, content in sorted(files.items()):
        total.update(name.encode() + hashlib.sha256(content).digest())
    return total.hexdigest()[:12]


def _revision(content: bytes) -> str:
    return f"{zlib.crc32(content):08x}"


def _packed(content: bytes) -> bytes | None:
    packed = gzip.compress(content, compresslevel=6, mtime=0)
    return packed if len(content) - len(packed) >= max(WORTH_PACKING, len(content) // 5) else None


def _filled(script: str, blank: str, value: str) -> str:
    if script.count(blank) != 1:
        raise ValueError(f"A script of the export must have {blank} once")
    return script.replace(blank, value)


def _stamped_page(name: str, files: Files, version: str) -> tuple[str, set[str]]:
    """The page, and the names of the files that it loads."""
    loaded = set()

    def with_revision(found: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
        if target not in files:
            return found[0]
        loaded.add(target)
        return f'{found[1]}{found[2]}?v={_revision(files[target])}"'

    page = files[name].decode().replace("<html", f'<html data-version="{version}"', 1)
    head, end, body = page.partition("</head>")
    head = _LOADED.sub(with_revision, head)
    if "_static/host.js" in head:
        # Modules import each other by their plain names.
        modules = {f"./{address.partition('?')[0]}": f"./{address}" for address in _MODULE.findall(head)}
        imports = f'<script type="importmap">{frame.script_json({"imports": modules})}</script>' if modules else ""
        added = f"\n{imports}{home_screen.tags(name)}{_guard(name.partition('/')[0])}"
        head = _VIEWPORT.sub(lambda found: found[0] + added, head, count=1)
    return head + end + body, loaded


def _guard(lang: str) -> str:
    sentences = tomllib.loads((CATALOG / "export.toml").read_text(encoding="utf-8"))["page"]
    words = frame.script_json({key: entry[lang] for key, entry in sentences.items()})
    script = _filled((HERE / "guard.js").read_text("utf-8"), "/** @type {Record<string, string>} */ ({})", str(words))
    style = (HERE / "export.css").read_text(encoding="utf-8")
    # Each page carries these, so comments and indents are left out.
    return re.sub(r"(?m)^ *(//.*\n|/\*.*\*/\n)?", "", f"<style>\n{style}</style>\n<script>\n{script}</script>")
