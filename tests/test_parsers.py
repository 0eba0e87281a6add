"""Whatever a user brings gives a result or a refusal of one line. Each case is real input with a slip or two in it.

`KAARTTAFEL_FUZZ=20` tries twenty times as many.
"""

import copy
import json
import os
import re
from itertools import count
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import HealthCheck, given, note, settings
from hypothesis import strategies as st

from kaarttafel import documents, president, thirty_one
from kaarttafel.analysis.president import sweep
from kaarttafel.analysis.president.simulator.experiment import read_bots
from kaarttafel.cards import read_cards
from kaarttafel.president import notation
from kaarttafel.president.codes import read_code, write_code
from kaarttafel.president.puzzles import puzzles_in_a_round
from kaarttafel.president.referee.question import read_question
from kaarttafel.president.scorebook.evening import MOST_ROUNDS, Evening
from kaarttafel.president.scorebook.saved import as_csv
from kaarttafel.reports import REPORTS, WATCHED, named, presenter
from kaarttafel.table import Host, present
from kaarttafel.table.presenter import SCREENS
from kaarttafel.table.president import scorebook_links
from kaarttafel.table.president.group import Agreement
from kaarttafel.thirty_one import moves, records, situation
from kaarttafel.thirty_one.exact_odds import dealer
from kaarttafel.words import LANGUAGES, BadInput, read_whole
from tests.damage import ODD_VALUES
from tests.released.seeing import parts
from tests.reports.using import controls, within
from tests.scorebook.reading import read_text
from tests.stand_in_workers import StillCompiling
from tests.table.tools import EVERYTHING

STORED = json.loads((Path(__file__).parent / "released/37a1f56/stored.json").read_text(encoding="utf-8"))
# `²`, `٣` and `①` pass `isdigit`, and `ß` and `İ` grow when their case changes.
SLIPS = [*" ,;:=.-!?/\"'\n\t\x00019AXTx²٣①ßİé♥\ufe0f\u202e\ufeff\ud800", "", "..", "10", "9" * 25, "nan", "inf", "{0}"]
SHEET = "Ronde;Zoë;Bo;Cas\n1;1;2;3\n2;3;1;2\n3;2;3;1\n"
(EVENING,) = read_text(SHEET)
# A host that is still compiling, so that no request sets a long search going.
BUSY = Host(workers=StillCompiling())


def fuzz(examples):
    more = int(os.environ.get("KAARTTAFEL_FUZZ", "1"))
    quiet = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
    return settings(max_examples=examples * more, derandomize=True, **quiet)


def mistyped(dice, text):
    """One word or letter is replaced, or has something put before it."""
    pieces = re.findall(dice.choice([r"\w+|\W", r"(?s)."]), text)
    at = dice.randint(0, len(pieces))
    return "".join([*pieces[:at], dice.choice([*SLIPS, *pieces[:9]]), *pieces[at + dice.randint(0, 1) :]])


def near(dice, value):
    """A copy with one part changed, at any depth: mostly into another of its kind, and also inside a link's token."""
    if isinstance(value, str) and value.startswith("1eN") and dice.randint(0, 3):
        return documents.pack_link(near(dice, documents.unpack_link(value)))
    if not dice.randint(0, 7):
        return dice.choice(ODD_VALUES)
    if isinstance(value, str):
        return mistyped(dice, value)
    if isinstance(value, int):
        return not value if isinstance(value, bool) else dice.choice([value + 1, value - 1, -1, 0, 16, 10**6])
    if not value:
        return dice.choice(ODD_VALUES)
    changed, key = copy.copy(value), dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if dice.randint(0, 7):
        changed[key] = near(dice, value[key])
    else:
        del changed[key]
    return changed


def outcome(read, *brought):
    note(ascii(brought))
    try:
        read(*brought)
    except BadInput as refusal:
        for lang in LANGUAGES:
            assert refusal.text(lang).isprintable() and 10 < len(refusal.text(lang)) < 1000


