"""What a legal move does: to the pile, the turn and the places."""

from kaarttafel.president.rulebook import bits, order, plays, state
from kaarttafel.president.rulebook.bits import lowest_bit, next_seat
from kaarttafel.president.rulebook.state import NOBODY, CoreRules, Play, TableState


def begin_play(rules: CoreRules, table: TableState, leader: int) -> None:
    """Start the first trick of a round, with the hands as they are."""
    for seat in range(rules.players):
        table.place[seat] = 0
    table.playing = (1 << rules.players) - 1
    table.best_free_place = 1
    table.worst_free_place = rules.players
    table.moves = table.reversed = table.flipped = table.opening = table.declined = 0
    table.played = table.played_twins = table.played_jokers = 0
    table.interrupted = NOBODY
    begin_trick(table, leader)


def begin_trick(table: TableState, leader: int) -> None:
    table.turn = leader
    table.owner = NOBODY
    table.waiting = table.locked_out = table.row = 0
    table.pile_size = table.pile_suits = table.locked_suits = table.clearing_cards = 0


def can_jump(rules: CoreRules, table: TableState, seat: int) -> bool:
    size, rank = plays.jump_size(rules, table.row), bits.of_rank(table.pile_rank)
    return plays.may_jump(table, seat) and 0 < size <= bits.count_cards(
        table.held[seat] & rank, table.twins[seat] & rank
    )


def interrupt(table: TableState, seat: int) -> None:
    """Let the next move be this seat's, even out of turn."""
    if seat != table.turn:
        table.interrupted, table.turn = table.turn, seat


def offer_jump(rules: CoreRules, table: TableState) -> None:
    """For bots: give the move to the first seat after the pile's player that can jump in and has not declined."""
    seat = table.owner
    for _ in range(rules.players - 1 if plays.jump_size(rules, table.row) else 0):
        seat = seat + 1 if seat + 1 < rules.players else 0
        if table.declined >> seat & 1 == 0 and can_jump(rules, table, seat):
            interrupt(table, seat)
            return


def make_move(rules: CoreRules, table: TableState, play: Play, called: bool) -> int:
    """Make a move that `judge` allows, and give its effects. `called` says that the player calls their last card."""
    effects = state.TAKEN_BACK if not called and plays.must_call(rules, table, table.turn, play) else 0
    stays_in_hand = play.size == 0 or effects != 0
    if stays_in_hand and table.interrupted != NOBODY:
        table.declined |= 1 << table.turn
        table.turn, table.interrupted = table.interrupted, NOBODY
        return effects
    table.moves += 1
    table.opening = table.declined = 0
    table.interrupted = NOBODY
    if not stays_in_hand:
        return lay_down(rules, table, play)
    if table.pile_size:
        return effects | pass_turn(rules, table)
    table.turn = next_seat(table.playing, table.turn)
    return effects


def pass_locks_out(rules: CoreRules) -> bool:
    """Whether a pass costs a player the later turns that they would have had in this trick."""
    return rules.pass_once != 0


def pass_turn(rules: CoreRules, table: TableState) -> int:
    table.waiting &= ~(1 << table.turn)
    if pass_locks_out(rules) or rules.one_lap:
        table.locked_out |= 1 << table.turn
    return (state.LOCKED_OUT if pass_locks_out(rules) else 0) | move_on(rules, table)


def move_on(rules: CoreRules, table: TableState) -> int:
    """Give the turn to the next seat that has yet to answer the pile, or else end the trick."""
    if table.waiting:
        table.turn = next_seat(table.waiting, table.turn)
        return 0
    return (state.ONE_LAP if rules.one_lap else 0) | end_trick(table)


def end_trick(table: TableState) -> int:
    owner_is_in = table.playing >> table.owner & 1
    begin_trick(table, table.owner if owner_is_in else next_seat(table.playing, table.owner))
    return state.TRICK_OVER | end_flip(table)


