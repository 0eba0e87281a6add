"""The live table as an ipywidget."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import anywidget
import traitlets

from kaarttafel.cards.chance import SEEDS
from kaarttafel.own_bots import OwnBot, name_of
from kaarttafel.president import Match, Round, read_match
from kaarttafel.table import assets, present, wire
from kaarttafel.table.screens.thirty_one.move_log import MoveLog
from kaarttafel.table.wire import Json
from kaarttafel.thirty_one import Game
from kaarttafel.widgets import visit, workers
from kaarttafel.words import LANGUAGES, BadInput, Series, quoted

STATIC = Path(__file__).parent / "static"


def checked_language(lang: str) -> str:
    if lang.lower() not in LANGUAGES:
        raise BadInput("dashboard.not_a_choice", label="lang", typed=quoted(lang), choices=Series(LANGUAGES, "or"))
    return lang.lower()


class Table(anywidget.AnyWidget):
    """A live table for Jupyter and Voilà: `Table("match", "nl")`, or `Table(game, seat=1, bots=my_bot)` for a
    `Round`, a `Match` or a game of 31. `BadInput` if it cannot be laid.

    The trait `match` follows the play of Presidenten, and `game` that of 31. Setting one lays the table with it.
    """

    _esm = assets.joined(STATIC / "table_widget.js")
    _css = assets.style()
    opening = traitlets.Dict().tag(sync=True)
    latest = traitlets.Dict().tag(sync=True)
    match = traitlets.Instance(Match, allow_none=True)
    game = traitlets.Instance(Game, allow_none=True)

    def __init__(self, screen: str | Round | Match | Game, lang: str = "en", **setup: Any) -> None:
        super().__init__()
        self._shown: dict[str, object] = {}
        try:
            self.lay(screen, lang, **setup)
        except BadInput:
            self.close()
            raise
        self.on_msg(self._answer)
        self.observe(self._lay_given, ["match", "game"])

    @classmethod
    def lesson(cls, id: str, lang: str = "en") -> Self:
        """A lesson of the book."""
        return cls("lesson", lang, id=id)

    def lay(self, screen: str | Round | Match | Game, lang: str = "en", **setup: Any) -> None:
        """Start again, with another screen, game or setup."""
        written, own_bots = _written(setup)
        if not isinstance(screen, str):
            written["record"] = screen.record()
            screen = "thirty_one" if isinstance(screen, Game) else "match"
        request = {"screen": screen, "lang": checked_language(lang), "setup": written}
        visitor, host = {"seed": secrets.choice(SEEDS)}, replace(workers.host(), own_bots=own_bots)
        first = present(request | {"visit": visitor}, host)
        if "error" in first:
            raise BadInput(Series([first["error"]]))
        self._setup, self._host = setup, host
        with self.hold_sync():
            # No `search`: the address of a notebook or dashboard says nothing about the table in it.
            self.opening = {"request": request, "first": first, "visit": visitor, "search": "", "root": visit.root()}
            self._follow(first)

    def _answer(self, _widget: object, message: Json, _buffers: object) -> None:
        answer = present(message.get("request"), self._host)
        self.send({"id": message.get("id"), "answer": answer})
        # An answer may still be on its way for a table that has been laid anew since.
        if "state" in answer and message["request"].get("visit", {}).get("seed") == self.opening["visit"]["seed"]:
            self._follow(answer)

    def _follow(self, answer: Json) -> None:
        state, screen = answer["state"].get("practice", answer["state"]), self.opening["request"]["screen"]
        record = state.get("record") if screen == "match" else None
        self._shown = {
            "match": record and read_match(record, trust_places=True),
            "game": wire.read(state["log"], MoveLog).steps(whole=True)[-1].game if screen == "thirty_one" else None,
        }
        self.latest = answer
        for name, game in self._shown.items():
            setattr(self, name, game)

    def _lay_given(self, change: Mapping[str, Any]) -> None:
        if change["new"] is not None and change["new"] is not self._shown[change["name"]]:
            same_screen = self._shown[change["name"]] is not None
            self.lay(change["new"], self.opening["request"]["lang"], **self._setup if same_screen else {})

    def __repr__(self) -> str:
        return f"Table({self.opening['request']['screen']!r}, {self.opening['request']['lang']!r})"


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
