"""A lesson counts as solved exactly when the learner has done what its goal asks.

`ASKED` reads a goal as a learner would, and judges by the game alone. A goal in new words needs a line there.
"""

import re
from collections import Counter

from kaarttafel.table.lessons import all_lessons
from kaarttafel.table.lessons.attempt import attempt_at
from kaarttafel.thirty_one import read_move
from kaarttafel.thirty_one.events import DealerHid
from kaarttafel.thirty_one.hands import score_name, value_of
from tests.table.lessons.learning import each

ORDER = "3456789TJQKA2"


class Ending:
    """A line that has been played until the lesson called it won or missed."""

    def __init__(self, attempt):
        self.own, self.board, self.game = attempt.own, attempt.board, attempt.board.game
        self.start = attempt_at(attempt.lesson, []).answered().board.game
        self.cards = self.own[0].removesuffix("!").split()

    @property
    def place(self):
        return self.game.places[self.board.seat] or self.game.rules.players

    @property
    def hand(self):
        return sorted(self.start.hand(0), key=lambda card: ORDER.index(card[0]))

    @property
    def gain(self):
        return self.game.chips[0] - self.start.chips[0]

    @property
    def score(self):
        return score_name(self.board.seen.scores[0])

    @property
    def hidden(self):
        shown = [event.cards for event in self.board.log if isinstance(event, DealerHid)]
        return [card[0] for cards in shown for card in self.game.hands[0] if card not in cards]

    def plays_lowest(self, count):
        return sorted(self.cards) == sorted(self.hand[:count])

    def plays_lowest_pair(self):
        ranks = [card[0] for card in self.hand]
        return [card[0] for card in self.cards] == [next(rank for rank in ranks if ranks.count(rank) > 1)] * 2

    def wins_trick(self):
        return "trick_over" in self.game.steps[-1].effects and self.game.turn == 0

    def is_out_before_fox_plays(self, rank):
        return self.game.places[0] and rank in {card[0] for card in self.game.hand(1)}

    def draws_while_safe(self):
        *earlier, last = map(value_of, self.game.hands[0])
        return self.own[-1] == "stand" and sum(earlier) <= 21 < sum(earlier) + last

    def bets(self, pick):
        return self.own[0] == str(pick(map(read_move, self.start.options())))


ASKED = {
    "cards first|[Gg]o out first|[Bb]ecome president|[Ss]tay president": lambda end: end.place == 1,
    "Take its title|Earn the best chair|raises the glass": lambda end: end.place == 1,
    "not be last|out of last place|left with cards|Make it Fox": lambda end: end.place < end.game.rules.players,
    "higher than the queen": lambda end: end.cards != ["pass"] and ORDER.index(end.cards[0][0]) > ORDER.index("Q"),
    "beat them with as many cards": lambda end: len(end.cards) == 2,
    "Take the last point": lambda end: end.place == 2,
    "all your cards in two turns": lambda end: not end.game.hand(0) and len(end.own) <= 2,
    "before Fox can play its ace": lambda end: end.is_out_before_fox_plays("A"),
    "before Fox can play its 9s": lambda end: end.is_out_before_fox_plays("9"),
    "Bring Fox down": lambda end: end.game.places[1] == end.game.rules.players,
    "Win this trick": Ending.wins_trick,
    "Beat Owl's jack|Beat Fox's pair|Start by beating": lambda end: end.own[0] != "pass",
    "card that nobody can beat": lambda end: end.cards == end.hand[-1:],
    "as many cards as you can": lambda end: len(end.cards) == max(Counter(card[0] for card in end.hand).values()),
    "Pass first.*Then use your ace": lambda end: [move[0] for move in end.own] == ["p", "A"],
    "two worst": lambda end: end.plays_lowest(2),
    "your worst one|your lowest card": lambda end: end.plays_lowest(1),
    "without a single low card": lambda end: all(card[0] in "JQKA2" for card in end.game.hand(0)),
    "your lowest pair": Ending.plays_lowest_pair,
    "below 7, but keep your 3♣": lambda end: end.cards[0][0] in "3456" and "3C" not in end.cards,
    "must include 3♣": lambda end: "3C" in end.cards,
    "forget to call": lambda end: any(move.endswith("!") for move in end.own),
    "[Bb]eat the dealer|Win the hand|with more chips": lambda end: end.gain > 0,
    "Win 10 chips": lambda end: end.gain >= 10,
    "win 5 chips": lambda end: end.gain >= 5,
    "Take both bets": lambda end: end.gain == sum(end.start.view().bets),
    "Win the whole game": lambda end: end.game.chips[0] == sum(end.game.chips),
    "as few cards as you can": lambda end: len(end.game.hands[0]) == 2,
    "Make 31": lambda end: end.score == "31",
    "as long as no card can bust you": Ending.draws_while_safe,
    "until you have 26 or more": lambda end: end.score != "bust" and int(end.score) >= 26,
    "with the 8 face down": lambda end: end.hidden == ["8"],
    "Bet as little": lambda end: end.bets(min),
    "Bet as much": lambda end: end.bets(max),
    "call the card that comes next": lambda end: end.own[-1] == f"call {end.game.play('deal').hands[0][0]}",
    "Get back into the game": lambda end: end.game.chips[0] > 0,
}


def endings(attempt):
    attempt = attempt.answered()
    if attempt.outcome is not None:
        yield attempt
    else:
        for move in attempt.board.options():
            yield from endings(attempt.play(move))


# The tests of the puzzles judge those by a search, or by the odds.
@each([lesson for lesson in all_lessons().values() if not lesson.demonstration and not lesson.puzzle])
def test_a_lesson_is_solved_by_every_line_that_meets_its_goal_and_by_no_other(lesson):
    demands = [is_met for words, is_met in ASKED.items() if re.search(words, lesson.goal.en)]
    assert demands, lesson.goal.en
    for attempt in endings(attempt_at(lesson, [])):
        assert attempt.outcome == all(is_met(Ending(attempt)) for is_met in demands), attempt.own
