"""What is counted during one match. `measures` turns the counts into ratios."""

from dataclasses import dataclass

from kaarttafel.inlining import not_inlined
from kaarttafel.president.rulebook import dealing, listing, plays, state
from kaarttafel.president.rulebook.bits import HIGHEST, JOKER_RANK, count_cards, of_ranks
from kaarttafel.president.rulebook.state import MAX_PLAYERS, PASS, CoreRules, Play, TableState, integers

# How many rounds a president and a beggar are followed.
MEMORY = 8
HIGH_CARDS = of_ranks(HIGHEST - 1, 2)
# The rules that leave no effect of their own in the rulebook, in the order of `Counts.uses`.
USES = ("jokers", "wild_jokers", "wild_twos", "straights", "big_sets", "more_cards", "equal", "red_twos")
USES += ("call_last_card", "uprising")  # type: ignore[assignment]
JOKERS, WILD_JOKERS, WILD_TWOS, STRAIGHTS, BIG_SETS, MORE_CARDS, EQUAL, RED_TWOS, CALL, UPRISING = range(len(USES))


@dataclass(kw_only=True, slots=True)
class Counts:
    """All that is named after a place or a seat is a sum of places, counted from 1."""

    moves: int = 0
    choices: int = 0
    moves_watched: int = 0
    effects: list[int] = integers(len(state.EFFECTS))
    uses: list[int] = integers(len(USES))
    stronger_ahead: int = 0
    # At MAX_PLAYERS * row + column.
    transitions: list[int] = integers(MAX_PLAYERS * MAX_PLAYERS)
    places: list[int] = integers(MAX_PLAYERS * MAX_PLAYERS)
    # The first round, in which no title clouds what a seat is worth.
    from_dealer: list[int] = integers(MAX_PLAYERS)
    from_leader: list[int] = integers(MAX_PLAYERS)
    # Later rounds. High cards are counted by the place of the round before.
    from_president: list[int] = integers(MAX_PLAYERS)
    high_cards_dealt: list[int] = integers(MAX_PLAYERS)
    high_cards_kept: list[int] = integers(MAX_PLAYERS)
    # By the number of rounds since, less one.
    president_again: list[int] = integers(MEMORY)
    former_president: list[int] = integers(MEMORY)
    former_beggar: list[int] = integers(MEMORY)


@dataclass(kw_only=True, slots=True)
class Past:
    """Players, by round modulo `MEMORY`."""

    presidents: list[int] = integers(MEMORY)
    beggars: list[int] = integers(MEMORY)
    # Of the round that has just ended, by player.
    place: list[int] = integers(MAX_PLAYERS)


@not_inlined
def count_high_cards(rules: CoreRules, table: TableState, totals: list[int]) -> None:
    for place in range(rules.players):
        seat = table.ranking[place]
        high = count_cards(table.held[seat] & HIGH_CARDS, table.twins[seat] & HIGH_CARDS)
        totals[place] += high + table.jokers[seat]


def had_choice(rules: CoreRules, table: TableState, play: Play) -> bool:
    """Whether the player who makes this move could have made another."""
    if table.pile_size == 0 and not table.opening:
        return table.size[table.turn] > 1
    if play.size == 0:
        may_follow = plays.playable_ranks(rules, table) != 0 or table.pile_straight != 0
        return may_follow and listing.next_play(rules, table, PASS).size > 0
    if table.pile_size and not rules.must_play:
        return True
    first = listing.next_play(rules, table, PASS)
    return first != play or listing.next_play(rules, table, first).size > 0 or listing.may_pass(rules, table)


def count_play(rules: CoreRules, table: TableState, play: Play, counts: Counts) -> None:
    """Call this before the play is made."""
    if play.jokers:
        counts.uses[JOKERS] += 1
        counts.uses[WILD_JOKERS] += play.rank != JOKER_RANK
    if play.straight:
        counts.uses[STRAIGHTS] += 1
    else:
        if rules.wild_twos:
            counts.uses[WILD_TWOS] += play.cards & plays.wild_cards(rules, play.rank) != 0
        if rules.big_sets:
            counts.uses[BIG_SETS] += play.size > 4
        if rules.more_cards and not table.pile_straight:
            counts.uses[MORE_CARDS] += 0 < table.pile_size < play.size
        if rules.equal:
            counts.uses[EQUAL] += play.size >= table.pile_size and plays.is_equal(rules, table, play)
        if rules.red_twos and table.pile_size and play.rank == table.pile_rank:
            counts.uses[RED_TWOS] += not plays.is_equal(rules, table, play)
    if plays.must_call(rules, table, table.turn, play):
        counts.uses[CALL] += 1


@not_inlined
def count_effects(effects: int, counts: Counts) -> None:
    while effects:
        counts.effects[(effects & -effects).bit_length() - 1] += 1
        effects &= effects - 1


@not_inlined
def count_round(rules: CoreRules, table: TableState, leader: int, past: Past, counts: Counts) -> None:
    """Call this when the round is over, and before it is closed."""
    counts.moves += table.moves
    for seat in range(rules.players):
        player, place = table.player_at[seat], table.place[seat]
        past.place[player] = place
        counts.places[MAX_PLAYERS * player + place - 1] += 1
    if table.round == 0:
        add_places(rules, table, dealing.left_of(rules, table.dealer), counts.from_dealer)
        add_places(rules, table, leader, counts.from_leader)
    else:
        add_places(rules, table, table.president, counts.from_president)
        for before in range(rules.players):
            counts.transitions[MAX_PLAYERS * before + table.place[table.ranking[before]] - 1] += 1
    follow_titles(rules, table, past, counts)


@not_inlined
def add_places(rules: CoreRules, table: TableState, seat: int, totals: list[int]) -> None:
    for step in range(rules.players):
        totals[step] += table.place[seat]
        seat = dealing.left_of(rules, seat)


@not_inlined
def follow_titles(rules: CoreRules, table: TableState, past: Past, counts: Counts) -> None:
    for since in range(min(table.round, MEMORY)):
        then = (table.round - 1 - since) % MEMORY
        place = past.place[past.presidents[then]]
        counts.president_again[since] += place == 1
        counts.former_president[since] += place
        counts.former_beggar[since] += past.place[past.beggars[then]]
    for player in range(rules.players):
        if past.place[player] == 1:
            past.presidents[table.round % MEMORY] = player
        elif past.place[player] == rules.players:
            past.beggars[table.round % MEMORY] = player


@not_inlined
def count_skill(rules: CoreRules, bots: list[int], past: Past, counts: Counts) -> None:
    for player in range(rules.players):
        for other in range(rules.players):
            counts.stronger_ahead += bots[player] > bots[other] and past.place[player] < past.place[other]
