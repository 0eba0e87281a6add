"""Cards and seats as bit masks.

Card number `4 * rank + suit` is that bit of a mask. Ranks count up to 12, the highest of the pack (see `core.Roles`).
With two decks, a second mask, `twins`, has the cards that are there twice. Jokers are a separate count, but in a mask
of ranks they are rank 13. A tally is a packed array of counts, four bits for each rank.
"""

HIGHEST, JOKER_RANK = 12, 13
CLUBS, DIAMONDS, HEARTS, SPADES = 0, 1, 2, 3
JOKER = 52
JOKERS = 15 << JOKER
ALL_CARDS = (1 << JOKER) - 1
ALL_CLUBS = ALL_CARDS // 15
EACH_RANK = ALL_CLUBS | 1 << JOKER


def lowest_bit(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def highest_bit(mask: int) -> int:
    return mask.bit_length() - 1


def lowest_few(mask: int, count: int) -> int:
    """The lowest `count` bits of a mask, or all if it has fewer."""
    rest = mask
    for _ in range(count):
        rest &= rest - 1
    return mask ^ rest


def lowest_suits(mask: int, count: int) -> int:
    """`lowest_few` for the cards of one rank. A fixed number of steps avoids mispredicted branches."""
    rest = mask
    for step in range(4):
        rest &= rest - (step < count)
    return mask ^ rest


def of_rank(rank: int) -> int:
    return 15 << 4 * rank


def of_suit(suit: int) -> int:
    return ALL_CLUBS << suit


def of_ranks(low: int, count: int) -> int:
    """All cards of `count` ranks from `low` up."""
    return ((1 << 4 * count) - 1) << 4 * low


def count_cards(cards: int, twins: int) -> int:
    return cards.bit_count() + twins.bit_count()


def count_per_rank(cards: int) -> int:
    """The four bits of each rank replaced by how many of them are set."""
    pairs = cards - ((cards >> 1) & 5 * ALL_CLUBS)
    return (pairs & 3 * ALL_CLUBS) + ((pairs >> 2) & 3 * ALL_CLUBS)


def rank_tally(cards: int, twins: int, jokers: int) -> int:
    return count_per_rank(cards) + count_per_rank(twins) + (jokers << JOKER)


def count_of(tally: int, rank: int) -> int:
    return tally >> 4 * rank & 15


def at_least(tally: int, count: int) -> int:
    """A mask with one bit in each rank of which the tally has at least `count` cards, and at least one."""
    return (tally + (8 - max(count, 1)) * EACH_RANK) & 8 * EACH_RANK if count <= 8 else 0


def whole_ranks(cards: int) -> int:
    """All four bits of each rank that has one in the mask."""
    pairs = cards | cards >> 2
    return 15 * ((pairs | pairs >> 1) & EACH_RANK)


def suit_tally(cards: int, twins: int) -> int:
    """How many cards there are of each suit, a byte to a suit."""
    tally = 0
    for suit in range(4):
        tally |= count_cards(cards & of_suit(suit), twins & of_suit(suit)) << 8 * suit
    return tally


def tally_of(tally: int, suit: int) -> int:
    return (tally >> 8 * suit) & 255


def suits_in(tally: int, count: int) -> int:
    """All cards of the suits that a suit tally has `count` times or more."""
    suits = 0
    for suit in range(4):
        suits |= (tally_of(tally, suit) >= count) << suit
    return suits * ALL_CLUBS


def next_seat(seats: int, seat: int) -> int:
    """The first seat in a mask, going clockwise from `seat`."""
    later = seats & (-2 << seat)
    return lowest_bit(later if later else seats)
