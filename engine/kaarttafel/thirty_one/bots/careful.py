"""The player who follows the exact odds, as the coach gives them."""

from kaarttafel.inlining import not_inlined
from kaarttafel.thirty_one import rulebook, scoring
from kaarttafel.thirty_one.bots import open_cards
from kaarttafel.thirty_one.bots.style import Style
from kaarttafel.thirty_one.exact_odds import win_chance
from kaarttafel.thirty_one.exact_odds.win_chance import Search
from kaarttafel.thirty_one.state import VALUE_BITS, CoreRules, TableState


@not_inlined
def wants_card(rules: CoreRules, table: TableState, me: Style, search: Search) -> bool:
    """It counts the cards of this hand as gone, and takes a dealer who does not fit its own total for a person."""
    if not rulebook.cards_left(table):
        return False
    open_cards.take_out_table(rules, table, search)
    if table.top < table.spent_from:
        for at in range(table.spent_from, table.bottom):
            search.left[table.deck[at] & VALUE_BITS] -= 1
    hides_an_end = table.hidden in (0, table.sizes[table.dealer] - 1)
    if hides_an_end and not table.is_sorted and not me.people >> table.dealer & 1:
        open_cards.suspect_by_rule(rules, table, search, me.dealer_stands)
    if not search.suspects:
        open_cards.suspect_any(table, search)
    size, score = table.sizes[table.turn], table.scores[table.turn]
    if not search.suspects or scoring.beats(score, search.strongest):
        return False
    pips, aces, _ = open_cards.add_up(table, table.turn, size)
    # A hand that is sure to lose and cannot bust risks nothing, and would take longest to search.
    with_ace = win_chance.score_with(search, pips + 1, aces + 1, size + 1)
    if (
        with_ace
        and win_chance.score_with(search, pips + 10, aces, size + 1)
        and not scoring.beats(score, search.weakest)
    ):
        return True
    return win_chance.is_drawing_better(search, pips, aces, size)
