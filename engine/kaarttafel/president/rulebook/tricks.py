"""What a legal move does: to the pile, the turn and the places."""

from kaarttafel.president.rulebook import plays, state
from kaarttafel.president.rulebook.bits import lowest_bit, next_seat
from kaarttafel.president.rulebook.state import EQUAL_SKIPS, NOBODY, CoreRules, Play, Table


def begin_play(rules: CoreRules, table: Table, leader: int) -> None:
    """Start the first trick of a round, with the hands as they are."""
    for seat in range(rules.players):
        table.place[seat] = 0
    table.playing = (1 << rules.players) - 1
    table.best_free_place = 1
    table.worst_free_place = rules.players
    table.moves = table.reversed = 0
    table.played = table.played_twins = table.played_jokers = 0
    begin_trick(table, leader)


def begin_trick(table: Table, leader: int) -> None:
    table.turn = leader
    table.owner = NOBODY
    table.waiting = table.locked_out = 0
    table.pile_size = table.pile_suits = table.locked_suits = 0


def make_move(rules: CoreRules, table: Table, play: Play, called: bool) -> int:
    """Make a move that `judge` allows, and give its effects. `called` says that the player calls their last card."""
    table.moves += 1
    if play.size == 0:
        return pass_turn(rules, table)
    if called or not plays.must_call(rules, table, play):
        return lay_down(rules, table, play)
    if table.pile_size:
        return state.TAKEN_BACK | pass_turn(rules, table)
    table.turn = next_seat(table.playing, table.turn)
    return state.TAKEN_BACK


def pass_turn(rules: CoreRules, table: Table) -> int:
    table.waiting &= ~(1 << table.turn)
    if rules.pass_once:
        table.locked_out |= 1 << table.turn
        return state.LOCKED_OUT | move_on(table)
    return move_on(table)


def move_on(table: Table) -> int:
    """Give the turn to the next seat that has yet to answer the pile, or else end the trick."""
    if table.waiting:
        table.turn = next_seat(table.waiting, table.turn)
        return 0
    owner_is_in = table.playing >> table.owner & 1
    begin_trick(table, table.owner if owner_is_in else next_seat(table.playing, table.owner))
    return state.TRICK_OVER


def lay_down(rules: CoreRules, table: Table, play: Play) -> int:
    seat = table.turn
    # All of this is judged on the pile and in the order that held before the play.
    effects = ending_effects(rules, table, play)
    ends_trick = effects != 0
    skips = rules.equal == EQUAL_SKIPS and plays.is_equal(rules, table, play)
    is_foul = plays.is_foul_finish(rules, table, play)

    take_from_hand(table, seat, play)
    if rules.suit_lock and not ends_trick:
        effects |= follow_suits(table, play)
    put_on_pile(rules, table, play)
    if rules.revolution and plays.is_four_or_more(play):
        table.reversed ^= 1
        effects |= state.REVOLUTION
    if table.size[seat] == 0:
        effects |= go_out(rules, table, seat, is_foul)
        if table.playing == 0:
            return effects

    table.waiting = 0 if ends_trick else table.playing & ~table.locked_out & ~(1 << seat)
    if skips and table.waiting:
        table.skipped = next_seat(table.waiting, seat)
        table.waiting &= ~(1 << table.skipped)
        effects |= state.SKIP
    return effects | move_on(table)


def ending_effects(rules: CoreRules, table: Table, play: Play) -> int:
    """The rules by which this play ends the trick at once."""
    bomb = state.BOMB if plays.is_bomb(rules, play) else 0
    clear = state.TWO_CLEARS if plays.is_clearing_set(rules, table, play) else 0
    cut = state.EIGHT_CUTS if plays.is_cut(rules, play) else 0
    return bomb | clear | cut


def take_from_hand(table: Table, seat: int, play: Play) -> None:
    # Of twins, a play takes one and leaves the other, unless it names both.
    twins = table.twins[seat]
    table.held[seat] &= ~((play.cards & ~twins) | play.twins)
    table.twins[seat] = twins & ~play.cards
    table.jokers[seat] -= play.jokers
    table.size[seat] -= play.size


def put_on_pile(rules: CoreRules, table: Table, play: Play) -> None:
    table.owner = table.turn
    table.pile_size = play.size
    table.pile_rank = play.rank
    table.pile_straight = play.straight
    table.pile_strength = plays.strength(rules, play)
    table.played_twins |= play.twins | (table.played & play.cards)
    table.played |= play.cards
    table.played_jokers += play.jokers


def locking_suits(play: Play) -> int:
    return 0 if plays.wild_count(play) else plays.natural_suits(play)


def starts_lock(table: Table, play: Play) -> bool:
    """Whether this play and the one before have the same suits, without a wild card in either."""
    return table.pile_suits not in (0, table.locked_suits) and locking_suits(play) == table.pile_suits


def follow_suits(table: Table, play: Play) -> int:
    locks = starts_lock(table, play)
    table.pile_suits = locking_suits(play)
    if locks:
        table.locked_suits = table.pile_suits
        return state.SUIT_LOCK
    return 0


def go_out(rules: CoreRules, table: Table, seat: int, is_foul: bool) -> int:
    effects = state.WENT_OUT
    if is_foul:
        take_worst_place(table, seat)
        effects |= state.FOUL_FINISH
    else:
        take_best_place(table, seat)
        president_is_in = table.president != NOBODY and table.playing >> table.president & 1 != 0
        if rules.president_falls and table.place[seat] == 1 and president_is_in:
            take_worst_place(table, table.president)
            effects |= state.PRESIDENT_FELL
    if table.playing.bit_count() > 1:
        return effects
    if table.playing:
        take_best_place(table, lowest_bit(table.playing))
    table.turn = NOBODY
    return effects | state.ROUND_OVER


def take_best_place(table: Table, seat: int) -> None:
    table.place[seat] = table.best_free_place
    table.best_free_place += 1
    table.playing &= ~(1 << seat)


def take_worst_place(table: Table, seat: int) -> None:
    table.place[seat] = table.worst_free_place
    table.worst_free_place -= 1
    table.playing &= ~(1 << seat)
