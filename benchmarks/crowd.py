"""What one greedy visitor costs the others: solves of 31, and a flood of requests for advice.

Run from the project's folder, on an idle machine: `python -m benchmarks.crowd`. Flags go to `kaarttafel serve`.
"""

import asyncio
import itertools
import json
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from tornado.httpclient import AsyncHTTPClient

from kaarttafel.analysis.cache import cache_folder
from kaarttafel.analysis.thirty_one.exact_edge.question import Question
from kaarttafel.table.lessons import all_lessons
from kaarttafel.thirty_one import Rules
from tests.rig import Server, serving

FLOOD = 110
SETTLING_SECONDS = 8
Request = dict[str, Any]


def advice_requests() -> Iterator[Request]:
    """Each for another hand, so that no answer is shared."""
    for ranks in itertools.combinations("3456789TJQKA", 8):
        fields = {"hand": " ".join(map("".join, zip(ranks, "CDHS" * 2, strict=True))), "trick": ""}
        yield {"screen": "allowed", "action": {"type": "advise", "fields": fields}}


async def ask(server: Server, request: Request) -> float:
    start, body = time.perf_counter(), json.dumps(request)
    answer = await AsyncHTTPClient().fetch(f"{server.url}api/table", method="POST", body=body, request_timeout=600)
    if "view" not in json.loads(answer.body):
        raise RuntimeError(answer.body)
    return time.perf_counter() - start


async def solving(server: Server, rules: Rules) -> asyncio.StreamWriter:
    """Presses “Solve these rules”. Closing what this gives is closing the page."""
    settings = {"rules": rules.settings(), "solve": repr(Question.of(rules).rules)}
    body = json.dumps({"report": "edge", "action": "run", "settings": settings})
    host, port = server.url.removeprefix("http://").rstrip("/").split(":")
    _, page = await asyncio.open_connection(host, port)
    page.write(f"POST /api/report HTTP/1.1\r\nHost: {host}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
    return page


async def busy_cores(server: Server) -> float:
    def used() -> float:
        total = 0.0
        for process in server.family():
            with suppress(psutil.Error):
                total += sum(process.cpu_times()[:2])
        return total

    before = used()
    await asyncio.sleep(2)
    return max(0, used() - before) / 2


async def crowd(server: Server) -> None:
    AsyncHTTPClient.configure(None, max_clients=2 * FLOOD)
    advice, lesson = advice_requests(), {"screen": "lesson", "setup": {"id": next(iter(all_lessons()))}}
    await ask(server, next(advice))
    print(f"Alone: advice {await ask(server, next(advice)):.2f} s, a lesson {await ask(server, lesson):.3f} s")

    flood, waits = asyncio.gather(*(ask(server, next(advice)) for _ in range(FLOOD))), []
    while not flood.done():
        await asyncio.sleep(0.1)
        waits.append(await ask(server, lesson))
    print(f"During {FLOOD} requests for advice ({max(flood.result()):.0f} s): the slowest lesson {max(waits):.3f} s")

    page = await solving(server, Rules(decks=2, aces="alternating", twos="four"))
    await asyncio.sleep(SETTLING_SECONDS)
    print(f"During a solve ({await busy_cores(server):.1f} cores): advice {await ask(server, next(advice)):.2f} s")
    page.close()
    await asyncio.sleep(SETTLING_SECONDS)
    print(f"Its page closed ({await busy_cores(server):.1f} cores): advice {await ask(server, next(advice)):.2f} s")


if __name__ == "__main__":
    # The compiled code is reused, but no solution that was computed before.
    with tempfile.TemporaryDirectory() as cache:
        with suppress(FileNotFoundError):
            shutil.copytree(cache_folder() / "compiled", Path(cache, "compiled"))
        with serving("--no-build", *sys.argv[1:], env={"KAARTTAFEL_CACHE": cache}) as running:
            running.wait_until_idle()
            asyncio.run(crowd(running))
