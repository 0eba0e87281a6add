import sys
import tempfile
import threading
from pathlib import Path
from typing import Annotated

import typer

from kaarttafel.cli.commands.build import Edition, Output, Pages, book_to_serve
from kaarttafel.cli.flags import AsJson, Lang, print_json
from kaarttafel.cli.usage import whole_number
from kaarttafel.words import BadInput, Series, quoted, say


def serve(
    context: typer.Context,
    port: Annotated[int, whole_number("0 takes any free port.", 0, 65535)] = 8866,
    host: Annotated[str, typer.Option(help="0.0.0.0 shares the site with your network.")] = "127.0.0.1",
    public_url: Annotated[str, typer.Option(metavar="URL", help="The address that others use, if you know it.")] = "",
    proxy: Annotated[str, typer.Option(metavar="ADDRESS", help="A reverse proxy that runs on another machine.")] = "",
    kernels: Annotated[int, whole_number("How many dashboards may be open at once.", 1, 200)] = 36,
    data: Annotated[
        Path | None, typer.Option(metavar="FOLDER", envvar="KAARTTAFEL_DATA", help="Where rooms are kept.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    no_build: Annotated[bool, typer.Option("--no-build", help="Serve the book as it is, even if stale.")] = False,
    output: Output = None,
    page: Pages = None,
    edition: Edition = None,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Run the book and the dashboards on one port. Builds the book too, if it is not up to date."""
    import webbrowser

    import platformdirs

    from kaarttafel.site.server import addresses

    # A taken port or a wrong address is reported now, not after minutes of building.
    front = addresses.Front.read(public_url, proxy)
    for trial in addresses.listen(host, port):
        trial.close()
    data = _usable(data) if data else platformdirs.user_data_path("kaarttafel", appauthor=False)
    book = context.with_resource(book_to_serve(output, page, edition, lang, no_build))

    from kaarttafel.site.server import application

    sockets = addresses.listen(host, port)
    port = sockets[0].getsockname()[1]
    local, public = addresses.local_url(host, port), addresses.public_urls(host, port, public_url)

    def ready() -> None:
        if as_json:
            print_json({"url": local, "public_url": public[0] if public else None})
        else:
            _announce(local, public, host in addresses.EVERYWHERE, lang)
        sys.stdout.flush()
        if not no_browser:
            # Opening a browser can block for as long as that browser runs.
            threading.Thread(target=webbrowser.open, args=(local,), daemon=True).start()

    application.run(sockets, book, data, public[0] if public else "", kernels, ready, front)


def _usable(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise BadInput("hosting.bad_data", folder=quoted(folder), cause=error.strerror) from None
    return folder


def _announce(local: str, public: list[str], meant_for_others: bool, lang: str) -> None:
    import segno

    print(say("hosting.ready", lang, address=local))
    if public:
        print(say("hosting.shared", lang, address=public[0]))
        # Coloured spaces scan on a light and on a dark terminal; a log file needs block characters.
        segno.make_qr(public[0]).terminal(border=2, compact=not sys.stdout.isatty())
        print(say("hosting.unreachable", lang))
        if others := public[1:]:
            print(say("hosting.other_addresses", lang, addresses=Series(others, "or")))
    elif meant_for_others:
        print(say("hosting.no_network", lang))
    print(say("hosting.stop", lang))
