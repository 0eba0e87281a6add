"""The exact ending: with every hand known, the best place that a seat can make sure of, whatever the others do.

With two players left that is plain minimax. With more it assumes that all others work together against the seat.
Everyone calls their last card. The search keeps its own stack, because compiled code cannot recurse here.
"""

from dataclasses import dataclass, field

from kaarttafel.inlining import not_inlined
from kaarttafel.president.bots.play_list import LONGEST_LINE, Line, move_in, set_move
from kaarttafel.president.bots.sampling import advance, copy_round
from kaarttafel.president.rulebook import bits, listing, plays
from kaarttafel.president.rulebook.state import PASS, CoreRules, TableState, integers

NO, YES, UNKNOWN = 0, 1, 2
MEMO = 1 << 15
# Fingerprints have 62 bits, which Python and a processor multiply alike.
_BITS = (1 << 62) - 1
_ODD = 0x2545F4914F6CDD1D


@dataclass(kw_only=True, slots=True)
class Ending:
    """`positions` is the remaining budget. `memo` is a transposition table, keyed by a fingerprint and `salt`."""

    positions: int = 0
    salt: int = 0
    trial: TableState = field(default_factory=TableState)
    line: Line = field(default_factory=Line)
    fingerprints: list[int] = integers(LONGEST_LINE)
    is_own: list[int] = integers(LONGEST_LINE)
    memo: list[int] = integers(MEMO)


def begin(ending: Ending, positions: int) -> None:
    """Invalidate the table with a new salt, so that a result never depends on earlier searches."""
    ending.positions, ending.salt = positions, hash_step(ending.salt, 1)


def hash_step(total: int, word: int) -> int:
    product = ((total ^ word) & _BITS) * _ODD & _BITS
    return product ^ product >> 31


@not_inlined
def fingerprint(rules: CoreRules, table: TableState, suited: int, place: int) -> int:
    """A hash of all that decides the rest of the round. Only the `suited` cards are hashed with their suit."""
    total = hash_step(_ODD, place)
    for seat in range(rules.players):
        held, twins = table.held[seat], table.twins[seat]
        total = hash_step(total, bits.rank_tally(held, twins, table.jokers[seat]))
        if suited:
            total = hash_step(hash_step(total, held & suited), twins & suited)
    total = hash_step(
        total, table.playing << 16 | table.turn << 12 | table.best_free_place << 6 | table.worst_free_place
    )
    total = hash_step(total, table.opening << 2 | table.flipped << 1 | table.reversed)
    if table.pile_size:
        total = hash_step(total, table.waiting << 32 | table.locked_out << 16 | table.owner)
        total = hash_step(
            total, table.pile_size << 24 | table.pile_strength << 8 | table.pile_rank << 1 | table.pile_straight
        )
        total = hash_step(hash_step(total, table.pile_suits), table.locked_suits)
        total = hash_step(total, table.row << 24 | table.declined << 8 | table.interrupted + 1)
    return total


def verdict_if_decided(table: TableState, seat: int, place: int) -> int:
    if table.place[seat]:
        return YES if table.place[seat] <= place else NO
    return NO if table.best_free_place > place else YES if table.worst_free_place <= place else UNKNOWN


def cached_verdict(ending: Ending, key: int) -> int:
    verdict = ending.memo[key >> 20 & MEMO - 1] ^ (key ^ ending.salt) << 1
    return verdict if NO <= verdict <= YES else UNKNOWN


def cache_verdict(ending: Ending, key: int, verdict: int) -> None:
    ending.memo[key >> 20 & MEMO - 1] = (key ^ ending.salt) << 1 | verdict


@not_inlined
def try_next_move(rules: CoreRules, table: TableState, ending: Ending, depth: int) -> bool:
    """Backtrack to a depth, and choose the move after the one that was tried there. The pass comes last."""
    last, trial = move_in(ending.line, depth), ending.trial
    if last.size == 0:
        return False
    copy_round(rules, table, trial)
    for step in range(depth):
        advance(rules, trial, move_in(ending.line, step), True, True)
    play = listing.next_play(rules, trial, last)
    if play.size == 0 and not listing.may_pass(rules, trial):
        return False
    set_move(ending.line, depth, play)
    return True


@not_inlined
def can_make_sure(rules: CoreRules, table: TableState, ending: Ending, seat: int, place: int) -> int:
    """Whether a seat can make sure of this place or a better one. If it is to move, move 0 of the line then does so.

    It is `UNKNOWN` when the positions run out.
    """
    trial, depth, suited = ending.trial, 0, plays.suited_cards(rules, table)
    copy_round(rules, table, trial)
    while ending.positions > 0 and depth < LONGEST_LINE:
        ending.positions -= 1
        verdict = verdict_if_decided(trial, seat, place)
        if verdict == UNKNOWN:
            ending.fingerprints[depth], ending.is_own[depth] = (
                fingerprint(rules, trial, suited, place),
                trial.turn == seat,
            )
            verdict = cached_verdict(ending, ending.fingerprints[depth])
        if verdict == UNKNOWN:
            set_move(ending.line, depth, listing.next_play(rules, trial, PASS))
        while verdict != UNKNOWN:
            if depth == 0:
                return verdict
            depth -= 1
            if verdict != (YES if ending.is_own[depth] else NO) and try_next_move(rules, table, ending, depth):
                verdict = UNKNOWN
            else:
                cache_verdict(ending, ending.fingerprints[depth], verdict)
        advance(rules, trial, move_in(ending.line, depth), True, True)
        depth += 1
    return UNKNOWN


@not_inlined
def sure_place(rules: CoreRules, table: TableState, ending: Ending, seat: int) -> int:
    """The best place that a seat can make sure of, or 0 if that stays unknown."""
    for place in range(1, rules.players + 1):
        verdict = can_make_sure(rules, table, ending, seat, place)
        if verdict != NO:
            return place if verdict == YES else 0
    return 0
