"""Cards and seats as bits.

Card number `4 * rank + suit` is that bit of a mask; ranks run from 0 (the 3) to 12 (the 2). A second mask, of twins,
holds the cards that are there twice. Jokers are counted apart.
"""

THREE, EIGHT, TWO, JOKER_RANK = 0, 5, 12, 13
CLUBS, DIAMONDS, HEARTS, SPADES = 0, 1, 2, 3
JOKER = 52
ALL_CARDS = (1 << JOKER) - 1
ALL_CLUBS = ALL_CARDS // 15
TWOS = 15 << 4 * TWO
THREE_OF_CLUBS = 1
TWO_OF_DIAMONDS = 1 << 4 * TWO + DIAMONDS
TWO_OF_HEARTS = 1 << 4 * TWO + HEARTS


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


def next_subset(subset: int, mask: int) -> int:
    """Steps from `mask` down through all its subsets to 0, and then gives -1."""
    return (subset - 1) & mask if subset else -1


def of_rank(rank: int) -> int:
    """The four cards of a rank; none for the jokers' rank."""
    return (15 << 4 * rank) & ALL_CARDS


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


def ranks_with(cards: int, twins: int, count: int) -> int:
    """One bit within each rank of which there are at least `count` cards."""
    if count > 8:
        return 0
    return (count_per_rank(cards) + count_per_rank(twins) + (8 - count) * ALL_CLUBS) & 8 * ALL_CLUBS


def suit_tally(cards: int, twins: int) -> int:
    """How many cards there are of each suit, a byte to a suit."""
    tally = 0
    for suit in range(4):
        tally |= count_cards(cards & of_suit(suit), twins & of_suit(suit)) << 8 * suit
    return tally


def tally_of(tally: int, suit: int) -> int:
    return (tally >> 8 * suit) & 255


def next_seat(seats: int, seat: int) -> int:
    """The first of a mask of seats, going left from `seat`."""
    later = seats & (-2 << seat)
    return lowest_bit(later if later else seats)
