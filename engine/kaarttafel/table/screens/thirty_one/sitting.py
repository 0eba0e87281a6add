"""The state of the table of 31: the game, who the reader is in it, and how they like it."""

import dataclasses
from dataclasses import dataclass
from typing import Self

from kaarttafel import documents
from kaarttafel.cards.chance import Dice, below
from kaarttafel.table.screens.thirty_one.tape import Tape
from kaarttafel.table.thirty_one.choices import read_stands
from kaarttafel.table.view import Json
from kaarttafel.thirty_one import Game, IllegalMove, Rules, bots, write_record
from kaarttafel.thirty_one.dealer import STANDS_ON
from kaarttafel.thirty_one.records import MAX_MOVES, read_start
from kaarttafel.words import BadInput, Sentence, quoted

FIRST_DEALERS = ("by_lot", "you", "a_bot")
PACES = {"calm": 1.5, "normal": 1.0, "quick": 0.4}


def _one_of(given: Json, key: str, allowed: tuple[str, ...], default: str) -> str:
    value = documents.field(given, key, str, default)
    if value not in allowed:
        raise BadInput("play31.unknown_choice", key=key, typed=quoted(value), values=", ".join(allowed))
    return str(value)


@dataclass(frozen=True, kw_only=True)
class Wishes:
    """What the reader sets up besides the rules."""

    first_dealer: str = "by_lot"
    dealer_stands: int = STANDS_ON
    coach: bool = True
    pace: str = "normal"

    def changed(self, given: Json) -> Self:
        return type(self)(
            first_dealer=_one_of(given, "first_dealer", FIRST_DEALERS, self.first_dealer),
            dealer_stands=read_stands(given, self.dealer_stands),
            coach=documents.field(given, "coach", bool, self.coach),
            pace=_one_of(given, "pace", tuple(PACES), self.pace),
        )


@dataclass(kw_only=True)
class Sitting:
    """`at` is the move that the reader looks at while stepping through the game, and None during play.

    `link` is what a link asked for when this game began. `before` is the state that this game replaced, so that
    `undo` can bring it back; this game had `fork` moves then.
    """

    tape: Tape
    wishes: Wishes
    you: int = 0
    at: int | None = None
    setting_up: bool = False
    games: int = 0
    link: str = ""
    before: Json | None = None
    fork: int = 0

    @classmethod
    def read(cls, state: Json) -> Self:
        documents.game_of(state | {"game": ""})
        tape = Tape.read(state)
        return cls(
            tape=tape,
            wishes=Wishes().changed(documents.field(state, "wishes", dict)),
            you=documents.whole_field(
                state, "you", range(read_start(tape.start | {"shuffles": None})[0].rules.players)
            ),
            at=documents.whole_field(state, "at", range(len(tape.moves) + 1), None),
            setting_up=documents.field(state, "setting_up", bool),
            games=documents.whole_field(state, "games", range(2**31)),
            link=documents.field(state, "link", str),
            before=documents.field(state, "before", dict, None),
            fork=documents.whole_field(state, "fork", range(MAX_MOVES + 1)),
        )

    def state(self) -> Json:
        own = {name: value for name, value in vars(self).items() if name != "tape"}
        return {"format": documents.FORMAT, **vars(self.tape), **own, "wishes": dataclasses.asdict(self.wishes)}

    def replace_game(self, tape: Tape, you: int = 0) -> None:
        worth_keeping = len(self.tape.moves) > self.fork or not self.before
        before = self.state() | {"before": None, "setting_up": False} if worth_keeping else self.before
        self.tape, self.you, self.at, self.setting_up, self.before = tape, you, None, False, before
        self.fork = len(tape.moves)

    @property
    def bot(self) -> bots.Bot:
        return bots.Careful(
            dealer_stands=self.wishes.dealer_stands, betting=bots.high_on_a_good_card, people=(self.you,)
        )

    def record(self) -> Json:
        game = self.tape.steps(whole=True)[-1].game
        return write_record(game) | {"you": self.you, "dealer_stands": self.wishes.dealer_stands}

    def open(self, upload: str) -> Sentence | None:
        """Step through a file from its start. One with an illegal move opens up to that move, and says so."""
        record = documents.read_upload(upload)
        game, moves = read_start(record)
        start, fault = len(game.history[0].moves), None
        for number, move in enumerate(moves, 1):
            try:
                game = game.play(move)
            except IllegalMove as refused:
                fault = Sentence("play31.opened_until", number=number, move=quoted(move), cause=refused.sentence)
                break
        you = documents.whole_field(record, "you", range(game.rules.players), 0)
        stands = read_stands(record, self.wishes.dealer_stands)
        self.replace_game(Tape.of(game), you)
        self.wishes = dataclasses.replace(self.wishes, dealer_stands=stands)
        self.at = len(self.tape.moves) if fault else start
        return fault


def new_tape(rules: Rules, wishes: Wishes, seed: int, match: int) -> Tape:
    """The reader has seat 0."""
    a_bot = 1 + below(Dice(seed=seed, match=match), rules.players - 1)
    dealer = {"by_lot": None, "you": 0, "a_bot": a_bot}[wishes.first_dealer]
    return Tape.of(Game.start(rules, seed=seed, match=match, dealer=dealer))