DICE = st.randoms(use_true_random=False)
ROUND = president.Round.from_hands(president.Rules(jokers=2, wild_jokers=True, jump_in=True), ["7H 7S X", "8C", "9D"])
TYPED = {
    "cards": (read_cards, "7H 10♠ Q♥️ X", "7h,7s;KD"),
    "cards as spoken": (lambda text: read_cards(text, suit_optional=True, as_spoken=True), "twee boeren", "A 10 7"),
    "a hand of 31": (lambda text: situation.read(text, hidden=True), "? 10 7", "aas heer"),
    "a move of Presidenten": (notation.read_move, "6H 7H X=5H!", "2: 7H 7S", "ik pas"),
    "a move in a round": (ROUND.play, "7H 7S X=7C", "0: 7H"),
    "a trick for the referee": (lambda text: read_question(EVERYTHING, text, "9H"), "7H, pass, 8S"),
    "a move of 31": (moves.read_move, "bet 10", "hide 2 sorted", "draw"),
    "a dealer": (dealer.read_dealer, "27", "best"),
    "rules of Presidenten": (lambda text: president.Rules.read(text.split(",")), "bomb,jokers=2,lower_rank=7"),
    "rules of 31": (lambda text: thirty_one.Rules.read(text.split(",")), "players=3,decks=2,min_bet=2"),
    "a rule code": (read_code, "AKRVM-2HQ16", write_code(EVERYTHING)),
    "a number": (read_whole, "2.000", "−12,0"),
    "bots": (read_bots, "careful,lowest,random,lowest", "mixed"),
    "a grid": (lambda text: sweep.read_grid(text.split(" ")), "bomb jokers=0,2,4 players=3..8"),
    "JSON": (documents.read_json, '{"format": 1, "moves": ["7H\\n", -1.5e3, null]}'),
    "a score sheet": (read_text, SHEET, as_csv([EVENING], "nl"), "Bo > Cas > Zoë\nCas > Zoë > Bo"),
    "a link to an evening": (read_text, f"Kijk: /scorebook.html?evening={scorebook_links.pack(EVENING)}"),
}


@pytest.mark.parametrize("kind", TYPED)
@fuzz(15)
@given(DICE)
def test_typed_text(kind, dice):
    read, *samples = TYPED[kind]
    for text in samples:
        assert read(text) is not None
        for _ in range(3):
            outcome(read, text := mistyped(dice, text))


@fuzz(100)
@given(DICE)
def test_records_of_both_games(dice):
    record = dice.choice(STORED["records"])["record"]
    readers = [president.read_match, lambda it: read_text(json.dumps(it))]
    outcome(dice.choice(readers) if record["game"] == "president" else records.replay, near(dice, record))


@fuzz(20)
@given(DICE)
def test_the_table_of_a_sweep_that_is_resumed(tmp_path_factory, dice):
    path = tmp_path_factory.getbasetemp() / "sweep.csv"
    table = sweep.Sweep(path, {"bomb": [False, True]}, {}, "lowest", 100, 3, 1)
    rows = [table._head, ["true", *[0.25] * len(sweep.FIGURES), *table._settings.values()]]
    head, row = (sweep._line(cells, ";").decode() for cells in rows)
    path.write_text(head + row)
    assert len(table.missing()) == 1
    path.write_text(dice.choice([head + mistyped(dice, row), mistyped(dice, head + row)]), errors="replace")
    outcome(table.missing)


def opening(screen):
    """A first request, by a link that uses all that the screen reads from one."""
    query = Agreement(president.Rules(bomb=True), "Club", {"beggar": "Kees"}, notes=("Bo deals",)).link()
    match screen:
        case "odds":
            query = {"hand": "10 9 7", "dealer": "? 8", "gone": "A", "dealer_stands": "27", "decks": "2"}
        case "thirty_one" | "drill":
            query = {"dealer_stands": "27", "decks": "2"}
        case "scorebook":
            query["evening"] = scorebook_links.pack(EVENING)
        case "puzzles":
            puzzle = next(found for seed in count(2) for found in puzzles_in_a_round(president.Rules(), seed))
            query = {"puzzle": documents.pack_link(puzzle.game.record()), "best": puzzle.best}
    setup = {"id": "first-hand"} if screen == "lesson" else {}
    return {"screen": screen, "lang": "nl", "setup": setup, "visit": {"seed": 5, "query": query}}


