"""The author tries a hand: as its reader, from any seat, or with a rule switched."""

from dataclasses import replace
from functools import lru_cache
from typing import get_args

from kaarttafel import president
from kaarttafel.core import wire
from kaarttafel.core.options import as_typed
from kaarttafel.president.house_rules.idle import chosen
from kaarttafel.president.house_rules.rule_deck import RuleChange, drawable
from kaarttafel.table.actions import Action, Change
from kaarttafel.table.blocks import Blocks, Button, Buttons, Field, Grid, Panel, Text, View
from kaarttafel.table.exercises import solving
from kaarttafel.table.exercises.actions import Advise, GoTo, button
from kaarttafel.table.exercises.editing import in_view, rules_of
from kaarttafel.table.exercises.editor import player_name
from kaarttafel.table.exercises.exercise import Exercise, game_of
from kaarttafel.table.exercises.state import Mode, State, Trial, exercise_of
from kaarttafel.table.lessons.board import BEST, NOBODY
from kaarttafel.table.lessons.lesson import Lesson
from kaarttafel.table.lessons.lesson import Text as Words
from kaarttafel.table.lessons.play import Play
from kaarttafel.table.lessons.president import PresidentBoard
from kaarttafel.table.lessons.thirty_one import ThirtyOneBoard
from kaarttafel.table.president.advice import advice_blocks, advice_status, best_move
from kaarttafel.table.president.rule_words import change_words, is_named
from kaarttafel.table.screen import Context
from kaarttafel.table.thirty_one import player_coach
from kaarttafel.thirty_one.exact_odds.dealer import STANDS_ON
from kaarttafel.words import LANGUAGES, BadInput, say

_GROUPS_OF_PLAY = ("playing", "powers", "ending", "common")


def exercises(state: State) -> list[Exercise]:
    """The hand as it was made, and with the rule switched if one is."""
    made = exercise_of(in_view(state))
    if not state.trial.rule:
        return [made]
    record, rules = made.record(), rules_of(in_view(state))
    try:
        return [made, Exercise.read(record | {"rules": record["rules"] | rules.read_settings([state.trial.rule])})]
    except BadInput as error:
        raise BadInput("exercises.trying.impossible", cause=error.sentence) from None


@lru_cache(maxsize=64)
def _free(lesson: Lesson, mode: Mode, seat: int) -> Lesson:
    bots = NOBODY if mode == "all" else "careful" if lesson.position["bots"] == BEST else lesson.position["bots"]
    position = lesson.position | {"seat": seat, "bots": bots, "open": mode != "bots"}
    goal = Words(*(say(f"exercises.trying.about.{mode}", lang) for lang in LANGUAGES))
    return replace(lesson, position=position, win=None, goal=goal, hints=())


def play(state: State) -> Play:
    trial, lesson = state.trial, exercises(state)[-1].lesson
    seat = trial.seat % rules_of(in_view(state)).players
    return Play(lesson if trial.mode == "reader" else _free(lesson, trial.mode, seat), trial.progress)


def apply(state: State, action: Action) -> State:
    trial = state.trial
    if isinstance(action, Change):
        seat = action.fields.whole("seat", range(rules_of(in_view(state)).players), trial.seat)
        entered = {name: action.fields.text(name, getattr(trial, name)) for name in ("mode", "rule")}
        trial = wire.read(entered | {"seat": seat}, Trial)
    elif isinstance(action, Advise):
        trial = replace(trial, wants_advice=True)
    else:
        trial = replace(trial, progress=play(state).after(action))
    return replace(state, trial=trial)


