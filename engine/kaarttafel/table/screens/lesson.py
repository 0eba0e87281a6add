"""A lesson or a puzzle. Its setup is `{"id": NAME}`."""

from kaarttafel import documents
from kaarttafel.table import view as blocks
from kaarttafel.table.lessons import find_lesson
from kaarttafel.table.lessons.attempt import Attempt, attempt_at
from kaarttafel.table.presenter import Context
from kaarttafel.table.view import Json, Tone
from kaarttafel.words import BadInput, quoted, say

MAX_MOVES = 1000
MAX_HINTS = 99


def start(context: Context) -> Json:
    return {"format": documents.FORMAT, "moves": [], "hints": 0, "switched": False}


def act(state: Json, action: Json, context: Context) -> tuple[Json, Json]:
    lesson = find_lesson(documents.field(context.setup, "id", str))
    switched = documents.field(state, "switched", bool) and bool(lesson.switch)
    attempt = attempt_at(lesson, documents.list_field(state, "moves", str, MAX_MOVES), switched)
    hints = documents.whole_field(state, "hints", range(MAX_HINTS + 1))
    kind, board, question = action["type"], attempt.board, None
    if kind == "hint":
        hints = min(hints + 1, MAX_HINTS)
    elif kind == "restart":
        attempt, hints = attempt_at(lesson, [], switched), 0
    elif kind == "switch" and lesson.switch:
        is_on = documents.field(documents.field(action, "fields", dict), "rule", bool)
        attempt, hints = attempt_at(lesson, [], not is_on), 0
    elif kind == "undo":
        attempt = (attempt.slip() if attempt.lost else attempt).before or attempt
    elif kind == "bot":
        if _waits_for_bot(attempt):
            attempt = attempt_at(lesson, [*attempt.moves, board.bot_move()], switched)
    elif kind != "show":
        moves = _moves_meant(attempt, action)
        if len(moves) > 1:
            question = board.question(moves, context.lang)
        else:
            attempt = attempt_at(lesson, [*attempt.moves, *moves], switched)
    state = start(context) | {"moves": list(attempt.moves), "hints": hints, "switched": attempt.switched}
    return state, _view(attempt, hints, kind == "hint", question, context)


def _is_decided(attempt: Attempt) -> bool:
    return attempt.outcome is True or attempt.lost or attempt.board.over


def _waits_for_bot(attempt: Attempt) -> bool:
    return not attempt.board.learners_turn and not _is_decided(attempt)


def _is_active(attempt: Attempt) -> bool:
    return attempt.board.learners_turn and not _is_decided(attempt)


def _moves_meant(attempt: Attempt, action: Json) -> list[str]:
    if not _is_active(attempt):
        raise BadInput("lesson.not_your_turn")
    moves = attempt.board.moves_meant(action)
    if not moves:
        raise BadInput("table.unknown_action", typed=quoted(action["type"]))
    return moves


def _hint(attempt: Attempt, hints: int, lang: str) -> tuple[str, str]:
    """The words of the latest hint, and the move that it gives away, if it is the last step."""
    board, written = attempt.board, () if attempt.switched else attempt.lesson.hints
    if hints <= len(written):
        return board.fill_in(written[hints - 1][lang], lang), ""
    winning = attempt.winning_move()
    move, reason = (winning, "") if winning else board.advice(lang)
    return f"{say('lesson.best_move', lang, move=board.move_words(move, lang))} {reason}".strip(), move


def _feedback(attempt: Attempt, lang: str) -> tuple[str, Tone]:
    board = attempt.board
    if attempt.outcome is True:
        return f"{say('lesson.solved', lang)} {board.fill_in(attempt.lesson.success[lang], lang)}", "good"
    if attempt.lost:
        slip = attempt.slip()
        mistake = slip.mistake()
        words = [
            say("lesson.slipped", lang, move=board.move_words(slip.own[-1], lang)),
            slip.board.fill_in(mistake.words[lang], lang) if mistake else "",
            say("lesson.go_back", lang),
        ]
        return " ".join(filter(None, words)), "bad"
    return say("lesson.done_without", lang) if board.over else "", "plain"


def _view(attempt: Attempt, hints: int, asked: bool, question: tuple[str, Json] | None, context: Context) -> Json:
    lesson, board, lang, active = attempt.lesson, attempt.board, context.lang, _is_active(attempt)
    hint, hinted = _hint(attempt, hints, lang) if asked and active else ("", "")
    scene = board.scene(lang, active=active, hinted=hinted, classroom="class" in context.query)
    feedback, tone = _feedback(attempt, lang)
    status, buttons = question or (f"{scene.status} {feedback}".strip(), scene.buttons)
    if hint:
        status, tone = hint, "hint"
    aim = lesson.without if attempt.switched and lesson.without else lesson.goal
    lead = say("lesson.without" if attempt.switched else "lesson.goal", lang)
    switch = None
    if lesson.switch:
        label = say("lesson.switch", lang, rule=board.switch_label(lang))
        switch = blocks.field("switch", "rule", label, not attempt.switched, sends="switch")
    return blocks.view(
        [
            blocks.text(board.fill_in(aim[lang], lang), "goal", lead=lead),
            switch,
            scene.felt,
            blocks.status_line(),
            scene.hand,
            buttons,
            blocks.buttons(
                blocks.button("hint", say("table.hint", lang), enabled=active),
                blocks.button("undo", say("table.undo", lang), enabled=bool(attempt.own), primary=attempt.lost),
                blocks.button("restart", say("table.restart", lang)),
                small=True,
            ),
            *scene.extras,
            blocks.fold("log", say("table.log", lang), [blocks.lines(scene.log, log=True)]),
        ],
        status,
        tone=tone,
        auto={"type": "bot"} if _waits_for_bot(attempt) else None,
        solved=attempt.outcome is True,
        keep_input=asked or question is not None,
    )
