"""The table of 31: the reader against bots, as a player or as the dealer.

A link may name options, `dealer_stands`, `memory` and a `class`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from kaarttafel import documents
from kaarttafel.cards.chance import threefry
from kaarttafel.core.games import THIRTY_ONE, IllegalRecord, play_through
from kaarttafel.core.own_bots import OwnBot
from kaarttafel.table import blocks, uploads
from kaarttafel.table.actions import (
    REPLAY_ACTIONS,
    Action,
    Back,
    Bot,
    Download,
    Forward,
    Hint,
    Open,
    PlayOn,
    Restart,
    Show,
    actions_in,
)
from kaarttafel.table.drafts import Draft
from kaarttafel.table.interruptions import Confirmation
from kaarttafel.table.practice import KeepPractice
from kaarttafel.table.screen import Context, Screen
from kaarttafel.table.thirty_one.actions import MOVES, move_of
from kaarttafel.table.thirty_one.best_play import OnRequest
from kaarttafel.table.thirty_one.drafts import draft_of
from kaarttafel.table.thirty_one.fields import ABOUT_BOTS, changed, names_a_setting, read_rules
from kaarttafel.table.thirty_one.screens.game import pages
from kaarttafel.table.thirty_one.screens.game import state as own
from kaarttafel.table.thirty_one.screens.game.move_log import MoveLog
from kaarttafel.table.thirty_one.screens.game.state import State, Wishes
from kaarttafel.thirty_one import Game, Rules, bots
from kaarttafel.thirty_one.exact_odds.dealer import BEST
from kaarttafel.thirty_one.moves import DEAL, STOP
from kaarttafel.thirty_one.records import read_start
from kaarttafel.words import BadInput, is_classroom, quoted, say

# The reader has seat 0, so from seat 1 the deal reaches them last.
_DEALERS = {"by_lot": None, "you": 0, "a_bot": 1}


@dataclass(frozen=True, kw_only=True)
class Setup(Wishes):
    """A notebook may give a `record` to play on from, the reader's `seat` in it, and the name of the host's `bots`."""

    rules: Rules = field(default_factory=Rules)
    record: Game | None = None
    seat: int = 0
    bots: str = ""


class ThirtyOne(Screen[State, Setup]):
    actions = (*MOVES, *REPLAY_ACTIONS, *actions_in(own), Bot, Hint, Restart, Download)
    steps = (*MOVES, Show, Restart, own.NewGame, Open, PlayOn)
    migrations = (lambda kept: kept | {"log": kept},)
    replacing = (own.NewGame,)

    def start(self) -> State:
        rules, wishes = self.setup.rules, changed(Wishes(), vars(self.setup))
        if game := self.setup.record:
            seat = documents.whole_field({"seat": self.setup.seat}, "seat", range(game.rules.players))
            return State(log=MoveLog.of(game), wishes=wishes, you=seat)
        if is_classroom(self.context.lang):
            # All pupils must get the same cards in every hand, so shuffle each hand and let a bot deal.
            rules = rules.replace(shuffle="every_hand")
            wishes = replace(wishes, first_dealer="a_bot") if wishes.first_dealer == "by_lot" else wishes
        return self._new_game(
            read_rules(self.context.query, rules), changed(wishes, _only(self.context.query, *ABOUT_BOTS)), 0
        )

    def _new_game(self, rules: Rules, wishes: Wishes, games: int) -> State:
        game = Game.start(rules, seed=self.context.seed, match=games, dealer=_DEALERS[wishes.first_dealer])
        return State(log=MoveLog.of(game), wishes=wishes, games=games)

    def apply(self, state: State, action: Action) -> State:
        first = state.log.game(0)
        if max(state.you, state.looking_from or 0) >= first.rules.players or (state.at or 0) > len(state.log.moves):
            raise BadInput("table.bad_request")
        match action:
            case Show():
                return self._follow_link(state, first)
            case Bot() | own.Skip():
                return self._let_bots_play(state, to_the_end=isinstance(action, own.Skip))
            case Hint() if not state.wishes.coach or state.log.game(state.at).turn != state.you:
                raise BadInput("play31.no_hint")
            case Hint() | Download():
                return replace(state, asked="hint" if isinstance(action, Hint) else "download")
            case Restart():
                return State(log=MoveLog(state.log.start), wishes=state.wishes, you=state.you, games=state.games)
            case own.SetUp() | own.Close():
                return replace(state, setting_up=isinstance(action, own.SetUp))
            case own.Wish():
                return replace(state, wishes=changed(state.wishes, _only(action.fields, "coach", "pace")))
            case own.NewGame():
                games = 0 if is_classroom(self.context.lang) else state.games + 1
                rules = read_rules(action.fields, first.rules)
                return self._new_game(rules, changed(state.wishes, action.fields), games)
            case Open():
                return _open(state, action.fields.text("record"), self.context)
        return _move(state, action) if isinstance(action, MOVES) else _step(state, action, first.rules.players)

    def _follow_link(self, state: State, first: Game) -> State:
        """A link starts a new game, unless this one is already what it asks for."""
        if not self.context.query:
            return state
        linked = self.start()
        if is_classroom(self.context.lang) and first.shuffles.seed != self.context.seed and state.opened is None:
            return linked
        same_bots = _only(vars(linked.wishes), *ABOUT_BOTS) == _only(vars(state.wishes), *ABOUT_BOTS)
        same = same_bots and linked.log.game().rules == first.rules
        return state if same or not names_a_setting(self.context.query) else self.restored(linked, state)

    def _let_bots_play(self, state: State, *, to_the_end: bool) -> State:
        """One move, or all of them until the reader is asked again."""
        # A user's bot may look at every earlier hand.
        log, game = state.log, state.log.steps(whole=bool(self.setup.bots))[-1].game
        while state.at is None and game.turn not in (state.you, None):
            log, game = log.extended(game, [bots.move_by(self._bot(state, game), game)])
            if not to_the_end:
                break
        return replace(state, log=log)

    def _bot(self, state: State, game: Game) -> OwnBot:
        dealer, betting, host = state.wishes.dealer, bots.high_on_a_good_card, self.context.host
        if self.setup.bots:
            if self.setup.bots not in host.own_bots:
                raise BadInput("play31.unknown_bot", typed=quoted(self.setup.bots))
            return host.own_bots[self.setup.bots]
        memory = state.wishes.memory
        if dealer != BEST and memory == "nothing":
            return bots.Careful(dealer_stands=dealer, betting=betting, people=(state.you,))
        # Seed the bot from the position, so that it chooses the same after Undo and for every classmate.
        seed, _ = threefry(game.shuffles.seed, game.shuffles.match, game.number, len(game.history[-1].moves))
        best = bots.Best(seed=seed, solutions=OnRequest(host), people=(state.you,))
        if memory == "nothing":
            return best
        remembers = bots.Remembers(seed=seed, solutions=OnRequest(host), memory=memory)
        return replace(
            remembers, others=[best if seat == state.you else remembers for seat in range(game.rules.players)]
        )

    def restored(self, earlier: State, now: State) -> State:
        wishes = replace(earlier.wishes, coach=now.wishes.coach, pace=now.wishes.pace, sort=now.wishes.sort)
        return replace(earlier, wishes=wishes, setting_up=False)

    def starts_practice(self, state: State, action: Action) -> bool:
        match action:
            case Show():
                is_other_game = self._follow_link(state, state.log.game(0)) is not state
            case PlayOn() | own.ToEnd():
                is_cut = isinstance(action, PlayOn) and state.at not in (None, len(state.log.moves))
                is_other_game = is_cut or state.looking_from not in (None, state.you)
            case _:
                is_other_game = isinstance(action, Open)
        return is_other_game and _has_begun(state)

    def resumed(self, state: State) -> State:
        return replace(state, at=None, looking_from=None)

    def confirmation(self, real: State, action: Action) -> Confirmation | None:
        """Confirm before replacing a game that has begun. A restart within the first hand loses too little to ask."""
        if not isinstance(action, (own.NewGame, KeepPractice, Restart)):
            return None
        if not (str(DEAL) in real.log.moves if isinstance(action, Restart) else _has_begun(real)):
            return None
        lang, game = self.context.lang, real.log.game()
        text = say("play31.replace.stake", lang, count=game.chips[real.you % game.rules.players])
        yes = say(f"play31.replace.{'again' if isinstance(action, Restart) else 'yes'}", lang)
        return Confirmation(f"{text} {say(f'play31.replace.{action.kind}', lang)}", yes)

    def viewer(self, state: State) -> int | None:
        """Another seat's cards stay face down for as long as their hand is being played."""
        if state.at is None or state.looking_from in (None, state.you):
            return state.you
        running = state.log.game()
        looking_at_it = running.turn is not None and state.log.game(state.at).number == running.number
        return None if looking_at_it and state.looking_from == running.dealer else state.looking_from

    def draft(self, state: State, number: int | None) -> Draft:
        """The reader's latest turn in the hand that is shown, or else anybody's."""
        games, seat = [step.game for step in reversed(state.log.steps(state.at))], self.viewer(state)
        turns = [game for game in games if game.number == games[0].number and game.turn is not None]
        return draft_of(
            next((game for game in turns if game.turn == seat), (turns or games)[0]).view(seat), self.context.seed
        )

    def view(self, state: State, seat: int | None) -> blocks.View:
        if state.setting_up:
            return pages.setup(state, self.context.lang)
        dealer = None if self.setup.bots or state.wishes.memory != "nothing" else state.wishes.dealer
        return pages.table(state, seat, dealer, self.undo_button(), OnRequest(self.context.host), self.context.lang)


