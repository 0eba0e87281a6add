"""A live class of 35: how long the board takes to have all answers to a question that everybody answers at once.

Run from the project's folder, on an idle machine: `python -m benchmarks.live_class`. Flags go to `kaarttafel serve`.
"""

import asyncio
import sys
import time
from statistics import median

from kaarttafel.table.exercises import Exercise, ExerciseSet
from tests.rig import Server, serving
from tests.rooms.device import Device

PUPILS, QUESTIONS, TARGET_SECONDS = 35, 20, 1.0
# A whole deal makes the largest views.
DEAL = {
    "format": 1,
    "game": "president",
    "hands": [" ".join(rank + suit for rank in "3456789TJQKA2") for suit in "CDHS"],
}


async def one_question(teacher: Device, pupils: list[Device]) -> tuple[float, float]:
    """The seconds until every phone has the question, and from then until the board has every answer."""
    start, link = time.perf_counter(), ExerciseSet([Exercise.read(DEAL)]).link()
    step = (await teacher.send("ask_link", fields={"link": link}))["step"]
    await asyncio.gather(*(pupil.until(lambda frame: frame["step"] == step) for pupil in pupils))
    asked = time.perf_counter()
    answers = asyncio.gather(*(pupil.send("play", cards=[f"{3 + at % 7}C"]) for at, pupil in enumerate(pupils)))
    await teacher.until(lambda frame: frame["view"]["status"]["text"].startswith(f"{PUPILS} of {PUPILS}"))
    answered = time.perf_counter()
    await answers
    return asked - start, answered - asked


async def lesson(server: Server) -> None:
    address, teacher = f"{server.url.replace('http', 'ws', 1)}api/room", Device()
    invitation, start = await teacher.open(address, "class"), time.perf_counter()
    pupils = list(await asyncio.gather(*(Device().join(address, invitation) for _ in range(PUPILS))))
    print(f"{PUPILS} pupils join at once: {time.perf_counter() - start:.2f} s")
    asked, answered = zip(*[await one_question(teacher, pupils) for _ in range(QUESTIONS)], strict=True)
    print(f"A question reaches every phone: median {median(asked):.2f} s, slowest of {QUESTIONS} {max(asked):.2f} s")
    verdict = "met" if max(answered) <= TARGET_SECONDS else "missed"
    print(
        f"The board has all {PUPILS} answers: median {median(answered):.2f} s, slowest of {QUESTIONS} "
        f"{max(answered):.2f} s (target {TARGET_SECONDS:.0f} s: {verdict})"
    )
    start = time.perf_counter()
    await teacher.send("deal_tables")
    await asyncio.gather(*(pupil.until(lambda frame: "Table " in str(frame)) for pupil in pupils))
    print(f"The lot puts every phone at its table: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    with serving("--no-build", *sys.argv[1:]) as running:
        running.wait_until_idle()
        asyncio.run(lesson(running))