def end_flip(table: TableState) -> int:
    effects = state.FLIP_ENDS if table.flipped else 0
    table.reversed, table.flipped = lasting_order(table), 0
    return effects


def lay_down(rules: CoreRules, table: TableState, play: Play) -> int:
    seat = table.turn
    # All of this is judged on the pile and in the order that held before the play.
    effects = ending_effects(rules, table, play)
    ends_trick = effects != 0
    if plays.outnumbers(rules, table, play):
        effects |= state.COUNT_BEATS_RANK
    skips = plays.skips(rules, table, play)
    is_foul = play.size == table.size[seat] and plays.is_foul_finish(rules, table, play)

    take_from_hand(table, seat, play)
    if rules.suit_lock and not ends_trick:
        effects |= follow_suits(table, play)
    effects |= put_on_pile(rules, table, play)
    if table.size[seat] == 0:
        effects |= go_out(rules, table, seat, is_foul)
        if table.playing == 0:
            end_flip(table)
            return effects & ~state.OUT_CLEARS
    if ends_trick:
        return effects | end_trick(table)
    return effects | ask_answers(rules, table, play, skips) | move_on(rules, table)


def ask_answers(rules: CoreRules, table: TableState, play: Play, skips: bool) -> int:
    """Set which seats get a turn on the play that has just been laid."""
    everyone = seats_to_answer(table, False)
    table.waiting = seats_to_answer(table, skips)
    table.skipped = lowest_bit(everyone ^ table.waiting) if skips and everyone else NOBODY
    if rules.one_lap:
        table.locked_out |= 1 << table.turn | everyone ^ table.waiting
    effects = state.LOWER_RANK if table.waiting and plays.must_go_lower(rules, table) else 0
    if table.skipped != NOBODY:
        effects |= state.SKIP | (state.SKIP_RANK if order.is_set_of(rules.skip_cards, play) else 0)
    return effects


def seats_to_answer(table: TableState, skips: bool) -> int:
    """Who gets a turn on a play of the player to move that leaves the trick open."""
    seats = table.playing & ~table.locked_out & ~(1 << table.turn)
    return seats & ~(1 << next_seat(seats, table.turn)) if skips and seats else seats


def seats_that_passed(table: TableState) -> int:
    """The seats that had a turn on this pile and passed."""
    if table.pile_size == 0:
        return 0
    return (
        table.playing & ~table.waiting & ~(1 << table.owner) & ~(0 if table.skipped == NOBODY else 1 << table.skipped)
    )


def lasting_order(table: TableState) -> int:
    """Whether the order is reversed when the next trick begins."""
    return table.reversed ^ table.flipped


def cutting_effects(rules: CoreRules, play: Play) -> int:
    """The effects by which a play ends the trick because it holds a certain rank."""
    ranks = plays.ranks_in(play)
    return (state.EIGHT_CUTS if ranks & rules.eight_cards else 0) | (state.CUT_RANK if ranks & rules.cut_cards else 0)


def ending_effects(rules: CoreRules, table: TableState, play: Play) -> int:
    """The rules by which this play, made now, ends the trick at once."""
    if not rules.has_endings:
        return 0
    jumps = plays.is_jump(rules, table, play)
    makes_four = rules.four_clears != 0 and not jumps and plays.row_after(rules, table, play) >= 4
    return (
        cutting_effects(rules, play)
        | state.BOMB * plays.is_bomb(rules, play)
        | state.TWO_CLEARS * plays.is_clearing_set(rules, table, play)
        | state.CLEAR_RANK * order.is_set_of(rules.clear_cards, play)
        | state.JOKER_CLEARS * order.is_set_of(rules.clearing_jokers, play)
        | state.CLUB_THREE * plays.is_club_three(rules, play)
        | state.SPADE_THREE * plays.is_spade_three(rules, table, play)
        | state.JUMP_IN * jumps
        | state.FOUR_CLEARS * makes_four
        | state.OUT_CLEARS * (rules.out_clears != 0 and play.size == table.size[table.turn])
    )


