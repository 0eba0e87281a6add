"""The renderer by itself, on a blank page, with a small presenter that the tests can hold up or break."""

import base64
import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from kaarttafel.cards import DECK
from kaarttafel.core import wire
from kaarttafel.table import assets
from kaarttafel.table import blocks as v
from kaarttafel.table.actions import Bot, Change, Open, Print
from kaarttafel.table.president.moves import Pass, Play

PAGE = """<!doctype html><html lang="en"><title>Table</title><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width"><style>body {{ margin: 0 16px }} {style}</style>
<div style="height: {above}px"></div><div id="table"></div><div style="height: 200px"></div>
<script type="module">
import {{ mount }} from "/table.js";
const send = async (request) => {{
  const answer = await present(request);
  await window.held;
  if (window.offline) throw new Error();
  return answer;
}};
mount(document.getElementById("table"), {{ request: {{ screen: "try", lang: "en" }}, keep: "game", send }});
</script>"""
MODULES = assets.modules()
PHONE = {"width": 360, "height": 640}
MARKUP = "<img src=x onerror=alert(1)><b>&amp;"


class Table:
    """Playing takes the selected cards out of the hand; then `bots` moves follow by themselves."""

    def __init__(self, new_page):
        self.page = new_page("http://127.0.0.1", viewport=PHONE, reduced_motion="reduce")
        self.page.expose_function("present", self.present)
        self.actions = []
        self.status = self.page.get_by_role("status")

    def open(self, hand="3C 7H 7H 9S", *, extra=(), seats=4, bots=0, above=0, query=""):
        self.hand, self.extra, self.seats, self.bots = hand.split(), extra, seats, bots
        html = PAGE.format(style=assets.style(), above=above)
        self.page.route("**/*", lambda route: route.fulfill(body=html, content_type="text/html; charset=utf-8"))
        self.page.route(
            "**/*.js",
            lambda route: route.fulfill(body=MODULES[route.request.url.split("/")[-1]], content_type="text/javascript"),
        )
        self.page.goto(f"/{query}")
        self.settle()
        return self.page

    def settle(self):
        self.page.wait_for_selector(".kaarttafel:not([data-busy])")

    def hold(self):
        self.page.evaluate("void (window.held = new Promise((go) => (window.release = go)))")

    def release(self):
        self.page.evaluate("release()")
        self.settle()

    def present(self, request):
        state = request.get("state") or {"hand": self.hand, "pile": [], "bots": self.bots, "fields": {}}
        action = request.get("action") or {"type": "show"}
        if "hand" not in state or "bad" in request["visit"]["query"] or "refuse" in action.get("fields", {}).values():
            return {"error": "Refused."}
        if action["type"] != "show":
            self.actions.append(action)
        if action["type"] == "play":
            state["pile"] = action["cards"]
            for card in action["cards"]:
                state["hand"].remove(card)
        if action["type"] == "bot":
            state["bots"] -= 1
        if "changed" in action:
            state["fields"][action["changed"]] = action["fields"][action["changed"]]
        return {"state": state, "view": self.view(state, action)}

    def view(self, state, action):
        seats = [v.Seat(f"Player {n}", held=13, title="Vice-president", you=n == 0) for n in range(self.seats)]
        kept = [
            replace(b, value=state["fields"].get(b.name, b.value)) if isinstance(b, v.Field) else b for b in self.extra
        ]
        blocks = [
            v.Felt(seats, [v.Pile("Pile", v.cards(state["pile"], "en"))]),
            v.Status(),
            v.Hand("Your cards", v.cards(state["hand"], "en"), "many"),
            v.Buttons([v.Button(Play(), "Play", primary=True), v.Button(Pass(), "Pass")]),
            *kept,
        ]
        auto = v.Auto(Bot(), 10) if state["bots"] else None
        return wire.write(v.View(blocks, f"{action['type']}: {len(state['hand'])} left", auto=auto))


@pytest.fixture
def table(new_page):
    return Table(new_page)


