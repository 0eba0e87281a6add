"""The review of a round as blocks: the chart, the parts of the result, and the moves that cost most."""

from collections.abc import Callable

from kaarttafel.president import Round
from kaarttafel.president.advice import Review, Turn
from kaarttafel.president.advice.reasons import why_better
from kaarttafel.president.advice.review import positions
from kaarttafel.table.blocks import Blocks, Chart, Grid, Hand, Heading, Panel, Point, Text, card
from kaarttafel.table.president import drawing
from kaarttafel.table.president.moves import move_words
from kaarttafel.words import Sentence, number, say

PARTS = ("deal", "exchange", "play", "luck")


def _say(key: str, lang: str, **values: object) -> str:
    return say(f"advice.review.{key}", lang, **values)


def status(review: Review | None, lang: str) -> str:
    if review is None or not review.done:
        return _say("working", lang)
    # The play is set against a strong bot, and a miss against the best move found, which that bot can miss too.
    play, count = _tenths(review.play), len(review.misses)
    level = "worse" if play > 0 else "better" if play < 0 else "level"
    # The sum over many moves can be more than the table has places, so a large one says that it is a sum.
    level += "_in_all" * (abs(play) >= 10)
    found = "no_misses" if not count else "misses" if play > 0 else "still_better"
    return _say(
        "verdict",
        lang,
        place=review.place,
        play=_say(f"play.{level}", lang, size=number(abs(play) / 10, lang, 1)),
        moves=_say(found, lang, count=count),
    )


def _tenths(places: float) -> int:
    return round(10 * places)


def chart(review: Review, game: Round, lang: str) -> Chart:
    """The expected place after each move. A miss is marked with its move's number."""

    def point(what: object, place: float, mark: str = "") -> Point:
        return Point(place, _say("point", lang, what=what, place=number(place, lang, 1)), mark)

    points = [point(_say("parts.deal", lang), review.par + review.deal)]
    if game.gifts:
        points.append(point(_say("parts.exchange", lang), review.par + review.deal + review.exchange))
    for count, turn in enumerate(review.turns, 1):
        what = _say("move", lang, count=count, move=move_words(turn.move))
        points.append(point(what, turn.place, str(count) * (turn in review.misses)))
    if review.done:
        points.append(point(_say("result", lang), review.place))
    ends = _say("parts.deal", lang), _say("result", lang)
    return Chart(_say("chart", lang), points, (1, game.rules.players), review.moves + 2 + bool(game.gifts), ends)


def split(review: Review, game: Round, lang: str) -> Blocks:
    """In tenths of a place. Luck takes up the rounding, so that the column adds up as it stands."""
    tenths = {part: _tenths(getattr(review, part)) for part in PARTS if part != "exchange" or game.gifts}
    tenths["luck"] += 10 * review.place - _tenths(review.par) - sum(tenths.values())
    rows = [[_say("parts.par", lang), number(review.par, lang, 1), ""]]
    for part, change in tenths.items():
        way = "" if change == 0 else _say("helped" if change < 0 else "hurt", lang)
        rows.append([_say(f"parts.{part}", lang), number(change / 10, lang, 1, signed=change != 0), way])
    rows.append([_say("result", lang), number(review.place, lang, 1), ""])
    return [Grid(_say("split", lang), [], rows), Text(_say("split_note", lang), "quiet")]


def miss(review: Review, turn: Turn, position: Round, lang: str) -> Blocks:
    seen = position.view(review.seat)
    lying = [step for step in seen.trick if step.lies]
    marked = list(position.play(turn.better).steps[-1].cards if not position.owed else turn.better.split())
    hand = []
    for code in seen.hand:
        hand.append(card(code, lang, marked=code in marked))
        if code in marked:
            marked.remove(code)
    situation = "returning" if position.owed else "following" if lying else "leading"
    cost = Sentence(
        f"advice.review.{'sure_cost' if turn.exact else 'cost'}",
        cost=number(turn.cost, lang, 2),
        place=round(turn.place),
        best=round(turn.place - turn.cost),
        ahead=number(100 * turn.ahead, lang),
        behind=number(100 * turn.behind, lang),
    )
    return [
        Heading(_say("move", lang, count=review.turns.index(turn) + 1, move=move_words(turn.move))),
        Hand(_say("lying", lang), drawing.played_cards(lying[-1], lang)) if lying else None,
        Hand(_say(situation, lang), hand),
        Text(
            why_better(position, turn.move, turn.better).text(lang),
            "hint",
            _say("better", lang, move=move_words(turn.better)),
        ),
        Text(cost.text(lang), "quiet"),
    ]


def review_blocks(review: Review, game: Round, lang: str, ways_on: Callable[[Turn, Round], Blocks]) -> Blocks:
    """`ways_on` gives the buttons to show under a miss."""
    if not review.done:
        return [chart(review, game, lang)]
    before = list(positions(game))
    misses = [(turn, before[turn.number]) for turn in review.misses]
    return [
        chart(review, game, lang),
        *(Panel([*miss(review, turn, position, lang), *ways_on(turn, position)]) for turn, position in misses),
        *split(review, game, lang),
        Text(_say("basis", lang) + f" {say('advice.rough', lang)}" * review.rough, "quiet"),
    ]
