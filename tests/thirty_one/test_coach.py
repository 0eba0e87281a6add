from itertools import islice

import pytest

from kaarttafel.thirty_one import Game, Move, Phase, Rules, bots, coach, odds, read_record


def view(*hands, turn=1, **fields):
    return read_record({"format": 1, "game": "thirty-one", "hands": list(hands), "turn": turn, **fields}).view(turn)


def test_a_mistake_costs_the_difference_between_the_two_moves():
    seen, exact = view("7 T T", "T T 7"), odds("T T 7", "? T T")
    assert coach.review(seen, Move("stand")).cost == pytest.approx(exact.draw - exact.stand)
    assert coach.review(seen, Move("draw")) is None


def test_the_coach_counts_the_cards_of_other_players_and_those_of_a_bust():
    seen = view("7 K K", "4 4 Q Q 4", "T T 7", "3", turn=2)
    assert coach.advise(seen) == odds("T T 7", "? K K", gone="4 4 Q Q 4 3")


def test_the_hidden_card_does_not_change_the_advice():
    assert coach.advise(view("6 K K", "T T 8")) == coach.advise(view("Q K K", "T T 8"))


def test_a_dealer_who_does_not_fit_the_rule_is_taken_to_follow_none_and_named_so():
    assert "stands on 26" in str(coach.advise(view("7 K K", "T T 7")).against)
    assert "no fixed rule" in str(coach.advise(view("7 K K", "T T 7", hidden=2)).against)


def test_against_a_person_a_bot_allows_for_a_low_hidden_card():
    seen = view("7 K K", "T T 7")
    assert (bots.Careful()(seen), bots.Careful(people=(0,))(seen)) == (Move("draw"), Move("stand"))


def test_the_short_cut_for_small_hands_never_disagrees_with_the_odds():
    free = []

    def checked(seen):
        if seen.phase is Phase.PLAYERS and len(seen.hands[seen.turn]) > 1 and coach.draws_freely(seen):
            found = coach.advise(seen)
            free.append(found.stand == -1 and found.next_card["bust"] == 0)
        return bots.Steady()(seen)

    list(islice(bots.play_hands(Game.start(Rules(chips=500), seed=2), [checked] * 4), 25))
    assert len(free) > 20
    assert all(free)
