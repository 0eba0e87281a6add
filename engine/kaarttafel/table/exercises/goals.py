"""The goal of an exercise: which ones a game has, and how they read."""

from dataclasses import fields, replace

from kaarttafel.core import wire
from kaarttafel.core.games import PRESIDENT, THIRTY_ONE
from kaarttafel.core.wire import Json
from kaarttafel.president import Round, Rules
from kaarttafel.president.bots.lineup import BOTS
from kaarttafel.president.rulebook.state import EFFECTS, RULE_OF_EFFECT
from kaarttafel.table.lessons.board import BEST
from kaarttafel.table.lessons.lesson import Win
from kaarttafel.table.president.rule_words import chosen_names, rule_name
from kaarttafel.thirty_one import Game, Phase
from kaarttafel.words import Audience, BadInput, Sentence, Series, known, quoted

# The first is the default.
OPPONENTS = {
    PRESIDENT: ("lowest", *(bot for bot in BOTS if bot != "lowest"), BEST),
    THIRTY_ONE: ("steady", "careful", BEST),
}
MOST_ROUNDS = 5
_OF_BOTH = ("any_of", "finish", "within")
_CONDITIONS = {
    PRESIDENT: ("place", "trick", "effect", "round", *_OF_BOTH),
    THIRTY_ONE: ("gain", "score", "dealer", "best_move", *_OF_BOTH),
}
_SCORES = (*map(str, range(2, 32)), "2-2", "bust")


def read_win(given: Json, game: Round | Game) -> Json:
    """The conditions that are set, checked against the position."""
    allowed = _CONDITIONS[PRESIDENT if isinstance(game, Round) else THIRTY_ONE]
    for key in given:
        if key not in allowed:
            raise BadInput("table.not_one_of", key="win", typed=quoted(key), values=Series(allowed, "or"))
    win = wire.read(given, Win, "win")
    highest = {"place": game.rules.players, "round": MOST_ROUNDS, "within": 99, "gain": 10**6}
    for key, high in highest.items():
        if given.get(key) is not None and not 1 <= given[key] <= high:
            raise BadInput("documents.out_of_range", key=key, value=given[key], low=1, high=high)
    for key, values in (("effect", EFFECTS), ("score", _SCORES)):
        if given.get(key) and given[key] not in values:
            raise BadInput("table.not_one_of", key=key, typed=quoted(given[key]), values=Series(values, "or"))
    for move in win.any_of:
        if refusal := game.refusal(move):
            raise BadInput("exercises.faults.answer", move=quoted(move), cause=refusal.sentence)
    if win.best_move and not has_odds(game):
        raise BadInput("exercises.faults.no_odds")
    return {key: value for key, value in wire.write(win).items() if value}


def has_odds(game: Round | Game) -> bool:
    return isinstance(game, Game) and game.phase is Phase.PLAYERS


def depends_on_others(win: Win) -> bool:
    """Whether the outcome turns on more than the first move."""
    return replace(win, any_of=(), best_move=False, within=0, finish=False) != Win()


def goal_words(win: Win) -> Sentence:
    """A sentence for each condition. It does not give `any_of` away."""
    told = []
    for name in (condition.name for condition in fields(Win)[::-1]):
        if value := getattr(win, name):
            rule = RULE_OF_EFFECT.get(value) if name == "effect" else None
            told.append(Sentence(f"exercises.goals.{name}", count=rule_name(rule) if rule else value))
    return Series(told or [Sentence("exercises.goals.none")], "space")


def opponents_name(against: str) -> Sentence:
    return Sentence(key if known(key := f"exercises.against.{against}") else f"bots.{against}.many")


def terms(game: Round | Game, win: Win, against: str, lang: str, *, is_open: bool) -> str:
    """What the reader must know besides the cards: the goal, the opponents if they matter, and the house rules."""
    told = [goal_words(win)]
    if win.best_move and (is_open or against == BEST):
        told.append(Sentence("exercises.goals.odds_only"))
    if depends_on_others(win):
        told.append(
            Sentence("exercises.defence" if against == BEST else "exercises.bots", bots=opponents_name(against))
        )
    if isinstance(game.rules, Rules):
        # The mild names suit every audience.
        names = list(chosen_names(game.rules, Audience(lang, "")).values())
    else:
        changed = [(game.rules.find_option(name), value) for name, value in game.rules.settings().items()]
        names = [
            Sentence("exercises.setting", name=option.title, value=option.label(value))
            for option, value in changed
            if option.group == "scoring" or option.name == "decks"
        ]
    told += [Sentence("exercises.house_rules", rules=Series(names))] * bool(names)
    return Series(told, "space").text(Audience(lang, ""))
