"""The live table as an ipywidget."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

import traitlets

from kaarttafel.cards.chance import SEEDS
from kaarttafel.core import wire
from kaarttafel.core.own_bots import OwnBot, name_of
from kaarttafel.core.wire import Json
from kaarttafel.president import Match, Round, read_match
from kaarttafel.table import assets, present
from kaarttafel.table.exercises import Exercise, ExerciseSet
from kaarttafel.table.thirty_one.screens.game.move_log import MoveLog
from kaarttafel.thirty_one import Game
from kaarttafel.widgets import environment
from kaarttafel.widgets.browser import STATIC, Channel, Drawn
from kaarttafel.words import LANGUAGES, BadInput, Series, quoted

Playable = str | Round | Match | Game | Exercise | ExerciseSet


def checked_language(lang: str) -> str:
    if lang.lower() not in LANGUAGES:
        raise BadInput("dashboard.not_a_choice", label="lang", typed=quoted(lang), choices=Series(LANGUAGES, "or"))
    return lang.lower()


class Table(Drawn):
    """A live table for Jupyter and Voilà: `Table("match", "nl")`, or `Table(game, seat=1, bots=my_bot)` for a
    `Round`, a `Match` or a game of 31, or `Table(exercise)`. `BadInput` if it cannot be laid.

    The trait `match` follows the play of Presidenten, and `game` that of 31. Setting one lays the table with it.
    """

    _esm = assets.joined(STATIC / "table_widget.js")
    _css = assets.style()
    match = traitlets.Instance(Match, allow_none=True)
    game = traitlets.Instance(Game, allow_none=True)

    def __init__(self, screen: Playable, lang: str = "en", **setup: Any) -> None:
        self._channel = Channel(self._answer)
        super().__init__(channel_id=self._channel.model_id)
        self._shown: dict[str, object] = {}
        try:
            self.lay(screen, lang, **setup)
        except BadInput:
            self.close()
            raise
        self.observe(self._lay_given, ["match", "game"])

    @classmethod
    def lesson(cls, id: str, lang: str = "en") -> Self:
        """A lesson of the book."""
        return cls("lesson", lang, id=id)

    def lay(self, screen: Playable, lang: str = "en", **setup: Any) -> None:
        """Start again, with another screen, game or setup."""
        written, own_bots = _written(setup)
        if not isinstance(screen, str):
            written["record"] = screen.record()
            is_asked = isinstance(screen, Exercise | ExerciseSet)
            screen = "exercises" if is_asked else "thirty_one" if isinstance(screen, Game) else "match"
        request = {"screen": screen, "lang": checked_language(lang), "setup": written}
        visitor, host = {"seed": secrets.choice(SEEDS)}, replace(environment.host(), own_bots=own_bots)
        host = replace(host, has_book=bool(environment.root()))
        first = present(request | {"visit": visitor}, host)
        if "error" in first:
            raise BadInput(Series([first["error"]]))
        self._setup, self._host = setup, host
        with self._channel.hold_sync():
            # No `search`: the address of a notebook or dashboard says nothing about the table in it.
            self._channel.setup = {
                "request": request,
                "visit": visitor,
                "search": "",
                "root": environment.root(),
            }
            self._follow(first)

    def close(self) -> None:
        self._channel.close()
        super().close()

    def _answer(self, request: Json) -> Json:
        answer = present(request, self._host)
        # An answer may still be on its way for a table that has been laid anew since.
        if "state" in answer and request.get("visit", {}).get("seed") == self._channel.setup["visit"]["seed"]:
            self._follow(answer)
        return answer

    def _follow(self, answer: Json) -> None:
        state, screen = answer["state"].get("practice", answer["state"]), self._channel.setup["request"]["screen"]
        record = state.get("record") if screen == "match" else None
        self._shown = {
            "match": record and read_match(record, trust_places=True),
            "game": wire.read(state["log"], MoveLog).steps(whole=True)[-1].game if screen == "thirty_one" else None,
        }
        self._channel.view = answer
        for name, game in self._shown.items():
            setattr(self, name, game)

    def _lay_given(self, change: Mapping[str, Any]) -> None:
        if change["new"] is not None and change["new"] is not self._shown[change["name"]]:
            same_screen = self._shown[change["name"]] is not None
            self.lay(change["new"], self._channel.setup["request"]["lang"], **self._setup if same_screen else {})

    def __repr__(self) -> str:
        return f"Table({self._channel.setup['request']['screen']!r}, {self._channel.setup['request']['lang']!r})"


def _written(setup: Mapping[str, object]) -> tuple[Json, dict[str, OwnBot]]:
    """The setup as JSON, in which a bot that is a function goes by name; and those functions."""
    own: dict[str, OwnBot] = {}

    def named(bot: object) -> object:
        if not callable(bot):
            return bot
        name = name_of(bot).strip("<>")[:30]
        while own.setdefault(name, bot) is not bot:
            name += "′"
        return name

    written = {key: wire.write(value) for key, value in setup.items() if key != "bots"}
    if isinstance(bots := setup.get("bots"), list | tuple):
        written["lineup"] = list(map(named, bots))
    elif bots is not None:
        written["bots"] = named(bots)
    return written, own
