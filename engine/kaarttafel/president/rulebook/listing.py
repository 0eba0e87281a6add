"""Listing the legal moves. Candidates are generated one at a time, without allocation, and `plays` judges each."""

from collections.abc import Iterator

from kaarttafel.inlining import not_inlined
from kaarttafel.president.rulebook import plays
from kaarttafel.president.rulebook.bits import JOKER_RANK, lowest_bit, of_rank, of_ranks, of_suit
from kaarttafel.president.rulebook.plays import SHORTEST_STRAIGHT, make_play
from kaarttafel.president.rulebook.state import NOBODY, PASS, CoreRules, Play, TableState, Verdict


def judge(rules: CoreRules, table: TableState, play: Play) -> Verdict:
    """Whether the player to move may make this move, and why."""
    if table.playing == 0:
        return Verdict.ROUND_OVER
    if play.size == 0:
        return Verdict.PASS if may_pass(rules, table) else Verdict.MUST_PLAY if table.pile_size else Verdict.MUST_LEAD
    if not plays.is_held(table, table.turn, play):
        return Verdict.NOT_HELD
    verdict = plays.judge_combination(rules, play)
    return plays.judge_on_pile(rules, table, play) if plays.allows(verdict) else verdict


def may_pass(rules: CoreRules, table: TableState) -> bool:
    """Whether the player to move may pass. Out of turn, passing means declining to jump in."""
    if table.pile_size == 0:
        return False
    return rules.must_play == 0 or table.interrupted != NOBODY or next_forced_play(rules, table, PASS).size == 0


@not_inlined
def next_forced_play(rules: CoreRules, table: TableState, play: Play) -> Play:
    """Like `next_play`, but skips plays that only jumping in allows, since those are never compulsory."""
    while True:
        play = next_play(rules, table, play)
        if play.size == 0 or plays.judge_on_pile(rules, table, play) != Verdict.JUMP_IN:
            return play


@not_inlined
def legal_plays(rules: CoreRules, table: TableState) -> Iterator[Play]:
    """Every legal move, the pass last. Compiled code calls `next_play` itself."""
    play = PASS
    while table.playing and (play := next_play(rules, table, play)).size:
        yield play
    if table.playing and may_pass(rules, table):
        yield PASS


@not_inlined
def next_play(rules: CoreRules, table: TableState, play: Play) -> Play:
    """The legal play after this one: sets, then straights. `PASS` comes before the first and after the last."""
    while True:
        play = next_straight(rules, table, play) if play.straight else next_candidate(rules, table, play)
        if play.size == 0 or plays.is_legal(rules, table, play):
            return play


def next_candidate(rules: CoreRules, table: TableState, play: Play) -> Play:
    done = 0
    if play.size:
        done, play = of_ranks(0, play.rank + 1), next_set(rules, table, play)
    if play.size:
        return play
    ranks = plays.playable_ranks(rules, table) & ~done
    if ranks:
        return first_set(rules, table, lowest_bit(ranks) >> 2)
    if rules.straights and (table.pile_size == 0 or table.pile_straight):
        return straight_from(rules, table, 0, 0, SHORTEST_STRAIGHT)
    return PASS


def first_set(rules: CoreRules, table: TableState, rank: int) -> Play:
    cards = table.held[table.turn] & (of_rank(rank) | plays.wild_cards(rules, rank))
    return make_play(cards, cards & table.twins[table.turn], 1 if rank == JOKER_RANK else 0, rank, 0)


def next_set(rules: CoreRules, table: TableState, play: Play) -> Play:
    """The next choice of cards for a set of one rank. After the last comes a play without cards."""
    doubled = table.twins[table.turn]
    if play.jokers < table.jokers[table.turn] and (rules.wild_jokers or play.rank == JOKER_RANK):
        return make_play(play.cards, play.twins, play.jokers + 1, play.rank, 0)
    if play.twins:
        return make_play(play.cards, (play.twins - 1) & play.cards & doubled, 0, play.rank, 0)
    cards = (play.cards - 1) & first_set(rules, table, play.rank).cards
    return make_play(cards, cards & doubled, 0, play.rank, 0)


def wild_jokers(rules: CoreRules, table: TableState) -> int:
    return plays.wild_joker_count(rules, table.jokers[table.turn])


@not_inlined
def straight_from(rules: CoreRules, table: TableState, suit: int, low: int, size: int) -> Play:
    """The first run from this suit, rank and size on that the hand can fill, with as few jokers as it can."""
    while suit < 4:
        cards = table.held[table.turn] & of_suit(suit) & of_ranks(low, size)
        if low + size > JOKER_RANK or size - cards.bit_count() > wild_jokers(rules, table):
            suit, low, size = suit + (low + 1) // JOKER_RANK, (low + 1) % JOKER_RANK, SHORTEST_STRAIGHT
        elif cards.bit_count() >= 2 and table.pile_size in (0, size):
            return Play(cards, 0, size - cards.bit_count(), size, low, 1)
        else:
            size += 1
    return PASS


def next_straight(rules: CoreRules, table: TableState, play: Play) -> Play:
    """A joker fills each gap of a straight, and may also stand in for a card that stays in the hand."""
    suit = lowest_bit(play.cards) & 3
    usable = table.held[table.turn] & of_suit(suit) & of_ranks(play.rank, play.size)
    kept = usable ^ play.cards
    # The next subset of `usable` to keep. When no more jokers can come in, it carries from its lowest card.
    has_room = play.jokers < wild_jokers(rules, table) and play.cards.bit_count() > 2
    kept = ((kept | ~usable) + (1 if has_room else kept & -kept)) & usable
    if kept == 0:
        return straight_from(rules, table, suit, play.rank, play.size + 1)
    return Play(usable ^ kept, 0, play.size - (usable ^ kept).bit_count(), play.size, play.rank, 1)
