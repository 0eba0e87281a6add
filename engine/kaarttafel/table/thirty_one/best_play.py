"""The best-play solution for a table: stored for the usual rules, and otherwise solved by the host on request."""

from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass

from kaarttafel.core.jobs import Busy
from kaarttafel.table.actions import Action
from kaarttafel.table.blocks import Auto
from kaarttafel.table.host import Host
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.best_play.solution import SOLUTION, FirstCard, Solution, solved_for, stored_solution
from kaarttafel.thirty_one.hands import kind_of
from kaarttafel.words import Sentence

_MOST_KEPT = 40
_ASK_AGAIN_MS = 2000
# A solve takes seconds or minutes, so no tap waits for it.
_asked: dict[tuple[Rules, str], Future[Solution]] = {}


class Wait(Action):
    """See whether the host has finished solving."""


def cached_solution(rules: Rules, first: str) -> Solution | None:
    """A solution that is stored or already fetched, without asking the host."""
    asked = _asked.get((solved_for(rules), kind_of(first)))
    is_solved = asked and asked.done() and not asked.cancelled() and not asked.exception()
    return asked.result() if asked and is_solved else stored_solution(rules, first)


@dataclass(frozen=True)
class OnRequest:
    """Looks up a solution, or starts a background solve. Gives None until that is done, and without workers."""

    host: Host

    def __call__(self, rules: Rules, first: str) -> Solution | None:
        workers = self.host.workers
        if (known := cached_solution(rules, first)) or not workers or not workers.is_ready(SOLUTION):
            return known
        question = solved_for(rules), kind_of(first)
        asked = _asked.get(question)
        if asked and not asked.done():
            workers.renew(asked)
            return None
        _asked.pop(question, None)
        for oldest in [key for key, future in list(_asked.items()) if future.done()][:-_MOST_KEPT]:
            _asked.pop(oldest, None)
        # Where the host has no room for a solve, the table's next request tries again.
        with suppress(Busy):
            _asked[question] = workers.start(SOLUTION, FirstCard(*question))
            # If the earlier request has failed, this raises its error.
            return asked.result() if asked and not asked.cancelled() else None
        return None

    @property
    def excuse(self) -> Sentence:
        """Why there is no solution."""
        return Sentence("coach31.solving" if self.host.workers else "coach31.no_solver")

    def wait(self) -> Auto | None:
        """The action that polls for the solution, for a view that cannot be shown without it."""
        return Auto(Wait(), _ASK_AGAIN_MS) if self.host.workers else None


NO_HOST = OnRequest(Host())
