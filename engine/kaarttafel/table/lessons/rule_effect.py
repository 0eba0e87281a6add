"""Finding the first move at which a lesson with its rule switched off diverges from the lesson with the rule on."""

from contextlib import suppress

from kaarttafel.table.lessons.attempt import Attempt, attempt_at
from kaarttafel.table.lessons.board import Board
from kaarttafel.words import BadInput, say


def with_difference(status: str, attempt: Attempt, lang: str) -> str:
    """Add to the status what the rule would have changed, if the games diverged at or after the learner's last move.

    Both games are replayed side by side. If the rule changes the deal, no single play is blamed and nothing is added.
    """
    board, ruled = (attempt_at(attempt.lesson, [], switched).board for switched in (True, False))
    if board.layout != ruled.layout:
        return status
    earlier = len(attempt.before.moves) if attempt.before else 0
    for number, move in enumerate(attempt.moves):
        followed, board = _follow(ruled, move, board.learners_turn), board.play(move)
        is_news = number >= earlier
        if followed and (result := board.other_result(followed, lang)):
            return f"{status} {result}" if is_news else status
        if not followed or followed.layout != board.layout:
            play = board.last_play(lang) if is_news else ""
            rest = status.removeprefix(play).strip()
            return f"{say('lesson.difference', lang, play=play)} {rest}".strip() if play else status
        ruled = followed
    return status


def _follow(ruled: Board, move: str, is_learners: bool) -> Board | None:
    """Make the same move with the rule on. None if the rule forbids it, or gives the turn to the other side."""
    ruled = ruled if is_learners else ruled.let_go()
    if not ruled.over and ruled.learners_turn == is_learners:
        with suppress(BadInput):
            return ruled.play(move if is_learners else ruled.bot_move())
    return None
