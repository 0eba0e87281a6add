"""Replaying a question on the rulebook. It builds no sentences, so it is quick to repeat under many rule sets."""

from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum

from kaarttafel.cards import JOKER
from kaarttafel.president import notation
from kaarttafel.president.events import Step, make_step
from kaarttafel.president.notation import Move, number_of
from kaarttafel.president.referee.question import Question
from kaarttafel.president.rulebook import dealing, listing, plays, possibilities, tricks
from kaarttafel.president.rulebook.state import NOBODY, CoreRules, TableState, Verdict

PUNISHMENTS = ("taken_back", "foul_finish")


class Obstacle(IntEnum):
    """What stops a turn before the rulebook is asked. They come before every `Verdict`."""

    NOT_IN_PACK = -4
    JOKERS = -3
    COPIES = -2
    NOT_YOUR_TURN = -1


@dataclass(frozen=True)
class Turn:
    """A turn that was made, the rulebook's verdict on it (`ground`), and the `owner` of the pile after it."""

    step: Step
    ground: Verdict
    owner: int | None


@dataclass
class Replay:
    """The result of replaying a question. If `stop` is set, it says why `move`, the turn after `turns`, failed."""

    table: TableState
    turns: list[Turn] = field(default_factory=list)
    seen: Counter[str] = field(default_factory=Counter)
    stop: Obstacle | Verdict | None = None
    move: Move | None = None
    seat: int | None = None
    depends_on_hand: bool = False

    @property
    def effects(self) -> set[str]:
        """The effects of the play in question, if it was made."""
        return set(self.turns[-1].step.effects) if self.move and self.stop is None else set()

    @property
    def verdict(self) -> str:
        """`refused`; `costly` for a legal play that the rules punish; `depends` on a hand; else `allowed`."""
        if self.stop is not None:
            return "refused"
        if self.depends_on_hand:
            return "depends"
        return "costly" if self.effects & set(PUNISHMENTS) else "allowed"


def replay_trick(core: CoreRules, question: Question) -> Replay:
    """Replay the trick, up to the play in question. `seat` is set only if the whole trick was legal."""
    # Nobody else goes out: a player gets each card just before playing it, on top of a hand that never runs out.
    table = possibilities.table_after(core, is_reversed=int(question.reversed and possibilities.can_revolt(core)))
    replay = Replay(table)
    if question.opening:
        _demand_opening(core, table, question)
    for move in question.trick:
        replay.move = move
        if not (_give_cards(core, replay, table.turn, move.cards) and _make_move(core, replay, move, called=True)):
            return replay
    replay.move = question.play
    seat = replay.seat = table.turn if question.seat is None else question.seat
    cards = question.hand or (question.play.cards if question.play else ())
    table.size[seat] = 0 if question.hand else question.left
    if _give_cards(core, replay, seat, cards) and seat != table.turn:
        if tricks.can_jump(core, table, seat) and (question.play is None or question.play.cards):
            tricks.interrupt(table, seat)
        else:
            replay.stop = Obstacle.NOT_YOUR_TURN
    if question.president_in:
        table.president = dealing.left_of(core, seat)
    return replay


def replay_question(core: CoreRules, question: Question) -> Replay:
    replay = replay_trick(core, question)
    if replay.stop is None and question.play:
        _make_move(core, replay, question.play, question.called or question.play.called)
        replay.depends_on_hand = not (question.play.cards or question.hand) and possibilities.can_forbid_passing(core)
    return replay


def _demand_opening(core: CoreRules, table: TableState, question: Question) -> None:
    """The leader holds the opening card, unless their hand says otherwise."""
    card = core.opening_card
    if question.trick or not question.hand or set(notation.cards_of(core, card)) <= set(question.hand):
        table.held[0] = card
        dealing.demand_opening(core, table, card)
        table.held[0] = 0


def is_in_pack(core: CoreRules, card: str) -> bool:
    return card == JOKER or dealing.pack_cards(core) >> number_of(core, card) & 1 == 1


def _give_cards(core: CoreRules, replay: Replay, seat: int, cards: tuple[str, ...]) -> bool:
    replay.seen.update(cards)
    if not all(is_in_pack(core, card) for card in cards):
        replay.stop = Obstacle.NOT_IN_PACK
    elif replay.seen[JOKER] > core.jokers:
        replay.stop = Obstacle.JOKERS
    elif any(replay.seen[card] > core.decks for card in cards if card != JOKER):
        replay.stop = Obstacle.COPIES
    for card in cards:
        dealing.add_card(replay.table, seat, number_of(core, card))
    return replay.stop is None


def _make_move(core: CoreRules, replay: Replay, move: Move, called: bool) -> bool:
    table, seat = replay.table, replay.table.turn
    play = notation.to_play(core, table, move)
    verdict = listing.judge(core, table, play)
    if not plays.allows(verdict):
        replay.stop = verdict
        return False
    named_seat = f"{seat}: " * (table.interrupted != NOBODY)
    written = (
        named_seat
        + notation.write_play(core, table, play)
        + "!" * (called and plays.must_call(core, table, seat, play))
    )
    effects = tricks.make_move(core, table, play, called)
    step = make_step(core, table, seat, play, effects, written, [0] * core.players)
    owner = seat if step.lies else replay.turns[-1].owner if replay.turns else None
    replay.turns.append(Turn(step, verdict, owner))
    return True
