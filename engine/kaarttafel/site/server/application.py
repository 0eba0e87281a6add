"""Putting the routes together, running them, and leaving nothing behind."""

import asyncio
import logging
import os
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from tornado.websocket import WebSocketHandler
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration

from kaarttafel.analysis import jobs
from kaarttafel.core.folders import sources
from kaarttafel.site import frame, logs
from kaarttafel.site.background_build import Book
from kaarttafel.site.reports import static_files
from kaarttafel.site.server import connections, dashboards, pages, reports, tables
from kaarttafel.site.server.addresses import Front
from kaarttafel.site.server.book import BookFiles
from kaarttafel.site.server.job_socket import JobSocket
from kaarttafel.site.server.kernels import Kernels, OwnPython
from kaarttafel.site.server.lanes import Lane
from kaarttafel.site.server.pool import Pool, PoolWorkers, Runner
from kaarttafel.site.server.rooms.sockets import room_routes
from kaarttafel.site.server.routing import Site
from kaarttafel.site.server.turns import Visitor
from kaarttafel.site.server.visitors import Quota, socket_quota
from kaarttafel.table.answers.guesses import Guess, read_guesses
from kaarttafel.table.host import Host
from kaarttafel.widgets import environment
from kaarttafel.widgets.qr import qr_rows

BASE = "/dashboards/"
MOST_WORKERS = 4
# Requests under way: in all, from one address (a school has one), and from one page.
TABLE_REQUESTS, REPORT_REQUESTS = (1000, 400, 32), (300, 120, 12)
# The bytes of large requests: in all, and from one address.
UPLOADS = (160_000_000, 80_000_000)
# A page that connects again has two for a moment.
SOCKETS_PER_KERNEL = 2
# After every read or write, the event loop waits this long for a thread that computes. The usual time is 5 ms.
SWITCH_SECONDS = 0.001
# A phone that left the network closes nothing; its silence ends its kernel.
PING_SECONDS = 45
WIDGET_EXTENSIONS = ["anywidget", "@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8"]
# Only what widgets say reaches a kernel: no `execute_request`, so no code of a visitor.
WIDGET_MESSAGES = ["comm_open", "comm_close", "comm_msg", "comm_info_request", "kernel_info_request"]
# Of Voilà's routes a dashboard needs these. The others list, render and hand out files.
KERNEL_ROUTES = f"{BASE}api/kernels/"


def run(
    sockets: list[socket.socket],
    book: Book,
    data: Path,
    public_url: str,
    kernels: int,
    ready: Callable[[], None],
    front: Front,
) -> None:
    """Serve until Ctrl+C or a request to end. `data` is the rooms' folder, and `kernels` caps the open dashboards."""
    _allow_open_files()
    logs.keep_private()
    sys.setswitchinterval(SWITCH_SECONDS)
    # ZeroMQ needs a selector loop, which is not the usual one on Windows.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_serve(sockets, book, data, public_url, connections.most_kernels(kernels), ready, front))


async def _serve(
    sockets: list[socket.socket],
    book: Book,
    data: Path,
    public_url: str,
    limit: int,
    ready: Callable[[], None],
    front: Front,
) -> None:
    stopping = _stop_signal()
    async with AsyncExitStack() as stack:
        scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="kaarttafel-", ignore_cleanup_errors=True))
        # They end after the pool, which first releases the threads that wait for it.
        table_lane, report_lane = [
            await stack.enter_async_context(Lane(*most)) for most in (TABLE_REQUESTS, REPORT_REQUESTS)
        ]
        pool = Pool(min(os.cpu_count() or 1, MOST_WORKERS), jobs.FAMILIES, long_families=jobs.LONG_FAMILIES)
        stack.callback(pool.stop)
        job_socket = JobSocket(pool)
        stack.callback(job_socket.close)

        voila = _voila(scratch, front.root)
        settings = voila.init_settings()
        voila.kernel_manager.allowed_message_types = WIDGET_MESSAGES
        variables = {environment.ROOT: front.root, environment.PUBLIC_URL: public_url, "IPYTHONDIR": scratch}
        variables |= job_socket.environment
        settings.update(sockets=socket_quota(), channels=Quota(limit * SOCKETS_PER_KERNEL, SOCKETS_PER_KERNEL))
        kernels = Kernels(voila.kernel_manager, limit, {**variables, "OPENBLAS_NUM_THREADS": "1"}, settings["sockets"])
        stack.push_async_callback(kernels.stop)

        host = Host(workers=PoolWorkers(pool), public_url=public_url, qr=qr_rows)
        uploads = Quota(*UPLOADS)

        def answering(lane: Lane, aside: Runner) -> dict[str, object]:
            """Tables and reports each get their own threads and process, so that no lesson waits for a report."""
            process = Pool(1, runner=aside, environment=variables, remembers=False)
            stack.callback(process.stop)
            return {"services": tables.Services(host, pool, lane, process, uploads)}

        def guesses(lang: str) -> tuple[Guess, ...]:
            return read_guesses(book.folder_for("") / lang)

        def host_for(visitor: Visitor) -> Host:
            return replace(host, workers=PoolWorkers(pool, visitor), guesses=guesses)

        for_tables = answering(table_lane, tables.answer_aside)
        rendering = {"kernels": kernels, "config": voila.config, "voila_configuration": voila.voila_configuration}
        routes: list[Any] = [
            (r"/(?:index\.html|dashboards/?)?", pages.Entrance),
            ("/api/table", tables.TableRoute, for_tables),
            ("/api/report", reports.ReportRoute, answering(report_lane, reports.answer_aside)),
            *await stack.enter_async_context(room_routes(data, host_for, table_lane)),
            ("/api/share", tables.ShareRoute, for_tables),
            (rf"{BASE}(\w+)(?:\.ipynb|/)?", dashboards.Dashboard, {"lane": report_lane, **rendering}),
            (rf"{BASE}presence/([\w-]+)", dashboards.Presence, {"kernels": kernels}),
            (rf"{BASE}voila/api/shutdown/([\w-]+)", dashboards.Leaving, {"kernels": kernels}),
            *_kernel_routes(voila),
            (r"/((?:en|nl)(?:/.*)?)", BookFiles, {"book": book}),
            *_file_routes(Path(scratch) / "static", voila),
        ]
        settings.update(default_handler_class=pages.Missing, websocket_ping_interval=PING_SECONDS)
        # The page's presence is what gets pinged; Jupyter's own pings on the kernel's socket would add nothing.
        settings.update(ws_ping_interval=0, ws_ping_timeout=0)
        settings.update(public_url=front.url or public_url, root=front.root, proxies=front.proxies)
        settings.update(log_function=lambda handler: None)
        server = connections.Server(Site(routes, **settings))
        server.add_sockets(sockets)
        stack.callback(server.stop)
        table_lane.submit(tables.warm_up)
        report_lane.submit(dashboards.warm_up, front.root)
        ready()
        await stopping.wait()


