"""Fifty rooms of four on the real server, each with a move every two seconds, beside a class that takes lessons.

Run from the project's folder, on an idle machine: `python -m benchmarks.rooms`. It fails if a goal is missed. The
devices speak the protocol of the page, from this one process, whose own delays count against the server.
"""

import asyncio
import random
import statistics
import sys
import time

from benchmarks.classroom import PUPILS, READING, memory, pupil
from kaarttafel.president import Rules
from kaarttafel.president.notation import sort_cards
from tests.rig import Server, serving
from tests.rooms.device import Device

ROOMS, SEATS, PAUSE = 50, 4, 2.0
GOAL_MS, GOAL_MB = 200, 300


def tries(device: Device) -> list[dict[str, object]]:
    """The lowest single card that goes on top, or else a pass. In the exchange, the lowest one or two."""
    seen = device.seen
    top = [card["card"] for card in seen.of("felt")[0]["piles"][0]["shown"]]
    higher = [
        card for card in seen.hand if not top or card[0] != top[0][0] == sort_cards([card, *top], Rules().core)[0][0]
    ]
    if "pass" not in seen.actions:
        return [{"kind": "play", "cards": seen.hand[:count]} for count in (2, 1)]
    return [{"kind": "play", "cards": higher[:1]} if higher else {"kind": "pass"}]


async def move(devices: list[Device]) -> float:
    """The seconds from sending a move until every device shows it."""
    mover = next((device for device in devices if device.frame["is_wanted"]), None)
    step = devices[0].frame["step"]
    for action in tries(mover) if mover else [{"kind": "deal"}]:
        start = time.perf_counter()
        if "error" not in await (mover or devices[0]).send(**action):
            await asyncio.gather(*(device.until(lambda frame: frame["step"] > step) for device in devices))
            return time.perf_counter() - start
    raise RuntimeError("A move was refused")


async def seated(address: str) -> list[Device]:
    host, *guests = devices = [Device(f"Player {seat}") for seat in range(SEATS)]
    invitation = await host.open(address, rules={"players": SEATS})
    for guest in guests:
        await guest.join(address, invitation)
    await host.send("start")
    await asyncio.gather(*(device.until(lambda frame: frame["step"]) for device in devices))
    return devices


async def play(devices: list[Device], until: "asyncio.Future[list[list[float]]]") -> list[float]:
    waits: list[float] = []
    await asyncio.sleep(random.uniform(0, PAUSE))
    while not until.done():
        waits.append(await move(devices))
        for device in devices:
            device.frames.clear()
        await asyncio.sleep(PAUSE - waits[-1])
    return waits


def within(what: str, waits: list[list[float]]) -> bool:
    taps = [1000 * wait for own in waits for wait in own]
    middle, high = statistics.median(taps), statistics.quantiles(taps, n=20)[-1]
    print(f"{what}: {len(taps)}, median {middle:.0f} ms, 95% within {high:.0f} ms (goal {GOAL_MS})", flush=True)
    return high <= GOAL_MS


async def measure(server: Server) -> bool:
    await asyncio.to_thread(server.wait_until_idle)
    before, address = memory(server), f"ws{server.url.removeprefix('http')}api/room"
    rooms = await asyncio.gather(*(seated(address) for _ in range(ROOMS)))
    lessons = asyncio.gather(*(pupil(server, seed, READING) for seed in range(PUPILS)))
    moves = await asyncio.gather(*(play(devices, lessons) for devices in rooms))
    added = memory(server) - before
    print(f"{ROOMS} rooms of {SEATS} add {added:.0f} MB (goal {GOAL_MB})")
    return all([within("Moves to reach everyone", moves), within("Taps in lessons", await lessons), added <= GOAL_MB])


if __name__ == "__main__":
    with serving("--page", "play/room") as running:
        sys.exit(0 if asyncio.run(measure(running)) else "Missed")
