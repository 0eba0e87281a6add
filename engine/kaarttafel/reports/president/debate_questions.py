"""The questions that tables argue about: the rules that each compares, and its answer in one sentence."""

from contextlib import suppress
from typing import NamedTuple

from kaarttafel.analysis.president import changes
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.analysis.president.statistics.measures import label, measure
from kaarttafel.president import Rules
from kaarttafel.president.house_rules.idle import idle
from kaarttafel.president.rulebook import dealing
from kaarttafel.words import Amount, BadInput, Sentence, brief_digits

# A classroom reads "beggar".
LAST = Sentence("debate.last")
MORE_PLAYERS = 3


class Question(NamedTuple):
    """A rule that is `off` or `on`, and the measure that settles it."""

    off: changes.Settings
    on: changes.Settings
    measure: str = "president_stays"

    def is_played(self, rules: Rules) -> bool:
        return rules.replace(**self.off) != rules

    def is_idle(self, rules: Rules) -> bool:
        return any(name in idle(rules) for name in self.on)

    def theirs(self, ours: Rules) -> Rules:
        """Our rules with the rule switched on; or off, if we play it in any form."""
        return ours.replace(**self.off if self.is_played(ours) else self.on)

    def side_with(self, ours: Rules, theirs: Rules) -> int:
        """Which side plays the rule: 0 for ours."""
        return int(not self.is_played(ours))

    def warned_about(self, ours: Rules, theirs: Rules) -> Rules:
        """The side whose idle rules the reader hears of. That others are idle without the rule is no news."""
        return ours if self.is_played(ours) else theirs


class _Exchange(Question):
    def is_played(self, rules: Rules) -> bool:
        """The question is about the president, whatever the others swap."""
        return bool(rules.exchange or dealing.exchange_size(rules.core, 0))

    def is_idle(self, rules: Rules) -> bool:
        """One of its options may be idle while cards still change hands."""
        return not dealing.exchanges(rules.core)


class _TableSize(Question):
    def theirs(self, ours: Rules) -> Rules:
        with suppress(BadInput):
            return ours.replace(players=ours.players + MORE_PLAYERS)
        return ours.replace(players=max(2, ours.players - MORE_PLAYERS))

    def side_with(self, ours: Rules, theirs: Rules) -> int:
        return int(theirs.players > ours.players)

    def warned_about(self, ours: Rules, theirs: Rules) -> Rules:
        return ours


_USUAL_EXCHANGE = {name: getattr(Rules(), name) for name in changes.NO_EXCHANGE}
QUESTIONS = {
    "exchange": _Exchange(changes.NOBODY_SWAPS | {"three_card_exchange": False}, _USUAL_EXCHANGE),
    "lead": Question({"first_lead": "beggar"}, {"first_lead": "president"}),
    "revolution": Question({"revolution": False}, {"revolution": True}, "beggar_comes_back"),
    "jokers": Question({"jokers": 0}, {"jokers": 4}, "beggar_comes_back"),
    "pass_once": Question({"pass_once": False}, {"pass_once": True}, "moves_per_round"),
    "reseat": Question({"reseat": False}, {"reseat": True}),
    "straights": Question({"straights": False}, {"straights": True}, "skill"),
    "table": _TableSize({}, {}, "no_choice"),
}


def asked(key: str) -> Sentence:
    return Sentence(f"debate.questions.{key}", last=LAST)


def measured(key: str) -> Sentence:
    """The measure, with the question's own word for the last player."""
    name = QUESTIONS[key].measure
    return Sentence("debate.answers.comes_back", last=LAST) if name == "beggar_comes_back" else label(name)


def recognised(ours: Rules, theirs: Rules, name: str) -> str | None:
    """The question that a debate about this measure comes down to, if any."""
    for key, question in QUESTIONS.items():
        with suppress(BadInput):
            if question.measure == name and question.theirs(ours) == theirs:
                return key
    return None


def side_names(key: str, ours: Rules, theirs: Rules) -> list[Sentence]:
    """What a chart calls our side and theirs."""
    on = QUESTIONS[key].side_with(ours, theirs)
    return [
        Sentence(f"debate.answers.{key}.{'on' if side == on else 'off'}", last=LAST, players=rules.players)
        for side, rules in enumerate((ours, theirs))
    ]


def answer(key: str, outcome: Outcome, weak: Outcome | None) -> Sentence:
    """Yes or no, with the figures of `outcome`. It names their bots where `weak` ones find otherwise."""
    name, sides = QUESTIONS[key].measure, outcome.experiment.sides
    found, verdict, on = outcome.difference(name), outcome.verdict(name), QUESTIONS[key].side_with(*sides)
    if found.a is None or found.b is None or found.low is None:
        return wording.verdict_words(outcome, name)
    verdicts = {verdict, weak.verdict(name) if weak else verdict}
    is_idle = QUESTIONS[key].is_idle(sides[on])
    if is_idle or (verdict == "same" and not any(one.difference for one in outcome.differences().values())):
        reply = "identical"
    elif verdict in ("same", "unsettled"):
        reply = verdict
    elif not outcome.is_noticeable(name):
        reply = "slight"
    elif verdicts == {"higher", "lower"}:
        reply = "depends"
    else:
        reply = f"{key}.{'higher' if (verdict == 'higher') == bool(on) else 'lower'}"
    figures, has_more_decks = _figures(name, found.a, found.b), sides[on].deck_count > sides[1 - on].deck_count
    facts = Sentence(
        f"debate.answers.{key}.figures",
        table=Sentence(f"debate.answers.{'players' if len(verdicts) == 1 else 'strong'}", count=sides[1 - on].players),
        more=Sentence("debate.answers.more_decks", players=sides[on].players) if has_more_decks else sides[on].players,
        on=figures[on],
        off=figures[1 - on],
        last=LAST,
    )
    return Sentence("debate.answers.sentence", reply=Sentence(f"debate.answers.{reply}", last=LAST), facts=facts)


def _figures(name: str, *values: float) -> list[Amount]:
    """Whole numbers, as long as those show the difference."""
    a, b = (value * (100 if measure(name).is_share else 1) for value in values)
    digits = max(int(abs(a - b) < 2), brief_digits(a), brief_digits(b))
    return [Amount(a, digits), Amount(b, digits)]