def _voila(scratch: str, root: str) -> Any:
    """Voilà without the configuration files of this computer, which could open routes or change kernels."""
    config = Config()
    config.KernelManager.autorestart = False
    # No page comes back to its kernel, and a buffer that starts while the kernel is ending keeps its sockets for ever.
    config.MappingKernelManager.buffer_offline_messages = False
    # Reading a notebook checks its signature, which would otherwise leave a key among the user's own files.
    config.NotebookNotary.data_dir = scratch
    voila = Voila(
        config=config,
        base_url=root + BASE[1:],
        server_url=BASE,
        root_dir=str(sources() / "notebooks") if (sources() / "notebooks").is_dir() else scratch,
        log_level=logging.ERROR,
        cookie_secret=os.urandom(32),
    )
    voila.connection_dir = scratch
    voila.voila_configuration = VoilaConfiguration(
        parent=voila,
        extension_allowlist=WIDGET_EXTENSIONS,
        kernel_spec_manager_class=OwnPython,
        allow_template_override="NO",
        allow_theme_override="NO",
        attempt_fix_notebook=False,
        page_config_hook=lambda usual, **_: usual | {"fullMathjaxUrl": f"{root}_static/no-mathjax.js"},
    )
    voila.setup_template_dirs()
    return voila


def _kernel_routes(voila: Any) -> list[Any]:
    """They refuse as our own pages do. Jupyter's page for an error needs files that are not served here."""
    routes = [route for route in voila.init_handlers() if route[0].startswith(KERNEL_ROUTES)]

    def ours(handler: type) -> type:
        guards = [dashboards.Channels] if issubclass(handler, WebSocketHandler) else []
        return type(handler.__name__, (pages.Page, *guards, handler), {})

    return [(path, ours(handler)) for path, handler in routes]


def _file_routes(generated: Path, voila: Any) -> list[Any]:
    generated.mkdir()
    for name, text in static_files().items():
        (generated / name).write_text(text, encoding="utf-8")
    extensions = "|".join(WIDGET_EXTENSIONS)
    served = {
        r"/_static/(.*)": [frame.THEME / "static", frame.VOILA_TEMPLATE, generated],
        r"/(plotly\.min\.js)": [frame.plotly_script().parent],
        rf"{BASE}voila/static/(.*)": voila.static_paths,
        rf"{BASE}voila/labextensions/((?:{extensions})/.*)": voila.labextensions_path,
    }
    return [(route, pages.Files, {"folders": [Path(path) for path in paths]}) for route, paths in served.items()]


def _stop_signal() -> asyncio.Event:
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    # A closed terminal hangs up; Windows has Ctrl+Break instead.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name) and (name != "SIGHUP" or signal.getsignal(signal.SIGHUP) != signal.SIG_IGN):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stopping.set))
    return stopping


def _allow_open_files() -> None:
    """A kernel costs the server some twenty open files, and macOS starts a program with room for 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 8192 if hard == resource.RLIM_INFINITY else min(8192, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