def test_a_hand_is_played_by_keyboard_and_the_focus_stays_on_the_table(table):
    page = table.open()
    spoken = table.status.element_handle()
    for key in ("Tab", "ArrowRight", "Space", "End", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(table.status).to_have_text("play: 2 left")
    assert table.actions[0]["cards"] == ["7H", "9S"]
    assert spoken.text_content() == "play: 2 left"
    expect(page.locator("[data-action=play]")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(page.locator("[data-card='3C']")).to_be_focused()


def test_a_screen_reader_is_told_the_cards_and_how_many_each_seat_holds(table):
    page = table.open()
    expect(page.get_by_role("button", name="7 of hearts", exact=True)).to_have_count(2)
    assert "13 cards" in page.get_by_role("group", name="Player 2").aria_snapshot()


def test_twin_cards_are_selected_one_by_one(table):
    page = table.open()
    page.locator("[data-card='7H']").first.click()
    expect(page.locator("[aria-pressed=true]")).to_have_count(1)
    page.click("[data-action=play]")
    expect(page.locator("[data-card='7H']")).to_have_count(1)
    expect(page.locator("[data-card='7H']")).to_have_attribute("aria-pressed", "false")


def test_text_stays_text_and_a_link_runs_no_script(table):
    card = replace(v.card("7H", "en", note=MARKUP), corner=MARKUP)
    extra = [
        v.Felt([v.Seat(MARKUP, title=MARKUP, facts=[MARKUP], badge=MARKUP)], [v.Pile(MARKUP, [card])], [MARKUP]),
        v.Fold(MARKUP, MARKUP, [v.Text(MARKUP, lead=MARKUP), v.Heading(MARKUP), v.Lines([MARKUP])], open=True),
        v.Grid(MARKUP, [MARKUP], [[MARKUP]]),
        v.Field("choice", MARKUP, MARKUP, MARKUP, about=MARKUP, choices={MARKUP: MARKUP}),
        v.Link(MARKUP, " JavaScript:alert(1)"),
    ]
    page = table.open(extra=extra)
    assert page.locator("img, b, a[href]").count() == 0
    assert page.text_content(".kaarttafel").count(MARKUP) == 21


def test_the_largest_table_and_hand_can_be_tapped_on_a_phone(table):
    page = table.open(" ".join(DECK[:36]), seats=16)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert page.locator("[data-card]").evaluate_all(
        "(all) => all.every((c) => c.offsetWidth >= 30 && c.offsetHeight >= 44)"
    )
    for card in (DECK[0], DECK[8], DECK[9], DECK[17], DECK[35]):
        page.click(f"[data-card='{card}']")
    expect(page.locator("[aria-pressed=true]")).to_have_count(5)


def test_four_players_fit_a_phone_and_the_buttons_stay_where_they_are(table):
    page = table.open(" ".join(DECK[:13]))
    before = page.locator("[data-action=play]").bounding_box()
    assert before["y"] + before["height"] < PHONE["height"]
    for card in DECK[:8]:
        page.click(f"[data-card='{card}']")
    page.click("[data-action=play]")
    expect(table.status).to_have_text("play: 5 left")
    assert page.locator("[data-action=play]").bounding_box() == before


def test_a_double_tap_plays_once(table):
    page = table.open()
    # However long a busy machine takes between the two taps.
    page.evaluate("void (performance.now = () => 0)")
    page.dblclick("[data-action=pass]", delay=40)
    table.settle()
    table.hold()
    page.click("[data-action=play]")
    page.click("[data-action=play]")
    table.release()
    assert [action["type"] for action in table.actions] == ["pass", "play"]


def test_bots_wait_to_be_seen_and_a_tap_during_their_move_is_not_lost(table):
    page = table.open(bots=1, above=2000)
    page.wait_for_timeout(200)
    assert table.actions == []
    table.hold()
    page.click("[data-card='9S']")
    page.wait_for_selector("[data-busy]")
    page.click("[data-action=play]")
    table.release()
    assert [(action["type"], action["cards"]) for action in table.actions] == [("bot", []), ("play", ["9S"])]


def test_a_failed_send_changes_nothing_and_can_be_tried_again(table):
    page = table.open()
    page.evaluate("window.offline = true")
    page.click("[data-card='3C']")
    page.click("[data-action=play]")
    expect(table.status).to_contain_text("no answer")
    page.evaluate("window.offline = false")
    page.click("[data-action=play]")
    expect(table.status).to_have_text("play: 3 left")


def test_a_game_survives_a_reload_and_a_bad_link(table):
    page = table.open()
    page.click("[data-card='3C']")
    page.click("[data-action=play]")
    table.settle()
    page.reload()
    expect(table.status).to_have_text("show: 3 left")
    page.goto("/?bad=1")
    expect(table.status).to_have_text("Refused.")
    expect(page.locator("[data-card]")).to_have_count(3)


@pytest.mark.parametrize("kept", ['{"format":1,"state":{"odd":1}}', '{"format":2,"state":{}}', "{broken"])
def test_a_kept_game_that_cannot_be_opened_is_set_aside(table, kept):
    page = table.open()
    page.evaluate("(kept) => localStorage.setItem('game', kept)", kept)
    page.reload()
    expect(page.locator("[data-card]")).to_have_count(4)
    assert page.evaluate("localStorage.getItem('game.refused')") == kept


def play(page, card):
    page.click(f"[data-card='{card}']")
    page.click("[data-action=play]")
    expect(page.locator(f"[data-card='{card}']")).to_have_count(0)


def test_a_tab_that_has_missed_a_move_catches_up_instead_of_overwriting_it(table):
    page = table.open()
    page.evaluate("localStorage.game = localStorage.game.replace('\"3C\",', '')")
    page.click("[data-card='9S']")
    page.click("[data-action=play]")
    expect(table.status).to_contain_text("another tab")
    assert (table.actions, page.locator("[data-card]").count()) == ([], 3)


def test_full_storage_is_told_until_there_is_room_again(table):
    page = table.open()
    page.evaluate("window.set = Storage.prototype.setItem; void (Storage.prototype.setItem = () => { throw Error() })")
    play(page, "3C")
    expect(page.get_by_role("alert")).to_contain_text("cannot save")
    page.evaluate("void (Storage.prototype.setItem = set)")
    play(page, "9S")
    expect(page.get_by_role("alert")).to_be_empty()


def test_a_reload_without_an_answer_shows_the_kept_game_and_goes_on_later(table):
    page = table.open()
    play(page, "3C")
    page.add_init_script("window.offline = true")
    page.reload()
    expect(table.status).to_contain_text("no answer")
    expect(page.locator("[data-card]")).to_have_count(3)
    page.evaluate("window.offline = false")
    play(page, "9S")
    expect(table.status).to_have_text("play: 2 left")


def test_quick_changes_and_the_caret_survive_slow_answers(table):
    switches = [v.Field("switch", name, name, False, sends=Change) for name in "abc"]
    page = table.open(extra=[*switches, v.Field("text", "name", "Name")])
    table.hold()
    for name in "abc":
        page.click(f"[name={name}]")
    page.fill("[name=name]", "Aa")
    page.keyboard.press("ArrowLeft")
    table.release()
    page.keyboard.type("nn")
    expect(page.locator("[name=name]")).to_have_value("Anna")
    assert json.loads(page.evaluate("localStorage.game"))["state"]["fields"] == dict.fromkeys("abc", True)


def test_refused_cards_go_back_so_that_the_next_try_is_only_what_was_tapped(table):
    page = table.open(extra=[v.Field("text", "t", "T")])
    page.fill("[name=t]", "refuse")
    page.click("[data-card='3C']")
    page.click("[data-action=play]")
    expect(table.status).to_have_text("Refused.")
    page.fill("[name=t]", "")
    page.click("[data-card='9S']")
    page.click("[data-action=play]")
    expect(table.status).to_have_text("play: 3 left")
    assert table.actions[-1]["cards"] == ["9S"]


def test_a_refused_choice_goes_back(table):
    page = table.open(extra=[v.Field("choice", "c", "C", "fine", choices={"fine": "1", "refuse": "2"}, sends=Change)])
    page.select_option("[name=c]", "refuse")
    expect(table.status).to_have_text("Refused.")
    expect(page.locator("[name=c]")).to_have_value("fine")


def test_picked_cards_are_written_as_the_reader_sees_them(table):
    page = table.open(extra=[v.Field("cards", "c", "Cards", "3C", deck=v.cards(["KH", "TS", "X"], "nl"))])
    for card in ("KH", "X", "TS"):
        page.click(f"[data-pick={card}]")
    expect(page.locator("[name=c]")).to_have_value("3C H♥ joker 10♠")
    page.get_by_label("Remove the last card").click()
    expect(page.locator("[name=c]")).to_have_value("3C H♥ joker")


def test_a_file_is_sent_as_its_bytes_unless_it_is_too_large(table, tmp_path):
    page = table.open(extra=[v.Field("file", "f", "File", sends=Open)])
    record = tmp_path / "record.json"
    record.write_bytes(bytes(5_000_001))
    page.set_input_files("[name=f]", record)
    expect(table.status).to_contain_text("5 MB")
    record.write_bytes("{}".encode("utf-16"))
    page.set_input_files("[name=f]", record)
    expect(table.status).to_contain_text("open")
    assert [base64.b64decode(action["fields"]["f"]) for action in table.actions] == [record.read_bytes()]


def test_a_link_is_copied_where_the_browser_has_no_clipboard_to_offer(table):
    table.page.add_init_script("delete Navigator.prototype.clipboard")
    page = table.open(extra=[v.Link("Here", "nl/a.html?b=1", copy="Copy"), v.Field("text", "t", "Paste")])
    # The button would take its own label back after a moment.
    page.evaluate("void (window.setTimeout = () => 0)")
    page.click("[data-action=copy]")
    expect(page.locator("[data-action=copy]")).to_have_text("Link copied")
    page.press("[name=t]", "ControlOrMeta+v")
    expect(page.locator("[name=t]")).to_have_value("http://127.0.0.1/nl/a.html?b=1")


def test_a_long_sheet_prints_alone_on_one_page(table):
    table.page.add_init_script("window.print = () => dispatchEvent(new Event('beforeprint'))")
    sheet = v.Panel([v.Text("A rule that needs a whole sentence. " * 4) for _ in range(24)], "sheet")
    page = table.open(extra=[sheet, v.Buttons([v.Button(Print(), "Print")])])
    page.click("[data-action=print]")
    page.emulate_media(media="print")
    expect(page.locator(".kaarttafel")).to_be_hidden()
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4", margin={"top": "1cm", "bottom": "1cm"}))) == 1
    assert table.actions == []
