"""Rooms over real sockets, with a real file."""

import asyncio
import functools
import json
import sqlite3
import time

import pytest
from tornado.httpclient import HTTPClientError

from kaarttafel.site.server.rooms import hub, live, store
from kaarttafel.site.server.rooms.store import DAY, FILE, Overtaken, Store, Stored
from kaarttafel.words import BadInput
from tests.rig import run_apart
from tests.rooms.bare_server import serving
from tests.rooms.device import Device
from tests.rooms.party import Party


def served(test):
    """Runs an async test beside a server, whose address is `self.address`."""

    @functools.wraps(test)
    def run(self, *fixtures, **named):
        async def main():
            async with serving(self.folder) as self.address:
                await test(self, *fixtures, **named)

        run_apart(main())

    return run


class TestSockets:
    @pytest.fixture(autouse=True)
    def data(self, tmp_path):
        self.folder = tmp_path / "data"

    async def pair(self):
        ann = Device("Annelies")
        self.invitation = await ann.open(self.address, rules={"players": 2})
        return ann, await Device("Boudewijn").join(self.address, self.invitation[:6].lower())

    @served
    async def test_a_repeated_message_is_confirmed_and_changes_nothing(self):
        ann, _ = await self.pair()
        lock = ann.message("lock", locked=True)
        await ann.answer_to(lock)
        await ann.send("lock", locked=False)
        ann.close()
        await ann.connect(self.address, room=self.invitation)
        assert "view" in await ann.answer_to(lock)
        assert not Store(self.folder).load(self.invitation[:6]).room.locked

    @served
    async def test_a_second_tab_has_the_same_seat_and_someone_is_away_when_all_their_tabs_are(self, monkeypatch):
        monkeypatch.setattr(live, "AWAY_SECONDS", 0.05)
        ann, bo = await self.pair()
        await ann.send("start")
        second = Device(secret=bo.secret)
        await second.connect(self.address, room=self.invitation)
        await bo.until(lambda frame: frame["step"])
        assert second.seen.hand == bo.seen.hand != []
        bo.close()
        await asyncio.sleep(0.2)
        assert '"away": true' not in json.dumps(await ann.send("show"))
        second.close()
        await ann.until(lambda frame: '"away": true' in json.dumps(frame))

    @served
    async def test_a_phone_that_wakes_still_has_what_it_asked_for_and_another_tab_does_not(self):
        ann, _ = await self.pair()
        asked = (await ann.send("leave"))["view"]
        for pause in (None, 0.1):
            if pause:
                ann.close()
                await asyncio.sleep(pause)
            assert (await ann.connect(self.address, room=self.invitation))["view"] == asked
        assert (await Device(secret=ann.secret).connect(self.address, room=self.invitation))["view"] != asked

    @served
    async def test_a_hint_takes_its_turn_to_compute_however_it_is_sent(self, monkeypatch):
        def refuse(*_):
            raise BadInput("rooms.refused.full")

        ann, _ = await self.pair()
        monkeypatch.setattr(live.Lane, "place_for", refuse)
        assert "full" in (await ann.send("hint"))["error"]
        assert "full" in (await ann.send("confirm", asked={"type": "hint"}))["error"]

    @served
    async def test_a_move_that_cannot_be_stored_is_refused_and_not_shown(self, monkeypatch, caplog):
        ann, bo = await self.pair()

        def full(*_):
            raise sqlite3.OperationalError("database or disk is full")

        with monkeypatch.context() as patch:
            patch.setattr(Store, "save", full)
            assert "could not store" in (await ann.send("start"))["error"]
        assert (await bo.send("show"))["step"] == 0
        assert (await ann.send("start"))["step"] == 1
        assert "disk is full" in caplog.text

    @served
    async def test_wrong_codes_are_limited_but_invitations_and_members_still_get_in(self):
        ann, _ = await self.pair()
        answers = [await Device().connect(self.address, room="ZZZZZZ") for _ in range(hub.WRONG_CODES[0] + 10)]
        assert "14 days" in answers[0]["ended"]
        assert "Too many wrong codes" in answers[-1]["ended"]
        assert await Device().connect(self.address, room=self.invitation[:6]) == answers[-1]
        assert "view" in await Device().connect(self.address, room=self.invitation)
        assert "view" in await Device(secret=ann.secret).connect(self.address, room=self.invitation[:6])

    @served
    async def test_one_address_cannot_open_rooms_without_end(self):
        answers = [await Device().connect(self.address, new={"game": "thirty-one"}) for _ in range(62)]
        assert all("view" in answer for answer in answers[:60])
        assert "Many rooms" in answers[-1]["ended"]

    @served
    async def test_a_page_of_another_site_gets_no_socket(self):
        with pytest.raises(HTTPClientError, match="403"):
            await Device().connect(self.address, headers={"Origin": "https://elsewhere.example"})

    @served
    async def test_bad_messages_get_a_sentence_and_cost_no_seat(self, caplog):
        ann, _ = await self.pair()
        bad = [{"number": 50}, {"number": "x", "action": {}}, [], {"number": 51, "action": {"type": "remove"}}]
        for message in bad:
            ann.write(message)
            while "error" not in await ann.read():
                pass
        for hello in ({"room": "?"}, {"new": {"game": "chess"}}, {"room": self.invitation, "secret": "short"}):
            assert (await Device().connect(self.address, **hello))["ended"]
        assert (await ann.send("start"))["step"] == 1
        assert not [record for record in caplog.records if record.levelname == "ERROR"]

    @served
    async def test_no_secret_is_stored_or_sent_and_a_deleted_room_leaves_no_name_on_the_disk(self):
        def on_disk():
            return b"".join(path.read_bytes() for path in self.folder.iterdir()).decode(errors="replace")

        ann, bo = await self.pair()
        assert "Boudewijn" in on_disk()
        assert ann.secret not in on_disk() + json.dumps(bo.frames)
        assert hub.key_in(self.invitation, ann.secret) not in json.dumps(bo.frames)
        ann.write(ann.message("confirm", asked={"type": "close_room"}))
        while "ended" not in (frame := await bo.read()):
            pass
        assert frame == {"ended": "This room has been deleted.", "is_gone": True}
        assert "Boudewijn" not in on_disk()
        assert "ended" in await bo.connect(self.address, room=self.invitation)


def test_a_room_expires_after_14_days_without_a_visit(tmp_path):
    now, room = [time.time()], Party().room
    kept = Store(tmp_path, lambda: now[0])
    kept.add(room, "")
    for days, is_there in ((13.9, True), (13.9, True), (14.1, False)):
        now[0] += days * DAY
        kept.expire()
        assert bool(kept.load(room.code)) == is_there
        kept.touch(room.code)
    assert b"Ann" not in (tmp_path / FILE).read_bytes()


def test_nothing_is_written_until_there_is_a_room(tmp_path):
    kept = Store(tmp_path / "data")
    kept.expire()
    assert kept.load("BCDFGH") is None
    assert not (tmp_path / "data").exists()


def test_a_second_server_cannot_write_over_a_move(tmp_path):
    room, (one, other) = Party().room, (Store(tmp_path), Store(tmp_path))
    assert (one.add(room, ""), other.add(room, "")) == (True, False)
    one.save(Stored(room, 1))
    with pytest.raises(Overtaken):
        other.save(Stored(room, 1))


def test_one_address_cannot_fill_the_store(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "ROOMS_PER_ADDRESS", 1)
    kept, room = Store(tmp_path), Party().room
    kept.add(room, "school")
    with pytest.raises(BadInput, match="no space"):
        kept.add(room, "school")
    assert kept.add(type(room)(invitation="Z" * 16), "home")
