"""Why one move is better than another. The playouts cannot say, so this names a difference that is true of the two."""

from collections import Counter
from collections.abc import Iterator

from kaarttafel.president import notation
from kaarttafel.president.bots.card_counting import SURE
from kaarttafel.president.bots.hand_plan import make_plan
from kaarttafel.president.bots.play_value import chance_to_hold
from kaarttafel.president.bots.simple import standing
from kaarttafel.president.refusals import symbols
from kaarttafel.president.round import Round
from kaarttafel.words import Sentence


def _say(key: str, **values: object) -> Sentence:
    return Sentence(f"advice.why.{key}", **values)


def why_better(game: Round, made: str, better: str) -> Sentence:
    return next(_differences(game, made, better))


def _differences(game: Round, made: str, better: str) -> Iterator[Sentence]:
    """The differences that hold, the most relevant first."""
    core, seat = game.rules.core, game.turn or 0
    mine, other = (Counter(notation.read_move(move).cards) for move in (made, better))
    kept, given = (symbols(cards.elements()) for cards in (mine - other, other - mine))
    if game.owed:
        yield _say("give_other", kept=kept, given=given)
    table = game.table_seen_by(seat)
    play, best = (notation.to_play(core, table, notation.read_move(move)) for move in (made, better))
    after_mine, after_best = game.play(made), game.play(better)
    if play.size and not after_mine.steps[-1].lies:
        yield _say("call")
    if "foul_finish" in after_mine.steps[-1].effects:
        yield _say("foul", made=symbols(mine.elements()))
    if place := after_best.places[seat]:
        yield _say("goes_out", place=place)
    if mine == other:
        yield _say("other")
    if best.size and not _is_unbeatable(game, made):
        if "trick_over" in after_best.steps[-1].effects and after_best.turn == seat:
            yield _say("ends_trick")
        if _is_unbeatable(game, better):
            yield _say("unbeatable")
    ranks_left = [Counter(card[0] for card in after.hand(seat)) for after in (after_mine, after_best)]
    for rank in dict.fromkeys(card[0] for card in mine if card != "X"):
        if ranks_left[0][rank] and all(card[0] != rank for card in other):
            yield _say("splits", ranks=Sentence(f"cards.many.{rank}"))
    if play.jokers > best.jokers:
        yield _say("spends_joker")
    if play.size == 0:
        yield _say("sheds", count=best.size)
    if not other - mine:
        yield _say("keeps", made=kept)
    fewest = make_plan(core, table).rivals.fewest
    if play.size <= fewest < best.size:
        yield _say("blocks", count=fewest)
    if best.size > play.size:
        yield _say("more", count=best.size, fewer=play.size)
    if (
        mine - other
        and not (play.straight or best.straight)
        and standing(core, table, best) < standing(core, table, play)
    ):
        yield _say("weaker", made=kept)
    yield _say("instead", kept=kept, given=given)


def _is_unbeatable(game: Round, move: str) -> bool:
    core, table = game.rules.core, game.table_seen_by(game.turn or 0)
    play = notation.to_play(core, table, notation.read_move(move))
    return play.size > 0 and chance_to_hold(core, table, make_plan(core, table), play) == SURE
