"""A class on the real server: lessons, reviews, dashboards and the scorebook, apart and together; then a school.

Run from the project's folder, on an idle machine: `python -m benchmarks.classroom`. The visitors speak the protocols of
the pages, without a browser each: thirty browsers would measure themselves. Any request that fails ends the run.
"""

import asyncio
import base64
import json
import random
import re
import statistics
import time
import uuid
from contextlib import suppress
from typing import Any

import psutil
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import WebSocketClientConnection, websocket_connect

from kaarttafel.core.folders import sources
from kaarttafel.president import Round, Rules, bot_move
from kaarttafel.table.lessons import all_lessons
from tests.rig import Server, serving

PUPILS, SCHOOL = 30, 300
TAPS = 25
# Mean seconds between two taps: of a pupil who knows every move, and of one who reads and thinks.
HURRIED, READING = 0.5, 4
ROUNDS_NOTED = 10
RELOADS = 100
PATIENCE = 300
DASHBOARDS = sorted(path.stem for path in (sources() / "notebooks").glob("*.ipynb"))


async def fetch(address: str, body: object = None) -> str:
    sending: dict[str, Any] = {"method": "POST", "body": json.dumps(body)} if body else {}
    return (await AsyncHTTPClient().fetch(address, request_timeout=PATIENCE, **sending)).body.decode()


class Table:
    """A table on a page, which keeps its own state. `waits` has the seconds that each answer took."""

    def __init__(self, server: Server, screen: str, **setup: object) -> None:
        self._address = f"{server.url}api/table"
        self._request: dict[str, object] = {"screen": screen, "lang": "nl", "setup": setup}
        self.waits: list[float] = []

    async def send(self, action: object) -> Any:
        start = time.perf_counter()
        answer = json.loads(await fetch(self._address, {**self._request, "action": action}))
        self.waits.append(time.perf_counter() - start)
        self._request["state"] = answer.get("state")
        return answer


def report(what: str, waits: list[list[float]]) -> None:
    taps = [wait for own in waits for wait in own]
    middle, high = statistics.median(taps), statistics.quantiles(taps, n=20)[-1]
    print(f"{what}: {len(taps)} taps, median {1000 * middle:.0f} ms, 95% within {1000 * high:.0f} ms", flush=True)


def as_action(move: str) -> dict[str, Any]:
    """The tap for a lesson's move; one that needs a field becomes a hint, which searches the position."""
    if re.fullmatch(r"(\w[CDHS] ?|X ?)+", move):
        return {"type": "play", "cards": move.split()}
    return {"type": move if move in ("pass", "draw", "stand") else "hint", "cards": []}


async def pupil(server: Server, seed: int, pause: float) -> list[float]:
    """Works through lessons, and gives the time that each answer took."""
    chance = random.Random(seed)
    waits: list[float] = []
    await asyncio.sleep(chance.uniform(0, pause))
    while len(waits) < TAPS:
        name, lesson = chance.choice(list(all_lessons().items()))
        table = Table(server, "lesson", id=name)
        actions = [{"type": "show"}, {"type": "hint"}, *map(as_action, lesson.solution)]
        while actions and len(waits) + len(table.waits) < TAPS:
            await asyncio.sleep(pause * chance.uniform(0.2, 1.8))
            answer = await table.send(actions.pop(0))
            # A move of the solution may be refused once a hint has stood in for an earlier one.
            if "error" in answer:
                break
            if answer["view"]["auto"]:
                actions.insert(0, answer["view"]["auto"]["action"])
        waits += table.waits
    return waits


async def lessons(server: Server, what: str, pupils: int = PUPILS, pause: float = HURRIED) -> None:
    report(what, await asyncio.gather(*(pupil(server, seed, pause) for seed in range(pupils))))


def played_round(seed: int) -> str:
    """As a page sends a file."""
    game = Round.deal(Rules(), seed)
    while not game.over:
        game = game.play(bot_move(game))
    return base64.b64encode(json.dumps(game.record()).encode()).decode()


async def reviewer(server: Server, file: str) -> tuple[float, float]:
    """Opens a round, and gives the seconds until its review's first result and until its end."""
    table = Table(server, "match", open=True)
    await table.send({"type": "open", "fields": {"file": file}})
    answer = await table.send({"type": "coach", "round": 0})
    while answer["view"]["auto"]:
        answer = await table.send(answer["view"]["auto"]["action"])
    if answer["state"]["coaching"]["review"].get("rough"):
        raise RuntimeError("A review was not made by the compiled code")
    return table.waits[1], sum(table.waits[1:])


