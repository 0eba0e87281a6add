"""No evening is lost, and none counts twice."""

import json
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from kaarttafel import BadInput, analysis
from kaarttafel.core import wire
from kaarttafel.president import Rules, bot_move
from kaarttafel.president.codes import write_code
from kaarttafel.president.match import Match
from kaarttafel.president.scorebook.evening import Evening, Result
from kaarttafel.table.president.scorebook_links import unpack
from kaarttafel.table.president.screens.match import MatchScreen
from kaarttafel.table.president.screens.match.state import Player, Record, State
from kaarttafel.table.president.screens.scorebook.state import MOST_EVENINGS, Book, Copy
from tests.scorebook.reading import read_text
from tests.table.president.phone import book, enter, link_of, started, upload
from tests.table.president.test_match import Screen
from tests.table.president.test_practice import in_second_round, trying_again
from tests.table.tools import Tool

RELEASED = json.loads((Path(__file__).parents[2] / "released" / "scorebook.json").read_bytes())


def sizes(page):
    return [copy.rounds for copy in book(page).played.values()]


def everything(page, stored=None):
    return page.send("save_everything", {"stored": stored}).view["download"]["text"]


def test_monday_stays_when_friday_begins_with_the_same_order():
    page = enter(started("Ann Bo Cy"), "Ann Bo Cy").press("New evening").send("start", names="Ann Bo Cy")
    enter(page, "Ann Bo Cy", "Bo Ann Cy")
    for saved in (page.press("as one CSV").view["download"]["text"], everything(page)):
        other = upload(upload(Tool("scorebook"), saved), saved)
        assert (sizes(other), sizes(upload(page, saved)), book(other).doubts) == ([1, 2], [1, 2], ())


def test_an_evening_that_is_corrected_and_handed_in_again_counts_once_as_corrected(tmp_path):
    page = enter(started("Ann Bo Cy"), "Ann Bo Cy", "Ann Cy Bo")
    for name in ("wrong.csv", "right.csv"):
        (tmp_path / name).write_text(page.press("Save as CSV").view["download"]["text"], encoding="utf-8")
        enter(page.send("correct", round="1"), "Bo Ann Cy")
    found = analysis.scores([tmp_path / "right.csv", tmp_path / "wrong.csv"])
    assert (found.rounds, found.doubles, found.players["presidencies"].tolist()) == (2, 1, [1, 1, 0])


def test_a_link_from_before_undo_does_not_bring_the_mistake_back():
    page = enter(started("Ann Bo"), "Ann Bo", "Bo Ann")
    mistaken = link_of(page)
    assert sizes(page.send("undo").open("scorebook", mistaken)) == [1]


@pytest.mark.parametrize(("answer", "left"), [("one I had", [2]), ("one I opened", [3]), ("two evenings", [2, 3])])
def test_two_copies_that_have_both_changed_are_kept_until_the_reader_chooses(answer, left):
    ours = enter(started("Ann Bo Cy"), "Ann Bo Cy")
    theirs = enter(Tool("scorebook", link_of(ours)), "Cy Bo Ann", "Cy Ann Bo")
    ours = enter(ours, "Bo Ann Cy").open("scorebook", link_of(theirs))
    assert (sizes(ours), "round 2: Bo, Ann, Cy, against Cy, Bo, Ann" in ours.text) == ([2, 3], True)
    again = ours.press(answer).open("scorebook", link_of(theirs))
    assert (sizes(again), book(again).doubts) == (left, ())


def test_what_the_last_release_kept_opens_whole_and_can_still_be_undone():
    page = Tool("scorebook", state=RELEASED["kept"])
    kept = [copy.evening for copy in book(page).played.values()]
    then = unpack(".".join(RELEASED["links"]))
    assert [replace(one, id="", revision="") for one in kept] == then
    assert [(one.title, one.results()) for one in read_text(RELEASED["csv"])] == [
        (one.title, one.results()) for one in then
    ]
    assert (page.state["tapped"], book(page).evening.title, len({one.id for one in kept} - {""})) == ([1], "Friday", 2)
    for _ in range(3):
        page.send("undo")
    assert (sizes(page), [copy.evening.id for copy in book(page).played.values()]) == ([1, 2], [one.id for one in kept])


def test_an_evening_without_an_id_is_never_dropped_but_asked_about():
    page = Tool("scorebook", state=RELEASED["kept"]).open("scorebook", {"evening": RELEASED["links"][1]})
    assert (sizes(page), "looks like an evening that you already have" in page.text) == ([1, 3, 3], True)
    assert sizes(page.press("one I had")) == [1, 3]