def next_requests(request, answer):
    """What a reader can do in this view: press a button, change a field, follow a link, or reload."""
    blocks = list(parts(answer["view"]))
    fields = {block["name"]: block["value"] for block in blocks if block.get("type") == "field"}
    cards = [part["card"] for block in blocks if block.get("type") == "hand" for part in parts(block) if "card" in part]
    actions = [{"type": b["action"], **b["args"]} for b in blocks if "args" in b and b.get("enabled", True)]
    actions += [{"type": b["sends"], "changed": b["name"]} for b in blocks if b.get("sends")][:3]
    # Advice takes no input of its own, and much time.
    actions = [action for action in actions if action["type"] != "advise"]
    later = request | {"state": answer["state"]}
    links = [dict(parse_qsl(urlsplit(block["address"]).query)) for block in blocks if block.get("type") == "link"]
    reloads = [later | {"visit": {"seed": 5, "query": query}} for query in [{}, *links[:1]]]
    return reloads + [later | {"action": action | {"fields": fields, "cards": cards[:1]}} for action in actions]


@pytest.fixture(scope="module", params=list(SCREENS))
def requests(request):
    """The requests of a short visit, which tries each kind of action before it repeats one."""
    first = opening(request.param)
    made, waiting = [], [first]
    while waiting and len(made) < 12:
        kinds = [asked.get("action", {}).get("type") for asked in made]
        waiting.sort(key=lambda asked: kinds.count(asked.get("action", {}).get("type")))
        made.append(waiting.pop(0))
        if "error" not in (answer := present(made[-1], BUSY)):
            waiting = next_requests(first, answer) + waiting
    assert len(made) == 12, answer
    return made


@fuzz(20)
@given(DICE)
def test_requests_to_each_screen(requests, dice):
    request = dice.choice(requests)
    part = dice.choice([part for part in ("visit", "state", "state", "action") if part in request])
    answer = present(request | {part: near(dice, request[part])}, BUSY)
    assert answer["error"].isprintable() if "error" in answer else json.dumps(answer["view"])


@pytest.mark.parametrize("name", REPORTS)
@fuzz(10)
@given(DICE)
def test_links_to_each_dashboard(name, dice):
    report = named(name)()
    link = report.parameters({}) | {"decks": "2", "b.jokers": "2", "evening": scorebook_links.pack(EVENING)}
    key = dice.choice(list(link))
    for refusal in report.follow_link({key: str(near(dice, link[key]))}):
        assert refusal.text("en").isprintable() and refusal.text("en") != refusal.text("nl")


@pytest.mark.parametrize("name", REPORTS | WATCHED)
@fuzz(10)
@given(DICE)
def test_settings_and_edits_sent_to_each_report(name, dice):
    report = named(name)()
    settings = {key: report.setting(key).written(value) for key, value in report.settings().items()}
    field = dice.choice([block for block in within(controls(report)) if block.get("type") == "field"])
    request = {"report": name, "action": "edit", "settings": settings, "values": {field["name"]: str(field["value"])}}
    part = dice.choice(["settings", "values"])
    *_, last = presenter.present(request | {part: near(dice, request[part])})
    assert last.get("done") or last["error"].isprintable()


def test_half_a_surrogate_pair_in_a_field_stays_out_of_a_link():
    answer = present(opening("odds") | {"action": {"type": "change", "fields": {"fourteen": "fourteen\ud800"}}})
    assert answer["state"]["fourteen"] == "fourteen?"


def test_links_are_refused_at_the_one_that_passes_the_limit_on_rounds():
    long = scorebook_links.pack(Evening(EVENING.names, EVENING.rounds[:1] * (MOST_ROUNDS // 8 + 1)))
    with pytest.raises(BadInput, match="rounds"):
        read_text(f"?evening={long} " * 8 + "?evening=broken")
