"""The answer to a question, with its reason in words."""

from dataclasses import dataclass

from kaarttafel.cards import JOKER, SUITS, card_symbol
from kaarttafel.president import notation, refusals
from kaarttafel.president.referee.judging import (
    PUNISHMENTS,
    Obstacle,
    Replay,
    Turn,
    is_in_pack,
    replay_question,
    replay_trick,
)
from kaarttafel.president.referee.question import Question
from kaarttafel.president.rulebook import bits, listing, plays, possibilities
from kaarttafel.president.rulebook.state import NOBODY, CoreRules, Play, TableState, Verdict
from kaarttafel.words import BadInput, Sentence, Series, known


@dataclass(frozen=True)
class Ruling:
    """`verdict` is a `Replay.verdict`, or `earlier` if the trick itself is illegal, or `open` without a play.

    `reason` is a fixed word such as `too_low`, and `why` explains it. `reversed`, `flipped` (reversed for this trick
    only) and `locked_suits` describe the table just before the play. `outcome` is the play as it was made, if it was.
    `readings` are the other legal ways to read its jokers.
    """

    verdict: str
    reason: str
    why: Sentence
    seat: int | None
    trick: tuple[Turn, ...]
    reversed: bool
    locked_suits: tuple[str, ...]
    outcome: Turn | None = None
    readings: tuple[str, ...] = ()
    flipped: bool = False

    @property
    def could_happen(self) -> bool:
        """Whether the trick can have been played at this table."""
        return self.verdict != "earlier"


def _say(key: str, **values: object) -> Sentence:
    return Sentence(f"referee.{key}", **values)


def player_name(seat: int) -> Sentence:
    return _say("player", number=seat + 1)


def rule_on(question: Question) -> Ruling:
    core = question.rules.core
    if question.seat is not None and question.seat not in range(core.players):
        raise BadInput("documents.out_of_range", key="seat", value=question.seat, low=0, high=core.players - 1)
    before, replay = replay_trick(core, question), replay_question(core, question)
    table, outcome, readings = before.table, None, []
    if replay.stop is not None:
        verdict, (reason, why) = "refused", _why_not(question, replay)
        if replay.seat is None:
            verdict, why = "earlier", _say("earlier", turn=len(replay.turns) + 1, why=why)
    elif question.play is None:
        verdict, reason, why = "open", "lead" if table.pile_size == 0 else "follow", _what_lies(core, table)
    else:
        verdict, outcome = replay.verdict, replay.turns[-1]
        reason = next((cost for cost in PUNISHMENTS if cost in replay.effects), outcome.ground.name.lower())
        if reason == "pass" and possibilities.can_forbid_passing(core):
            reason = "pass_if_stuck" if replay.depends_on_hand else "pass_when_stuck"
        why = _because(reason, core, table)
    if question.play and question.play.cards and isinstance(replay.stop, Verdict | None) and replay.seat is not None:
        meant = notation.to_play(core, table, question.play)
        others = [p for p in notation.readings(core, table, meant) if p != meant]
        readings = [notation.write_play(core, table, p) for p in others if plays.allows(listing.judge(core, table, p))]
    locked = tuple(suit for number, suit in enumerate(SUITS) if bits.tally_of(table.locked_suits, number))
    trick = tuple(before.turns)
    return Ruling(
        verdict,
        reason,
        why,
        replay.seat,
        trick,
        bool(table.reversed),
        locked,
        outcome,
        tuple(readings),
        bool(table.flipped),
    )


def legal_plays(question: Question, most: int) -> tuple[list[str], int]:
    """The first few legal moves from the question's hand, and how many there are."""
    core = question.rules.core
    replay = replay_trick(core, question)
    if replay.stop is not None or not question.hand:
        return [], 0
    is_on_turn = replay.table.interrupted == NOBODY
    found = [play for play in listing.legal_plays(core, replay.table) if play.size or is_on_turn]
    return [notation.write_play(core, replay.table, play) for play in found[:most]], len(found)


def _because(reason: str, core: CoreRules, table: TableState) -> Sentence:
    """Why a move is allowed. A house rule has this sentence among its own words, under the name of its verdict."""
    own = f"president_rules.{reason}.because"
    keys = (own + "_reversed" * table.reversed, own, f"referee.because.{reason}")
    return Sentence(next(filter(known, keys)), pile=refusals.describe_pile(core, table) if table.pile_size else "")


def _what_lies(core: CoreRules, table: TableState) -> Sentence:
    return _say("lies", pile=refusals.describe_pile(core, table)) if table.pile_size else _say("lies_nothing")


def _why_not(question: Question, replay: Replay) -> tuple[str, Sentence]:
    rules, table, stop = question.rules, replay.table, replay.stop
    if isinstance(stop, Verdict) and replay.move:
        play: Play = notation.to_play(rules.core, table, replay.move)
        refused = refusals.refuse_play(stop, rules, table, replay.move, play)
        why = refused.sentence
        # A refusal ends on what the player could do instead, which nobody can say without seeing the hand.
        if isinstance(why, Series) and len(why.parts) > 1 and not (question.hand and replay.seat is not None):
            why = Series(why.parts[:-1], "space")
        return refused.reason, why
    if stop == Obstacle.NOT_IN_PACK:
        rank = next(card[0] for card in replay.seen if not is_in_pack(rules.core, card))
        return "not_in_pack", _say("not_in_pack", ranks=Sentence(f"cards.many.{rank}"))
    if stop == Obstacle.JOKERS:
        key = "few_jokers" if rules.jokers else "no_jokers"
        return "jokers", _say(key, count=rules.jokers, seen=replay.seen[JOKER])
    if stop == Obstacle.COPIES:
        card, seen = next((c, seen) for c, seen in replay.seen.items() if c != JOKER and seen > rules.deck_count)
        return "copies", _say("copies", card=card_symbol(card), seen=seen, count=rules.deck_count)
    seat, since_play = replay.seat or 0, [turn.step for turn in replay.turns if turn.step.cards][-1:]
    causes = {
        "not_leading": table.pile_size == 0,
        "own_cards": table.owner == seat,
        "skipped": any(step.skipped == seat for step in since_play),
        "had_turn" if possibilities.has_one_turn_each(rules.core) else "locked_out": table.locked_out >> seat & 1,
    }
    reason = next((cause for cause, holds in causes.items() if holds), "out_of_turn")
    return reason, _say(f"turn.{reason}", player=player_name(table.turn))
