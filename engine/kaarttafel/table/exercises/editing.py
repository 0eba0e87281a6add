"""What the editor's fields and buttons do to a draft."""

import random
import re
from contextlib import suppress
from dataclasses import replace

from kaarttafel import documents, president, thirty_one
from kaarttafel.core import wire
from kaarttafel.core.games import PRESIDENT
from kaarttafel.core.wire import Json
from kaarttafel.president import Round
from kaarttafel.president.advice import ROUGH
from kaarttafel.president.advice.move_trials import Trials
from kaarttafel.president.rulebook.state import MAX_CARDS
from kaarttafel.table.actions import Action
from kaarttafel.table.answers.hand_in import LONGEST_KEPT
from kaarttafel.table.blocks import File
from kaarttafel.table.drafts import MOST_SEATS, Draft, in_language
from kaarttafel.table.exercises.actions import DealRest, SaveLesson
from kaarttafel.table.exercises.exercise import LONGEST, Exercise, game_of
from kaarttafel.table.exercises.state import GAMES, Entry, State, exercise_of
from kaarttafel.table.lessons.board import BEST
from kaarttafel.table.president import drafts as president_drafts
from kaarttafel.table.president.group import Group
from kaarttafel.table.president.rule_form import edited
from kaarttafel.table.screen import Context
from kaarttafel.table.thirty_one import drafts as thirty_one_drafts
from kaarttafel.table.thirty_one.fields import read_rules
from kaarttafel.words import BadInput, say


def rules_of(draft: Draft) -> president.Rules | thirty_one.Rules:
    return (president.Rules if draft.game == PRESIDENT else thirty_one.Rules).read(draft.rules)


def blank(game: str, group: Group) -> Draft:
    if game == PRESIDENT:
        return Draft("president", group.rules.settings(), win={"place": 1}, against=BEST)
    return Draft("thirty-one", {"players": 2}, win={"best_move": True})


def in_view(state: State) -> Draft:
    return state.draft or blank(PRESIDENT, state.group)


def taken(state: State, draft: Draft, lang: str) -> State:
    """With a hand from another table in the editor. It gets a goal only if its cards are the real ones."""
    draft, usual = in_language(draft, lang), blank(draft.game, state.group)
    with suppress(BadInput):
        if draft.game != PRESIDENT or not draft.redealt:
            exercise_of(aimed := replace(draft, win=draft.win or usual.win, against=usual.against))
            draft = aimed
    rules_of(draft)
    try:
        state = state.with_entry(Entry(draft))
    except BadInput:
        state = state.with_new_set(replace(state.own_set, title="", entries=(Entry(draft),)))
    return replace(state, stage="edit")


def draft_of(exercise: Exercise, lang: str) -> Draft:
    """A user's exercise with all its cards, words and goal. A long history and the exchange are left out."""
    record = exercise.record()
    game = game_of(record)
    if isinstance(game, Round):
        draft = president_drafts.draft_of(game, range(game.rules.players), earlier=True)
    else:
        given = len(record.get("deck", "").split()) if "hands" in record else thirty_one_drafts.NEXT_CARDS
        draft = thirty_one_drafts.open_draft(game, given)
    return replace(
        in_language(draft, lang), **{key: record[key] for key in (*LONGEST, "win", "against", "open") if key in record}
    )


def entry_of(exercise: Exercise, lang: str) -> Entry:
    """As a draft, if that loses nothing."""
    editable = None if exercise.lesson.id else Entry(draft_of(exercise, lang))
    return editable if editable and editable.finished() == exercise else Entry(given=exercise.record())


def apply(state: State, action: Action, context: Context) -> State:
    before = in_view(state)
    draft = _entered(before, action, state.group, context)
    if isinstance(action, DealRest):
        size = action.fields.whole("size", range(MAX_CARDS))
        dice = random.Random(context.host.random_bits(64))
        draft = GAMES[draft.game].dealt_up(draft, size, dice, context.lang)
    if (draft.hands, draft.table, draft.rules) != (before.hands, before.table, before.rules):
        draft = _with_same_answer(draft)
    if isinstance(action, SaveLesson):
        state = replace(state, download=File(say("exercises.files.lesson", context.lang), exercise_of(draft).toml()))
    # The rule form's search box lasts for one answer, in the group that the form is drawn from.
    group = replace(state.group, sought=action.fields.text("sought"))
    return replace(state if draft == before else state.with_draft(draft), group=group)


def first_moves(exercise: Exercise) -> list[list[str]]:
    """The reader's moves, with those together that differ only in suits that no rule reads."""
    game = game_of(exercise.record())
    if not isinstance(game, Round):
        return [[move] for move in exercise.attempt.board.options()]
    kinds = Trials(game, game.turn or 0, ROUGH, open=True).kinds_of_moves()
    return [
        [move.rstrip("!") + "!" * game.needs_call(move) for move in (first, *same)] for first, same in kinds.items()
    ]


def _with_same_answer(draft: Draft) -> Draft:
    """The move to find follows the cards: a bare 9 may get another suit, and a second 9 is just as good."""
    wanted = draft.win.get("any_of")
    if not isinstance(wanted, list) or not (plain := Entry(replace(draft, win={})).finished()):
        return draft
    kinds = first_moves(plain)

    def now(move: str) -> list[str]:
        alike = [moves for moves in kinds if _ranks(moves[0]) == _ranks(move)]
        return alike[0] if len(alike) == 1 else next((moves for moves in alike if move in moves), [move])

    moves = dict.fromkeys(move for old in wanted for move in now(str(old)))
    return replace(draft, win=draft.win | {"any_of": list(moves)})


def _ranks(move: str) -> str:
    return re.sub("[CDHS!]", "", move)


def _entered(draft: Draft, action: Action, group: Group, context: Context) -> Draft:
    fields = action.fields
    hands = [fields.text(f"hand_{seat}", hand) for seat, hand in enumerate(draft.held(MOST_SEATS))]
    while hands and not hands[-1]:
        hands.pop()
    typed: Json = {"hands": hands, "table": fields.text("table", draft.table)}
    typed |= {key: documents.clean_text(fields.text(key, getattr(draft, key)), LONGEST_KEPT) for key in LONGEST}
    if (game := fields.text("game", draft.game)) != draft.game:
        return wire.read(wire.write(blank(game, group)) | typed, Draft)
    if isinstance(rules := rules_of(draft), president.Rules):
        rules = edited(Group(rules), action, context).rules
    else:
        rules = read_rules(fields, rules)
    typed |= {key: fields.switch(key, getattr(draft, key)) for key in ("reversed", "opening", "open")}
    for key in ("turn", "dealer"):
        typed[key] = min(fields.whole(key, range(MOST_SEATS), getattr(draft, key)), rules.players - 1)
    if "president" in fields:
        typed["president"] = fields.whole("president", range(MOST_SEATS)) if fields["president"] else None
    typed |= {
        "rules": rules.settings(),
        "hidden": fields.whole("hidden", range(1, 32), draft.hidden),
        "against": fields.text("against", draft.against),
        "win": documents.read_json(fields.text("win")) if "win" in fields else draft.win,
    }
    entered = wire.read(wire.write(draft) | typed, Draft)
    if rules.players < rules_of(draft).players and entered.win.get("place") in range(rules.players, MOST_SEATS + 1):
        return replace(entered, win=entered.win | {"place": rules.players - 1})
    return entered