def view(state: State, context: Context, undo: Button) -> View:
    lang, trial, playing, draft = context.lang, state.trial, play(state), in_view(state)
    is_active = playing.attempt.waits_for_learner

    def choice(name: str, value: object, choices: dict[str, str]) -> Field:
        return Field("choice", name, say(f"exercises.trying.{name}", lang), str(value), choices=choices, sends=Change)

    modes = {mode: say(f"exercises.trying.modes.{mode}", lang) for mode in get_args(Mode)}
    seats = {str(seat): player_name(draft.game, seat, lang) for seat in range(rules_of(draft).players)}
    more = [
        *(_advice(playing, context) if trial.wants_advice and is_active else ()),
        Buttons([button(Advise(), lang, enabled=is_active), button(GoTo("edit"), lang)], small=True),
        choice("mode", trial.mode, modes),
        choice("seat", trial.seat, seats) if trial.mode in ("bots", "open") else None,
        choice("rule", trial.rule, {"": say("exercises.trying.as_made", lang), **_switches(state, lang)}),
        *(_difference(state, lang) if trial.rule else ()),
    ]
    lead = "" if trial.mode == "reader" else say("exercises.trying.lead", lang)
    return playing.view(lang, undo, lead=lead, more=more, to_editor=False)


def _advice(playing: Play, context: Context) -> Blocks:
    board, lang = playing.attempt.board, context.lang
    if isinstance(board, PresidentBoard) and board.game.turn == board.seat:
        advice = best_move(board.game, context, open=board.is_open)
        return [Panel([Text(advice_status(advice, lang), "hint"), *advice_blocks(advice, board.game, lang)])]
    if isinstance(board, ThirtyOneBoard) and board.game.turn == board.seat:
        said, reasons = player_coach.hint(board.seen, STANDS_ON, lang)
        unseen = Text(say("exercises.trying.odds_only", lang), "quiet") if board.is_open else None
        return [Panel([Text(said.text(lang), "hint"), *reasons, unseen])]
    return [Text(say("lesson.best_move", lang, move=board.move_words(board.advice(lang)[0], lang)), "hint")]


def _switches(state: State, lang: str) -> dict[str, str]:
    """The rules that can be switched off or on, and that bear on the play of one hand."""
    rules = rules_of(in_view(state))
    options = rules.options()
    if not isinstance(rules, president.Rules):
        return {
            f"{name}={as_typed(value)}": say("exercises.setting", lang, name=option.title, value=option.label(value))
            for name, option in options.items()
            for value in (option.values if option.group == "scoring" else ())
            if value != getattr(rules, name)
        }
    changes = [*(RuleChange(name, options[name].default) for name in chosen(rules)), *drawable(rules, party=False)]
    return {
        change.key: change_words(change, rules).text(lang)
        for change in changes
        if options[change.name].group in _GROUPS_OF_PLAY and not change.needs_titles and is_named(change.name, lang)
    }


def _difference(state: State, lang: str) -> Blocks:
    """Who is to play, what is allowed and what wins, as the hand was made and with the rule switched."""
    both = exercises(state)
    options = [one.attempt.board.options() for one in both]

    def only(one: Exercise, own: list[str], other: list[str]) -> str:
        return solving.named(one.attempt, tuple(move for move in own if move not in other), lang, "and") or "–"

    def wins(one: Exercise) -> str:
        solution = state.solutions.get(one.key)
        return solving.verdict(one.attempt, solution, lang) if solution else say("exercises.verdict.working", lang)

    turns = [say("exercises.seat", lang, number=(game_of(one.record()).turn or 0) + 1) for one in both]
    is_alike = set(options[0]) == set(options[1])
    cells = {
        "turn": turns if turns[0] != turns[1] else [],
        "only": [] if is_alike else list(map(only, both, options, options[::-1])),
        "wins": list(map(wins, both)) if both[0].has_goal else [],
    }
    head = ["", *(say(f"exercises.trying.{column}", lang) for column in ("as_made", "switched"))]
    rows = [[say(f"exercises.trying.rows.{name}", lang), *row] for name, row in cells.items() if row]
    return [
        Grid(say("exercises.trying.caption", lang), head, rows) if rows else None,
        Text(say("exercises.trying.same_moves", lang), "quiet") if is_alike else None,
    ]