SCREEN = ThirtyOne


def _only(given: Mapping[str, object], *names: str) -> dict[str, object]:
    return {name: given[name] for name in names if name in given}


def _has_begun(state: State) -> bool:
    """Whether the reader has made a move. Bots' moves do not count, since the table deals a game by itself."""
    if str(DEAL) in state.log.moves:
        return True
    return any(step.game.turn == state.you for step in state.log.steps()[:-1])


def _move(state: State, action: Action) -> State:
    game = state.log.game()
    seen = game.view(state.you)
    move = move_of(action, seen)
    if state.at is not None or (game.turn not in (state.you, None) and move != STOP):
        raise BadInput("play31.not_your_turn")
    rebuys = [buy for buy in bots.rebuys(seen) if buy.seat != state.you] if move == DEAL and game.turn is None else []
    wishes = replace(state.wishes, sort=action.fields.switch("sort", state.wishes.sort))
    return replace(state, log=state.log.extended(game, [*rebuys, move])[0], wishes=wishes)


def _step(state: State, action: Action, players: int) -> State:
    last = len(state.log.moves)
    at = last if state.at is None else state.at
    match action:
        case PlayOn() | own.ToEnd():
            you = state.you if state.looking_from is None else state.looking_from
            log = state.log.cut(at) if isinstance(action, PlayOn) else state.log
            return replace(state, log=log, you=you, at=None, looking_from=None)
        case own.Seat():
            return replace(state, at=at, looking_from=action.fields.whole("seat", range(players)))
        case own.GoTo():
            at = action.fields.whole("move", range(last + 1))
        case Back() | Forward():
            at += 1 if isinstance(action, Forward) else -1
    return replace(state, at=min(max(at, 0), last))


def _open(state: State, upload: str, context: Context) -> State:
    """Step through a file from its start. One with an illegal move opens up to that move, and says so."""
    record, lang = uploads.record_of(THIRTY_ONE, upload, context), context.lang
    start, moves = read_start(record)
    try:
        game, fault = play_through(start, moves), ""
    except IllegalRecord as illegal:
        game, move = play_through(start, moves[: illegal.move - 1]), quoted(moves[illegal.move - 1])
        fault = say("play31.opened_until", lang, number=illegal.move, move=move, cause=illegal.refusal.sentence)
    log = MoveLog.of(game)
    return State(
        log=log,
        wishes=changed(state.wishes, _only(record, *ABOUT_BOTS)),
        you=documents.whole_field(record, "you", range(game.rules.players), 0),
        games=state.games,
        at=len(log.moves if fault else start.history[0].moves),
        opened=len(log.moves),
        fault=fault,
    )
