"""Converting a `Round` to what a bot gets: one seat's view, in the rulebook's integers."""

from collections.abc import Callable

from kaarttafel.president import notation
from kaarttafel.president.bots import lineup
from kaarttafel.president.bots.searcher import Search
from kaarttafel.president.notation import card_of, number_of
from kaarttafel.president.round import Round
from kaarttafel.president.rulebook import dealing, plays, tricks
from kaarttafel.president.rulebook.state import CoreRules, Play, TableState

ChoosePlay = Callable[[int, CoreRules, TableState, lineup.Sense, Search | None], Play]
ChooseReturn = Callable[[int, CoreRules, TableState, int, int, lineup.Sense, Search | None], int]


def recall(game: Round, seat: int, playouts: int) -> Search:
    """Rebuild `searcher`'s memory for this seat from the round's history."""
    core, search, view, table = game.rules.core, Search(playouts=playouts), game.view(seat), game.start.table()
    lineup.note_deal(core, table, search)
    for gift in view.gifts:
        for card in gift.cards:
            # Of a gift between two others the bot reads only that it was made, so any card will do.
            lineup.note_gift(core, gift.seat, gift.to, 0 if card == "?" else number_of(core, card), search)
    # The hands on this table are those of the deal, but only their sizes are read.
    for step in view.steps:
        tricks.interrupt(table, step.seat)
        play = notation.to_play(core, table, notation.read_move(step.move))
        lineup.note_choice(core, table, step.seat, play, search)
        lineup.note_move(step.seat, play, tricks.make_move(core, table, play, step.lies), search)
    return search


def think(
    game: Round,
    bot: str,
    dice: tuple[int, int, int],
    playouts: int,
    choose_play: ChoosePlay = lineup.choose_play,
    choose_return: ChooseReturn = lineup.choose_return,
    jumper: int | None = None,
) -> str:
    """A bot's move in a round that is not over. `dice` is the seed, the match and the round's number in it.

    A `jumper` is asked out of turn, and its pass means that it lets the chance go by.
    """
    seat, core, number = (game.turn or 0) if jumper is None else jumper, game.rules.core, lineup.BOTS.index(bot)
    table = game.table_seen_by(seat)
    table.seed, table.match, table.round = dice
    search = recall(game, seat, playouts) if number == lineup.SEARCHER else None
    if not game.owed:
        tricks.interrupt(table, seat)
        play = choose_play(number, core, table, lineup.Sense(), search)
        return notation.write_play(core, table, play) + "!" * plays.must_call(core, table, seat, play)
    pair, cards = game.start.ranking.index(seat), []
    partner = dealing.lower_seat(core, table, pair)
    for left in range(game.owed, 0, -1):
        card = choose_return(number, core, table, pair, left, lineup.Sense(), search)
        dealing.hand_over(table, seat, partner, card)
        lineup.note_gift(core, seat, partner, card, search)
        cards.append(card_of(core, card))
    return " ".join(notation.sort_cards(cards, core))
