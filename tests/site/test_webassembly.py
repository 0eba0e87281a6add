"""The export's own archives, in Pyodide under Node, give the answers of native code."""

import json
import random
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from kaarttafel import thirty_one
from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.simulator.places import PLACES
from kaarttafel.analysis.president.statistics.estimates import PLAY
from kaarttafel.analysis.thirty_one.evening import results
from kaarttafel.analysis.thirty_one.evening.side import Piece
from kaarttafel.analysis.thirty_one.exact_edge import answers
from kaarttafel.analysis.thirty_one.exact_edge.question import Question
from kaarttafel.analysis.workers import LocalWorkers, answer_json
from kaarttafel.core import wire
from kaarttafel.president.advice.jobs import ADVISE, REVIEW, ReviewFurther, WhatIsBest
from kaarttafel.president.bots.ask_bot import MOVE, Turn
from kaarttafel.reports import REPORTS, presenter
from kaarttafel.site.export import assembling, tools
from kaarttafel.table.host import Host
from kaarttafel.thirty_one.best_play.solution import SOLVE, FirstCard
from tests.analysis.test_stored import flat
from tests.analysis.thirty_one.test_evening import random_side
from tests.president.mixes import random_match, random_rules

pytestmark = pytest.mark.slow
MIXES = 40
START = """
import json, types
from kaarttafel.site.export import answering
engine = answering.start(types.SimpleNamespace(ready=0, start=lambda: None))
"""


@pytest.fixture(scope="module")
def in_pyodide(tmp_path_factory):
    folder, packages = tmp_path_factory.mktemp("engine"), tools.packages()
    for name, content in assembling.engine_folder(packages).items():
        (folder / name).write_bytes(content)

    def run(code):
        (folder / "code.py").write_text(START + code, encoding="utf-8")
        command = ["node", Path(__file__).with_name("in_pyodide.mjs"), packages, folder]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return json.loads((folder / "answer.json").read_bytes())

    return run


def both_answers(in_pyodide, asked):
    """As text, for each job and question: that of WebAssembly, and that of native code."""
    written = [(job.name, json.dumps(wire.write(question))) for job, question in asked]
    there = in_pyodide(f"json.dumps([engine.job(*one) for one in {written!r}])")
    return zip(there, (json.dumps(answer_json(name, json.loads(question))) for name, question in written), strict=True)


def test_counts_and_advice_are_the_same_byte_for_byte_under_random_rules(in_pyodide):
    asked = []
    for seed in range(MIXES):
        dice = random.Random(seed)
        rules = random_rules(dice)
        bots = ",".join(dice.choices(["random", "lowest", "careful"], k=rules.players))
        asked += [(job, Experiment((rules,), bots, 6, 4, dice.randrange(2**32))) for job in (PLAY, PLACES)]
        rounds = [match.round for match in random_match(seed)]
        game = dice.choice([game for game in rounds if not game.over])
        asked += [(ADVISE, WhatIsBest(game.record(), seed % 4 == 0)), (MOVE, Turn(game.record(), (seed, 0, 0), 100))]
        if seed % 10 == 0:
            asked.append((REVIEW, ReviewFurther(next(game for game in rounds if game.over).record(), 0, None)))
    for case, (there, here) in zip(asked, both_answers(in_pyodide, asked), strict=True):
        assert there == here, case


def test_the_odds_of_31_agree(in_pyodide):
    questions = [
        Question.of({"decks": 2}, hides="last"),
        Question.of({"aces": "one_low"}, 28, player_stands=25, gone="4 A"),
    ]
    asked = [(answers.SOLVE, answers.Piece(question, chart=not question.player_stands)) for question in questions]
    asked += [(answers.SOLVE, answers.Piece(Question.of(gone="T"), 3, 16, chart=True))]
    asked += [(SOLVE, FirstCard(thirty_one.Rules(decks=1, aces="one_low"), "T"))]
    for there, here in both_answers(in_pyodide, asked):
        assert flat(json.loads(there)) == pytest.approx(flat(json.loads(here)), abs=1e-9)


def test_evenings_of_31_are_the_same_byte_for_byte_under_random_rules(in_pyodide):
    usual_counting = {name: getattr(thirty_one.Rules(), name) for name in ("twos", "aces", "fourteen")}
    sides = [replace(side, rules=side.rules.replace(**usual_counting)) for side in map(random_side, range(MIXES))]
    asked = [(job, Piece(side, 7, 5)) for side in sides for job in (results.PLAY, results.ROWS)]
    for case, (there, here) in zip(asked, both_answers(in_pyodide, asked), strict=True):
        assert there == here, case


LINKS = {
    "debate": "players=3&b=bomb=true,jokers=1&precision=quick&seed=4000000000",
    "exchange": "players=2&duel_exchange=true&bots=lowest",
    "find": "players=2&changes=1",
    "tactics": "players=2&habit=lead_low",
    "games": "",
    "hand": "hand=K+5&dealer=%3F+T+7+3&decks=2",
    "strategy": "hides=last&gone=A",
    "edge": "player_stands=27",
    "evening": "question=shuffle&players=2&hands=20&evenings=100&seed=5",
}
LAST_LINE = """
def last_result(presenter, host, name, query):
    request = {"report": name, "lang": "nl", "query": query}
    form = next(presenter.present(request, host))["form"]
    assert not form["notice"], form["notice"]
    *lines, end = presenter.present(request | {"action": "run", "settings": form["settings"]}, host)
    assert end == {"done": True}, end
    return [line["result"] for line in lines if "result" in line][-1]
"""


@pytest.mark.parametrize("name", REPORTS)
def test_a_link_to_a_report_gives_the_same_result(in_pyodide, name):
    here = {}
    exec(LAST_LINE, here)
    expected = json.loads(json.dumps(here["last_result"](presenter, Host(LocalWorkers()), name, LINKS[name])))
    call = f"last_result(presenter, engine._host(''), {name!r}, {LINKS[name]!r})"
    found = in_pyodide(f"from kaarttafel.reports import presenter{LAST_LINE}json.dumps({call})")
    assert flat(found) == pytest.approx(flat(expected), abs=1e-9)
