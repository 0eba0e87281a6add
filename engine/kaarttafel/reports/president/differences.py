"""The differences between the two sides of a debate, and what each of them does."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from kaarttafel.analysis.president import changes
from kaarttafel.analysis.president.changes import Settings
from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.president import Rules
from kaarttafel.words import BadInput, say

# The parts of a debate need only show which difference matters, so they get this share of its matches.
SMALLER = 4


@dataclass(frozen=True)
class Contrast:
    """What a reader counts as one difference: their settings for some options, and ours for the same."""

    theirs: Settings
    ours: Settings

    def key(self, how: str) -> str:
        return f"{how} {changes.as_text(self.theirs)}"


def contrasts(ours: Rules, theirs: Rules) -> list[Contrast]:
    """Having no exchange is one difference, although it takes more settings."""
    there, back = ours.changes_to(theirs), theirs.changes_to(ours)
    groups = [[name] for name in there]
    if changes.is_no_exchange(there):
        swaps = [name for name in there if name in changes.NOBODY_SWAPS]
        groups = [swaps, *([name] for name in there if name not in swaps)]
    return [Contrast({name: there[name] for name in names}, {name: back[name] for name in names}) for names in groups]


def experiments(whole: Experiment) -> dict[str, Experiment]:
    """With several differences, each `alone` on our rules, and each `added` last to all the others."""
    ours, theirs = whole.sides
    found, parts = contrasts(ours, theirs), {}
    for contrast in found if len(found) > 1 else ():
        # Some settings only go together, such as a large table and a second deck.
        with suppress(BadInput):
            parts[contrast.key("alone")] = ours, ours.replace(**contrast.theirs)
        with suppress(BadInput):
            parts[contrast.key("added")] = theirs.replace(**contrast.ours), theirs
    return {key: replace(whole, sides=sides, matches=whole.matches // SMALLER) for key, sides in parts.items()}


def effects(contrast: Contrast, outcomes: Mapping[str, Outcome], measure: str, lang: str) -> str:
    """What one difference does to a measure, as far as that is known."""
    known = (how for how in ("alone", "added") if contrast.key(how) in outcomes)
    return " ".join(_effect(how, outcomes[contrast.key(how)], measure, lang) for how in known)


def _effect(how: str, outcome: Outcome, measure: str, lang: str) -> str:
    found = outcome.difference(measure)
    a, b, change, interval = wording.difference_cells(measure, found, lang)
    if found.low == found.high == 0:
        return say(f"debate.differences.{how}_nothing", lang)
    return say(f"debate.differences.{how}", lang, a=a, b=b, change=change, interval=interval)