async def scorer(server: Server, seed: int) -> list[float]:
    """Notes the rounds of five players, and makes the evening's link."""
    chance, table = random.Random(seed), Table(server, "scorebook")
    outs = [{"type": "out", "player": player} for _ in range(ROUNDS_NOTED) for player in chance.sample(range(5), 5)]
    for action in [{"type": "start", "fields": {"names": "A, B, C, D, E"}}, *outs, {"type": "share"}]:
        await asyncio.sleep(HURRIED * chance.uniform(0.2, 1.8))
        if error := (await table.send(action)).get("error"):
            raise RuntimeError(error)
    return table.waits


async def reviews(server: Server, files: list[str]) -> None:
    done = await asyncio.gather(*(reviewer(server, file) for file in files))
    first, whole = map(max, zip(*done, strict=True))
    print(f"Reviews, {len(files)} at once: every first result after {first:.1f} s, all whole after {whole:.1f} s")


async def scorebooks(server: Server) -> None:
    report("Scorebooks meanwhile", await asyncio.gather(*(scorer(server, seed) for seed in range(PUPILS))))


async def open_dashboard(server: Server, number: int) -> list[WebSocketClientConnection]:
    """Load the page, connect as it does, and see that its kernel holds widgets."""
    page = await fetch(f"{server.url}dashboards/{DASHBOARDS[number % len(DASHBOARDS)]}?lang=nl&seed={number}")
    (kernel,) = re.findall(r'"kernelId": "([\w-]+)"', page)
    base = f"ws{server.url.removeprefix('http')}dashboards"
    presence = await websocket_connect(f"{base}/presence/{kernel}")
    channels = await websocket_connect(
        f"{base}/api/kernels/{kernel}/channels?session_id={number}", connect_timeout=PATIENCE
    )
    header = {"msg_id": uuid.uuid4().hex, "msg_type": "comm_info_request", "session": "pupil", "version": "5.3"}
    question = {"channel": "shell", "header": header, "parent_header": {}, "metadata": {}, "content": {}}
    await channels.write_message(json.dumps(question))
    while said := await channels.read_message():
        if isinstance(said, str) and (reply := json.loads(said))["msg_type"] == "comm_info_reply":
            if reply["content"]["comms"]:
                return [presence, channels]
            break
    raise RuntimeError(f"Dashboard {number} has no widgets")


def memory(server: Server) -> float:
    """Resident megabytes, which counts a shared library once for every process that uses it."""
    total = 0
    for process in server.family():
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 1e6


async def footprint(server: Server, what: str) -> None:
    await asyncio.to_thread(server.wait_until_idle)
    print(f"{what}: {len(server.kernels())} kernels, {memory(server):.0f} MB", flush=True)


async def most_memory(server: Server, work: "asyncio.Future[Any]") -> float:
    most = 0.0
    while not work.done():
        most = max(most, await asyncio.to_thread(memory, server))
        await asyncio.wait([work], timeout=1)
    work.result()
    return most


async def classroom(server: Server) -> None:
    AsyncHTTPClient.configure(None, max_clients=SCHOOL)
    files = [played_round(seed) for seed in range(2 * PUPILS + 1)]
    await footprint(server, "At rest")
    await lessons(server, "Lessons alone")
    await reviews(server, files[-1:])
    await asyncio.gather(reviews(server, files[:PUPILS]), lessons(server, f"Lessons while {PUPILS} ask for a review"))

    start = time.perf_counter()
    meanwhile = asyncio.create_task(lessons(server, f"Lessons while {PUPILS} dashboards start"))
    opened = await asyncio.gather(*(open_dashboard(server, number) for number in range(PUPILS)))
    print(f"{PUPILS} dashboards, opened at once, were all there after {time.perf_counter() - start:.1f} s")
    await meanwhile
    await footprint(server, f"With {PUPILS} dashboards")

    most = await most_memory(server, asyncio.gather(reviews(server, files[PUPILS:-1]), scorebooks(server)))
    print(f"{PUPILS} devices, each with a dashboard, a review and a scorebook: at most {most:.0f} MB (goal 3000)")
    if len(server.kernels()) < PUPILS:
        raise RuntimeError("A dashboard lost its kernel")
    for line in (line for lines in opened for line in lines):
        line.close()
    await footprint(server, "After they closed")

    await lessons(server, f"{SCHOOL} on lessons, a tap in {READING} s each", SCHOOL, READING)
    await lessons(server, f"{SCHOOL} on lessons, a tap in {HURRIED} s each", SCHOOL)
    for number in range(RELOADS):
        for line in await open_dashboard(server, number % len(DASHBOARDS)):
            line.close()
    await footprint(server, f"After {RELOADS} reloads")


if __name__ == "__main__":
    with serving("--no-build") as running:
        asyncio.run(classroom(running))
