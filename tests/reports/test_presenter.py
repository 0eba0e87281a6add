"""A report on a page of the book, asked as `page.js` asks it."""

import base64
import json
import subprocess
import sys

import pytest

from kaarttafel.analysis.scorebook import shares
from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.president import Rules
from kaarttafel.president.codes import write_code
from kaarttafel.reports import REPORTS, json_forms, named
from kaarttafel.reports.presenter import first_view, present
from kaarttafel.reports.president import debate
from kaarttafel.table.host import Host
from kaarttafel.words import LANGUAGES
from tests.reports.using import edit_by, final, labelled, opened, within, words

HOST = Host(LocalWorkers(at_once=2), public_url="http://klas.example/")


class Page:
    def __init__(self, report, query="", host=HOST, **request):
        self.request, self.host, self.form = {"report": report, "lang": "en", **request}, host, {}
        self.ask("open", query=query)

    def ask(self, action, **more):
        kept = {key: self.form[key] for key in ("settings", "drafts") if self.form}
        sent = json.loads(json.dumps(self.request | kept | {"action": action, **more}))
        lines = json.loads(json.dumps(list(present(sent, self.host)), allow_nan=False))
        self.form = lines[0].get("form", self.form)
        return lines

    def use(self, label, value=None, among=None):
        return self.ask("edit", values=edit_by(labelled(among or self.form["controls"], label), value))[-1]

    def result(self):
        *lines, last = self.ask("run")
        assert last == {"done": True}
        return [line for line in lines if "result" in line][-1]


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setitem(debate.PRECISIONS, "usual", 40)
    monkeypatch.setattr(shares, "MATCHES", 20)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", REPORTS)
def test_a_first_view_has_a_chart_without_any_worker(name, lang, monkeypatch):
    monkeypatch.setitem(debate.PRECISIONS, "usual", 5_000)
    view = json.loads(json.dumps(first_view({"report": name, "lang": lang}), allow_nan=False))
    assert view["result"]["tone"] != "bad"
    assert "plot" in [block["type"] for block in view["result"]["blocks"]]
    assert view["done"] == (view["progress"] == 1)


@pytest.mark.parametrize("name", REPORTS)
def test_the_settings_come_back_from_the_page_as_they_went(name):
    page = Page(name, "players=5&decks=2&seed=3")
    before = page.form
    page.ask("edit", values={})
    assert page.form == before
    fields = [block["name"] for block in within(page.form["controls"]) if block.get("type") == "field"]
    assert len(fields) == len(set(fields))


def test_a_page_gives_the_result_of_its_link():
    link = "players=3&b=bomb=true&seed=7"
    report = opened("debate", link)
    expected = json.loads(json.dumps(json_forms.result(report, final(report))))
    page = Page("debate", link)
    assert page.result()["result"] == expected
    assert page.form["address"] == "http://klas.example/en/dashboards/debate.html"
    assert Page("debate", page.form["query"][1:]).form == page.form


def test_a_refused_edit_is_one_sentence_and_changes_nothing():
    page = Page("exchange")
    before = page.form
    assert "from 2 to 16" in page.use("Players", "99")["error"]
    assert page.form == before


def test_what_is_typed_in_a_search_box_is_no_setting():
    page = Page("tactics")
    before = page.form["settings"]
    page.use("Look for another rule", "bomb")
    assert page.form["settings"] == before
    assert "rules.found_bomb" in json.dumps(page.form["controls"])


def test_reset_leaves_the_kept_group_and_the_class_stays_in_the_link():
    page = Page("tactics", class_code="4B", group={"code": write_code(Rules(players=6))})
    assert (page.form["settings"]["players"], "your group's rules" in words(page.form["notice"])) == ("6", True)
    page.ask("reset")
    assert (page.form["settings"]["players"], page.form["notice"]) == ("4", [])
    assert page.form["query"].endswith("&class=4B")


def test_a_chapter_chooses_its_controls():
    page = Page("exchange", "cards=1", controls=["cards"])
    assert [(block["name"], block["value"]) for block in page.form["controls"]] == [("cards", "1")]


def test_a_download_is_the_file_of_the_result():
    *_, saved, _ = Page("hand", "hand=K+Q+8").ask("download")
    assert saved["file"]["name"].startswith("kaarttafel_hand_hand=K-Q-8_")
    assert "Your cards: K Q 8" in saved["file"]["text"]
    assert list(Page("hand", "hand=").ask("download")[-1]) == ["error"]


def test_files_travel_in_the_settings_and_their_tables_in_the_fragment():
    page, sheet = Page("games"), base64.b64encode(b"Ann,Bo,Cy\n1,2,3\n2,1,3\n").decode()
    page.ask("edit", values={"files.add.monday.csv": sheet})
    line = page.result()
    assert "Ann" not in page.form["query"] and "Ann" in words(line["result"]["blocks"])
    reloaded = Page("games", fragment=line["query"].partition("#")[2])
    assert reloaded.result()["result"]["verdict"] == line["result"]["verdict"]
    page.use("monday.csv", among=[block for block in within(line["result"]["blocks"]) if "shortcuts" in block])
    assert page.form["settings"]["files"] == []


def test_a_page_cannot_make_the_server_read_a_file(tmp_path):
    (secret := tmp_path / "secret.csv").write_text("Ann,Bo\n1,2\n")
    page = Page("games")
    for sent in (
        {"values": {"files": str(secret)}},
        {"settings": {"files": str(secret)}},
        {"settings": {"files": [str(secret)]}},
    ):
        assert list(page.ask("edit", **sent)[-1]) == ["error"]
    assert Page("games", f"files={secret}").form["settings"]["files"] == []


@pytest.mark.parametrize(
    "sent",
    [
        [],
        {"report": "nothing"},
        {"report": "hand", "action": "dance"},
        {"report": "hand", "controls": ["lang"]},
        {"report": "hand", "action": "run", "settings": {"workers": 1}},
        {"report": "hand", "action": "run", "settings": {"rules": 1}},
        {"report": "hand", "action": "edit", "values": {"rules.nothing": "1"}},
        {"report": "debate", "action": "edit", "values": {"question": "why"}},
        {"report": "debate", "action": "edit", "values": {"a.load": ""}},
        {"report": "games", "action": "edit", "values": {"corrections.x|layout": "round"}},
    ],
)
def test_a_broken_request_gets_one_sentence(sent):
    (line,) = present(sent)
    assert list(line) == ["error"]


def test_without_workers_a_hand_is_answered_and_what_is_not_stored_says_so():
    assert Page("hand", "hand=9+9&dealer_stands=best", Host()).result()["result"]["tone"] == "goal"
    assert "needs the served site" in Page("hand", "dealer_stands=best&twos=four", Host()).ask("run")[-1]["error"]


def test_a_report_shows_only_controls_that_exist():
    for name in REPORTS:
        report = named(name)()
        assert all(map(report.control, (*report.CONTROLS, *report.FOLDED))), name


def test_no_report_loads_a_library_that_a_browser_lacks():
    code = """
import sys
from kaarttafel.reports import REPORTS, presenter
[presenter.first_view({"report": name, "lang": "en"}) for name in REPORTS]
print(*{"ipywidgets", "traitlets", "pandas", "plotly", "numba"} & set(sys.modules))"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split() == []
