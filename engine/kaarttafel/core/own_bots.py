"""Asking a bot that a user wrote for its move, in either game."""

import json
from collections.abc import Callable
from typing import Any

from kaarttafel.core.games import Playable
from kaarttafel.words import BadInput, Sentence, quoted

OwnBot = Callable[[Any], object]


class BotError(BadInput):
    """A user's bot raised an exception, or gave a move that is not legal.

    `position` is where that happened, `view` what the bot saw there, and `record` the record that opens it again.
    """

    def __init__(self, bot: OwnBot, position: Playable, fault: Sentence) -> None:
        self.bot, self.position, self.fault = bot, position, fault
        self.view, self.record = position.view(position.turn), dict(position.record())
        options = position.options()
        shown = ", ".join(options[:12] + ["…"] * (len(options) > 12))
        values = {"seat": position.turn, "options": shown, "record": json.dumps(self.record)}
        super().__init__("own_bots.failed", bot=name_of(bot), fault=fault, **values)
        self.args = (bot, position, fault)

    def __str__(self) -> str:
        return self.text()


def name_of(bot: OwnBot) -> str:
    return str(getattr(bot, "__name__", None) or type(bot).__name__)


def ask_bot(bot: OwnBot, position: Playable) -> str:
    """The legal move that `bot` gives for the view of the seat whose turn it is, or `BotError`.

    A bot may give the text of a move, a `Move` of 31, or the cards of a play as a list.
    """
    view = position.view(position.turn)
    try:
        given = bot(view)
    except Exception as error:
        fault = Sentence("own_bots.raised", error=f"{type(error).__name__}: {error}")
        raise BotError(bot, position, fault) from error
    if given is None:
        raise BotError(bot, position, Sentence("own_bots.nothing"))
    move = " ".join(map(str, given)) if type(given) in (list, tuple) else str(given)  # type: ignore[call-overload]
    try:
        # Most bots have had the options worked out already, and finding the move there is quicker than making it.
        if move not in getattr(view, "options", ()):
            position.play(move)
    except BadInput as refusal:
        fault = Sentence("own_bots.illegal", move=quoted(move), cause=refusal.sentence)
        raise BotError(bot, position, fault) from refusal
    return move
