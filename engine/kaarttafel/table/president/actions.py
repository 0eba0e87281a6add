"""From a pressed button and the selected cards to a move."""

from kaarttafel import documents
from kaarttafel.president import Round
from kaarttafel.president.notation import read_move
from kaarttafel.president.refusals import symbols
from kaarttafel.president.rulebook.state import MAX_CARDS
from kaarttafel.table import view as blocks
from kaarttafel.table.president.telling import cards_played
from kaarttafel.table.view import Json
from kaarttafel.words import BadInput, Sentence, say

MOVE_ACTIONS = ("play", "call", "pass", "choose")


def moves_meant(game: Round, action: Json) -> list[str]:
    """The one move that an action means, or several if the player must say what a joker stands for."""
    if action["type"] == "pass":
        return ["pass"]
    if action["type"] == "choose":
        return [documents.field(action, "move", str)]
    cards = documents.list_field(action, "cards", str, MAX_CARDS, [])
    if not cards:
        raise BadInput("president_table.select_first")
    typed = " ".join(cards)
    return [move + "!" * (action["type"] == "call") for move in game.readings(typed) or [typed]]


def joker_question(game: Round, moves: list[str], lang: str) -> tuple[str, Json]:
    """The question, and a button for each reading."""
    choices = []
    for move in moves:
        step = game.play(move).steps[-1]
        is_straight = all(len(meant) != 1 for meant in step.stand_for)
        label = symbols(meant or card for card, meant in zip(step.cards, step.stand_for, strict=True))
        words = (label if is_straight else cards_played(step)).text(lang)
        choices.append(blocks.button("choose", words, args={"move": move}, primary=True))
    cancel = blocks.button("show", say("president_table.cancel", lang))
    return say("president_table.which_reading", lang), blocks.buttons(*choices, cancel)


def move_words(move: str) -> Sentence:
    """`7♥ 7♠`, or `pass`."""
    typed = read_move(move)
    if not typed.cards:
        return Sentence("president_table.a_pass")
    words = symbols(typed.cards)
    if typed.stand_ins:
        words = Sentence("president_table.standing_for", card=words, meant=symbols(typed.stand_ins))
    return Sentence("president_table.with_call", cards=words) if typed.called else words