@pytest.fixture(scope="module")
def full_book():
    dice = random.Random(1)
    rounds = ([Result.of(dice.sample(range(5), 5)) for _ in range(30)] for _ in range(MOST_EVENINGS))
    evenings = [Evening(tuple("ABCDE"), tuple(own), f"Evening {at}") for at, own in enumerate(rounds)]
    shelf = {str(at): Copy.of(evening) for at, evening in enumerate(evenings, 1)}
    return Tool("scorebook", state={"format": 2, **wire.write(Book(shelf=shelf))}).state


def test_a_full_book_refuses_only_the_addition(full_book):
    page = Tool("scorebook", state=full_book)
    assert "no room for another" in page.answer("start", names="Ann Bo")["error"]
    enter(page.press("Evening 7 "), "A B C D E")
    assert len(read_text(page.press("as one CSV").view["download"]["text"])) == MOST_EVENINGS
    assert sizes(upload(started("Ann Bo"), everything(page.open("scorebook")))) == sizes(page)


def test_the_book_that_the_last_release_set_aside_opens_from_its_download():
    old = RELEASED["kept"] | {"shelf": RELEASED["kept"]["shelf"] * MOST_EVENINGS}
    file = {"format": 1, "kind": "kaarttafel backup", "stored": {"kaarttafel.scorebook.refused": {"state": old}}}
    assert sizes(upload(Tool("scorebook"), json.dumps(file))) == sizes(Tool("scorebook", state=old)) == [1] * 200 + [3]


def test_opening_old_evenings_hardly_grows_the_history(full_book):
    page = Tool("scorebook", state=full_book)
    for number in range(10):
        page.press(f"Evening {number} ")
    assert len(json.dumps(page.state)) - len(json.dumps(full_book)) < 500


def test_a_group_is_reminded_until_its_evenings_have_been_in_a_file():
    page = started("Ann Bo")
    assert "only in this browser" not in page.text and not page.view["storage"]["persist"]
    assert "One evening is only in this browser" in enter(page, "Ann Bo").text and page.view["storage"]["persist"]
    everything(page)
    assert "only in this browser" not in page.text


def kept_match(people):
    match = Match.start(Rules(players=3), seed=424242, rounds=3)
    while not match.past or len(match.round.moves) < 6:
        match = match.next_round() if match.round.over else match.play(bot_move(match.round, "lowest"))
    lineup = tuple(Player("person" if seat < people else "lowest") for seat in range(3))
    state = State("play", record=Record(match=match, lineup=lineup))
    return match, {"format": 1, "state": {"format": MatchScreen.format(), **wire.write(state)}}


@pytest.mark.parametrize("people", [1, 2])
def test_everything_comes_back_but_the_running_round_and_the_seed_of_friends(people):
    match, kept = kept_match(people)
    group = Tool("our_rules", {"rules": write_code(Rules(bomb=True))}).storage["group"]
    stored = {
        "kaarttafel.match": kept,
        "kaarttafel.group": {"format": 1, "state": group},
        "kaarttafel.progress": {"format": 1, "solved": ["first-hand"]},
    }
    saved = everything(enter(started("Ann Bo"), "Ann Bo"), stored)
    assert ["424242" in saved, match.round.record()["hands"][0] in saved] == [people == 1] * 2
    page = upload(Tool("scorebook"), saved, {"kaarttafel.progress": {"format": 1, "solved": ["other"]}})
    writes = page.view["storage"]["writes"]
    assert (sizes(page), writes["kaarttafel.progress"]["solved"]) == ([1], ["first-hand", "other"])
    assert writes["kaarttafel.group"] == stored["kaarttafel.group"]
    back = wire.read(Tool("match", state=writes["kaarttafel.match"]["state"]).state, State).record.match
    assert (back.results, back == match) == (match.results, people == 1)


def test_a_backup_made_during_practice_holds_the_real_match():
    screen = in_second_round()
    own, kept = screen.match, {"format": 1, "state": trying_again(screen).state}
    writes = upload(Tool("scorebook"), everything(Tool("scorebook"), {"kaarttafel.match": kept})).view["storage"][
        "writes"
    ]
    assert Screen(state=writes["kaarttafel.match"]["state"]).match == own