def winning_leads(rules: CoreRules, is_reversed: int, rivals: int, tally: int) -> int:
    """A bit in each rank of a tally whose whole set, when led, gives none of the `rivals` a turn."""
    ranks = rules.eight_cards | rules.cut_cards | plays.clearing_rank(rules, is_reversed, False)
    ranks |= rules.clear_cards | rules.clearing_jokers
    ranks |= bits.at_least(tally, 4) if rules.bomb or rules.four_clears else 0
    return ranks | (rules.skip_cards if rivals & (rivals - 1) == 0 else 0)


def left_after(table: TableState, seat: int, play: Play) -> tuple[int, int]:
    """The cards and twins that a play leaves in a hand."""
    twins = table.twins[seat]
    return table.held[seat] & ~((play.cards & ~twins) | play.twins), twins & ~play.cards


def take_from_hand(table: TableState, seat: int, play: Play) -> None:
    table.held[seat], table.twins[seat] = left_after(table, seat, play)
    table.jokers[seat] -= play.jokers
    table.size[seat] -= play.size


def put_on_pile(rules: CoreRules, table: TableState, play: Play) -> int:
    # Compiled code loads the rules anew after each write to the table, so all reading comes first.
    flips, is_reversed = order.is_set_of(rules.flip_cards, play), plays.order_after(rules, table, play)
    revolution = state.REVOLUTION | state.STRAIGHT_REVOLUTION * play.straight
    effects = (revolution if plays.is_revolution(rules, play) else 0) | (state.FLIP_RANK if flips else 0)
    strength, following = order.strength(rules, play), order.following_strengths(rules, is_reversed, play)
    table.row = plays.row_after(rules, table, play)
    table.flipped ^= flips
    table.owner = table.turn
    table.pile_size = play.size
    table.pile_rank = play.rank
    table.pile_straight = play.straight
    table.pile_strength = strength
    table.reversed = is_reversed
    table.following_strengths = following
    table.following_ranks = order.ranks_of(rules, following)
    table.clearing_cards = plays.clearing_cards(rules, table.reversed, play) if rules.has_overrides else 0
    table.played_twins |= play.twins | (table.played & play.cards)
    table.played |= play.cards
    table.played_jokers += play.jokers
    return effects


def locking_suits(play: Play) -> int:
    return 0 if plays.wild_count(play) else plays.natural_suits(play)


def starts_lock(table: TableState, play: Play) -> bool:
    """Whether this play and the one before have the same suits, without a wild card in either."""
    return table.pile_suits not in (0, table.locked_suits) and locking_suits(play) == table.pile_suits


def suits_to_answer(rules: CoreRules, table: TableState, play: Play) -> int:
    """The cards whose suit allows them to follow this play. A larger set can include any suit."""
    if not rules.suit_lock or table.pile_size == 0 or plays.has_larger_sets(rules):
        return bits.ALL_CARDS
    if table.locked_suits:
        return bits.suits_in(table.locked_suits, 1)
    suits = bits.suits_in(table.pile_suits, 1)
    return suits if play.cards & ~suits == 0 and starts_lock(table, play) else bits.ALL_CARDS


def follow_suits(table: TableState, play: Play) -> int:
    locks = starts_lock(table, play)
    table.pile_suits = locking_suits(play)
    if locks:
        table.locked_suits = table.pile_suits
        return state.SUIT_LOCK
    return 0


def go_out(rules: CoreRules, table: TableState, seat: int, is_foul: bool) -> int:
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


def take_best_place(table: TableState, seat: int) -> None:
    table.place[seat] = table.best_free_place
    table.best_free_place += 1
    table.playing &= ~(1 << seat)


def take_worst_place(table: TableState, seat: int) -> None:
    table.place[seat] = table.worst_free_place
    table.worst_free_place -= 1
    table.playing &= ~(1 << seat)
