"""A live class over real sockets, with a real file."""

import asyncio
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from kaarttafel.rooms import president
from kaarttafel.site.server.rooms import live, sockets
from kaarttafel.site.server.rooms.store import FILE, Store
from kaarttafel.table.exercises import ExerciseSet
from tests.rig import run_apart
from tests.rooms.bare_server import serving
from tests.rooms.device import PATIENCE_SECONDS, Device
from tests.rooms.test_class import HAND


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(president, "bot_pause", lambda _: 1)
    monkeypatch.setattr(live, "AWAY_SECONDS", 0.05)
    monkeypatch.setattr(sockets, "MESSAGES", (1000, 1000))


def revisions(folder):
    with closing(sqlite3.connect(folder / FILE)) as file:
        return dict(file.execute("SELECT code, revision FROM rooms"))


def showing(words):
    return lambda frame: words in str(frame)


async def confirmed(device, kind, **parts):
    await device.send("confirm", asked={"type": kind, **parts})


async def play_round(pupil):
    """Leads the lowest card and otherwise passes."""
    while "deal" not in pupil.seen.actions:
        if not pupil.frame["is_wanted"]:
            await pupil.read()
        elif "error" in await pupil.send("pass"):
            await pupil.send("play", cards=pupil.seen.hand[:1])


async def opened(address, pupils):
    teacher = Device()
    invitation = await teacher.open(address, "class")
    return teacher, invitation, [await Device().join(address, invitation[:6]) for _ in range(pupils)]


def test_a_class_answers_at_once_and_a_second_tab_and_a_new_server_have_it_all(tmp_path):
    async def lesson():
        async with serving(tmp_path) as address:
            teacher, invitation, pupils = await opened(address, 12)
            await teacher.send("ask_link", fields={"link": ExerciseSet([HAND]).link()})
            await asyncio.gather(*(pupil.until(showing("What do you lead?")) for pupil in pupils))
            quiet, sent = pupils.pop(), pupils[0].message("play", cards=["AS"])
            heard = len(quiet.frames)
            await asyncio.gather(pupils[0].answer_to(sent), *(one.send("play", cards=["4C"]) for one in pupils[1:]))
            await teacher.until(showing("11 of 12"))
            await quiet.send("show")
            assert len(quiet.frames) == heard + 1
        async with serving(tmp_path) as address:
            second = Device(secret=teacher.secret)
            await second.connect(address, room=invitation)
            await pupils[0].connect(address, room=invitation)
            await pupils[0].answer_to(sent)
            await second.send("reveal")
            await pupils[0].until(showing("10 (91%)"))

    run_apart(asyncio.wait_for(lesson(), PATIENCE_SECONDS))


def test_phones_go_to_their_tables_and_back_and_a_move_touches_only_its_table(tmp_path):
    async def lesson():
        async with serving(tmp_path) as address:
            teacher, invitation, pupils = await opened(address, 2)
            code, (first, other) = invitation[:6], pupils
            await teacher.send("deal_tables")
            await asyncio.gather(*(pupil.until(lambda frame: frame["is_wanted"]) for pupil in pupils))
            before = revisions(tmp_path)
            assert first.frame["invitation"] == invitation and len(before) == 3
            await play_round(first)
            while revisions(tmp_path)[code] == before[code]:
                await asyncio.sleep(0.01)
            grown = sorted(count - before[room] for room, count in revisions(tmp_path).items())
            assert grown[:2] == [0, 1] and grown[2] > 20
            hand = other.seen.hand
        async with serving(tmp_path) as address:
            for device in (teacher, first, other):
                await device.connect(address, room=invitation)
            assert other.seen.hand == hand
            await teacher.send("to_bot", member=2)
            await other.until(showing("A bot is playing for you"))
            await other.until(showing("(bot)"))
            assert "from_bot" not in str((await other.send("from_bot", member=2))["view"])
            other.close()
            await teacher.until(showing("Let a bot play for"))
            other = Device()
            await other.connect(address, room=code)
            await other.send("join", fields={"name": other.seen.of("field")[0]["choices"][1][0]})
            await teacher.send("give_back", member=3)
            await other.until(showing("(bot)"))
            late = await Device().join(address, code)
            assert "at the next round" in late.seen.status
            await confirmed(teacher, "remove", member=1)
            await first.until(showing("removed this device"))
            await confirmed(teacher, "stop_tables")
            await other.until(showing("This class:"))
            assert list(revisions(tmp_path)) == [code]
            assert (await teacher.send("save_rounds"))["view"]["download"]["text"].count("\n") == 3
            await teacher.send("deal_tables")
            await late.until(showing("Table "))
            with suppress(ConnectionError):
                await confirmed(teacher, "close_room")
            with pytest.raises(ConnectionError):
                await late.until(lambda _: False)
            assert late.frames[-1]["is_gone"] and revisions(tmp_path) == {}

    run_apart(asyncio.wait_for(lesson(), PATIENCE_SECONDS))


def test_a_round_that_its_table_stored_just_before_a_crash_still_reaches_the_class(tmp_path):
    async def lesson():
        async with serving(tmp_path) as address:
            teacher, invitation, (pupil,) = await opened(address, 1)
            await teacher.send("deal_tables")
            before = Store(tmp_path).load(invitation[:6])
            await play_round(await pupil.until(showing("Table 1")))
        store = Store(tmp_path)
        store.save(replace(before, revision=store.load(invitation[:6]).revision + 1))
        async with serving(tmp_path) as address:
            await teacher.connect(address, room=invitation)
            await teacher.until(lambda _: teacher.seen.of("grid")[0]["rows"][0][-1] == "1")

    run_apart(asyncio.wait_for(lesson(), PATIENCE_SECONDS))