def test_a_backup_asks_before_it_replaces_a_match():
    saved = everything(Tool("scorebook"), {"kaarttafel.match": kept_match(2)[1]})
    page = upload(Tool("scorebook"), saved, {"kaarttafel.match": kept_match(1)[1]})
    assert (page.view["storage"]["writes"], "also has matches" in page.text) == ({}, True)
    assert list(page.open("scorebook").press("Those of the file").view["storage"]["writes"]) == ["kaarttafel.match"]


class Phones:
    """Three phones that add, correct, undo, link, save and restore. Each evening's title says which it truly is.

    `known` is the test's own account: for each phone, its versions of each evening, each with the edits behind it.
    """

    def __init__(self, dice):
        self.dice, self.edits, self.sent = dice, 0, []
        self.pages = [Tool("scorebook") for _ in range(3)]
        self.known = [{} for _ in self.pages]

    def versions(self, at):
        return [(copy.evening.title, copy.evening.results()) for copy in book(self.pages[at]).played.values()]

    def order(self):
        return self.dice.choice(["Ann Bo Cy", "Bo Ann Cy"])

    def edit(self, at):
        page, dice, before = self.pages[at], self.dice, book(self.pages[at]).evening
        self.edits += 1
        if before is None or dice.random() < 0.2:
            before = None
            (page.send("new") if book(page).evening else page).send("start", names="Ann Bo Cy", title=f"E{self.edits}")
        behind = self.known[at].pop((before.title, before.results())) if before else set()
        how = dice.choice(["add", "correct", "add and undo"]) if before else "add"
        enter(page.send("correct", round="1") if how == "correct" else page, self.order())
        for _ in range(3 * (how == "add and undo")):
            page.send("undo")
        after = book(page).evening
        is_changed = how != "correct" or after.results() != before.results()
        self.known[at][after.title, after.results()] = behind | {self.edits} if is_changed else behind

    def send(self, at):
        page, how = self.pages[at], self.dice.choice(["link", "csv", "everything"])
        if evening := book(page).evening:
            own = (evening.title, evening.results())
            text = {"link": lambda: "#evening=" + link_of(page)["evening"], "everything": lambda: everything(page)}
            text["csv"] = lambda: page.press("Save as CSV").view["download"]["text"]
            held = dict(self.known[at]) if how == "everything" else {own: self.known[at][own]}
            self.sent.append((text[how](), held))

    def receive(self, at):
        if not self.sent:
            return
        (text, held), known, page = self.dice.choice(self.sent), self.known[at], self.pages[at]
        upload(page, text)
        for version, edits in held.items():
            rivals = {other: known[other] for other in known if other[0] == version[0]}
            if any(edits <= its for its in rivals.values()):
                continue
            for other in (other for other, its in rivals.items() if its < edits):
                del known[other]
            self.edits += 1
            known[version] = edits | known[version] | {self.edits} if version in known else edits
        assert Counter(self.versions(at)) == Counter(known.keys())
        while doubts := book(page).doubts:
            pair = [book(page).shelf[key].evening for key in doubts[0]]
            assert pair[0].title == pair[1].title
            stays = self.dice.randrange(2)
            page.send("keep", {"key": doubts[0][stays]})
            self.edits += 1
            gone = known.pop((pair[1 - stays].title, pair[1 - stays].results()))
            kept = pair[stays].title, pair[stays].results()
            known[kept] = known[kept] | gone | {self.edits}


@pytest.mark.parametrize("seed", range(6))
def test_no_sequence_of_adding_correcting_linking_and_restoring_loses_an_evening_or_counts_one_twice(seed, tmp_path):
    phones = Phones(dice := random.Random(seed))
    for _ in range(45):
        at = dice.randrange(3)
        dice.choice([phones.edit, phones.send, phones.receive])(at)
        assert Counter(phones.versions(at)) == Counter(phones.known[at].keys())
    files = []
    for at, page in enumerate(phones.pages):
        if phones.known[at]:
            files.append(tmp_path / f"{at}.csv")
            files[-1].write_text(page.send("download_all").view["download"]["text"], encoding="utf-8")
    every = [pair for known in phones.known for pair in known.items()]
    newest = {own for own, edits in every if not any(own[0] == other[0] and edits < its for other, its in every)}
    if len({title for title, _ in newest}) < len(newest):
        with pytest.raises(BadInput, match="both have been changed"):
            analysis.scores(files)
    else:
        counted = analysis.scores(files).tables
        assert Counter((counted.evening(at).title, counted.evening(at).results()) for at in counted.counted) == Counter(
            newest
        )
