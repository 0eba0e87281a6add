"""Sharing pieces with helpers whose answers come late, wrong or never."""

import json
import random

import pytest

from kaarttafel.analysis import jobs
from kaarttafel.core.jobs import Job
from kaarttafel.site.export import web_workers
from kaarttafel.site.export.web_workers import WebWorkers, answer_as_helper

SQUARE = Job("toy.square", int, int)


class Helpers:
    def __init__(self, ready):
        self.ready, self.is_started, self.inbox, self.answered = ready, False, [], 0

    def start(self):
        self.is_started = True

    def send(self, *message):
        self.inbox.append(message)

    def answer(self, workers, count=1, fails=False):
        for number, _, question in self.inbox[:count]:
            workers.hear(number, "" if fails else json.dumps(json.loads(question) ** 2))
            self.answered += not fails
        del self.inbox[:count]


@pytest.fixture
def done_here(monkeypatch):
    asked = []
    monkeypatch.setitem(jobs._functions, SQUARE, lambda side, workers: asked.append(side) or side**2)
    return asked


@pytest.mark.parametrize("seed", range(30))
def test_answers_come_in_order_whatever_the_helpers_do(done_here, seed):
    dice = random.Random(seed)
    helpers, found = Helpers(dice.randrange(3)), []
    workers = WebWorkers(helpers)
    for answer in workers.answers(SQUARE, range(25)):
        found += [] if answer is None else [answer]
        helpers.answer(workers, dice.randrange(3) * (seed % 3), fails=dice.random() < 0.2)
    assert found == [side**2 for side in range(25)]
    assert len(done_here) == len(set(done_here))


def test_a_helper_as_quick_as_this_worker_does_half_of_the_work(done_here):
    helpers, seen = Helpers(1), 0
    workers = WebWorkers(helpers)
    for _ in workers.answers(SQUARE, range(40)):
        helpers.answer(workers, len(done_here) - seen)
        seen = len(done_here)
    assert len(done_here) <= 21


def test_helpers_start_only_for_long_work(done_here, monkeypatch):
    helpers = Helpers(0)
    assert list(WebWorkers(helpers).answers(SQUARE, [1, 2, 3])) == [1, 4, 9]
    assert not helpers.is_started
    monkeypatch.setattr(web_workers, "SECONDS_ALONE", -1)
    list(WebWorkers(helpers).answers(SQUARE, [1, 2, 3]))
    assert helpers.is_started


def test_a_long_solve_shows_its_progress_and_can_be_dropped(monkeypatch):
    steps = []

    def slowly(side, workers):
        for share in (0.25, 0.5):
            steps.append(share)
            yield share
        return side**2

    monkeypatch.setitem(jobs._functions, SQUARE, slowly)
    workers, done = WebWorkers(Helpers(1)), {}
    assert list(workers.answers(SQUARE, [3], done)) == [None, None, 9]
    assert next(workers.answers(SQUARE, [4], done)) is None
    assert (done, steps) == ({3: 0.5, 4: 0.25}, [0.25, 0.5, 0.25])


def test_a_helper_refuses_work_that_needs_other_jobs(monkeypatch):
    monkeypatch.setitem(jobs._functions, SQUARE, lambda side, workers: side and workers.ask(SQUARE, 0))
    assert answer_as_helper(SQUARE.name, "0") == "0"
    with pytest.raises(LookupError):
        answer_as_helper(SQUARE.name, "1")
