"""“What is best?”: asking the host for advice, and the answer as blocks."""

from kaarttafel.president import Round
from kaarttafel.president.advice import ROUGH, Advice, Review, Weighed
from kaarttafel.president.advice.jobs import ADVISE, REVIEW, ReviewFurther, WhatIsBest
from kaarttafel.table.blocks import Blocks, Fold, Grid, Text
from kaarttafel.table.president.moves import move_words
from kaarttafel.table.screen import Context
from kaarttafel.words import Sentence, Series, number, say

MOVES_IN_VIEW, MOST_MOVES, EQUALS_NAMED = 5, 200, 3


def best_move(game: Round, context: Context, *, open: bool = False) -> Advice:
    """Advice from the host's compiled code if that is ready, and otherwise a rough one, interpreted."""
    question, workers = WhatIsBest(game.record(), open), context.host.workers
    return workers.ask(ADVISE, question) if workers and workers.is_ready(ADVISE) else question.answer(ROUGH)


def reviewed_further(game: Round, seat: int, so_far: Review | None, context: Context) -> Review:
    question, workers = ReviewFurther(game.record(), seat, so_far), context.host.workers
    return workers.ask(REVIEW, question) if workers and workers.is_ready(REVIEW) else question.answer(ROUGH)


def _different(advice: Advice) -> list[Weighed]:
    return [one for one in advice.moves if not one.same_as]


def advice_status(advice: Advice, lang: str) -> str:
    """The answer in a sentence."""
    moves = _different(advice)
    first, best = moves[0], [one for one in moves if one.best]
    values = {"move": move_words(first.move), "place": number(first.place, lang, 0 if advice.exact else 1)}
    if len(best) == 1:
        key = "only" if len(moves) == 1 else "best"
    elif len(best) == len(moves):
        key = "all"
    else:
        key = "equal" if len(best) <= EQUALS_NAMED else "many"
    named = Series((move_words(one.move) for one in best[:EQUALS_NAMED]), "or")
    return say(f"advice.{'exact' if advice.exact else 'sampled'}.{key}", lang, **values, moves=named, count=len(best))


def basis(advice: Advice, game: Round, lang: str) -> Sentence:
    """What the figures rest on, and what "best" assumes."""
    if advice.exact:
        rivals = game.places.count(None) - 1
        return Sentence(f"advice.basis.{'duel' if rivals == 1 else 'against_all'}")
    parts = [Sentence(f"advice.basis.{'open' if advice.open else 'hidden'}", deals=number(advice.deals, lang))]
    parts += [Sentence("advice.rough")] * advice.rough
    parts += [Sentence("advice.left_out", count=advice.left_out)] * bool(advice.left_out)
    return Series(parts, "space")


def rows(advice: Advice, lang: str) -> list[list[str]]:
    """The header, and a row for each move. Moves that differ only in irrelevant suits share a row."""
    columns = ("move", "sure") if advice.exact else ("move", "place", "range")
    table = [[say(f"advice.columns.{column}", lang) for column in columns]]
    for one in _different(advice):
        move, low, high = (
            move_words(one.move).text(lang) + " ✓" * one.best,
            *(number(end, lang, 2) for end in (one.low, one.high)),
        )
        table.append(
            [move, number(one.place, lang)] if advice.exact else [move, number(one.place, lang, 2), f"{low} – {high}"]
        )
    return table


def notes(advice: Advice, game: Round, lang: str) -> str:
    keys = ["tick_exact" if advice.exact else "tick", *["suits"] * any(one.same_as for one in advice.moves)]
    return " ".join([*(say(f"advice.{key}", lang) for key in keys), basis(advice, game, lang).text(lang)])


def advice_blocks(advice: Advice, game: Round, lang: str) -> Blocks:
    head, *moves = rows(advice, lang)
    others = moves[MOVES_IN_VIEW:MOST_MOVES]
    return [
        Grid(say("advice.caption", lang), head, moves[:MOVES_IN_VIEW]),
        Fold("other_moves", say("advice.others", lang, count=len(others)), [Grid("", head, others)])
        if others
        else None,
        Text(notes(advice, game, lang), "quiet"),
    ]
