"""How large a hand the solver of exercises proves, how soon it gives up, and how long the link to a set is."""

import random
import string
import time

from kaarttafel.cards import DECK
from kaarttafel.president import Round, Rules
from kaarttafel.table.exercises import Exercise, ExerciseSet
from kaarttafel.table.exercises.exercise import LONGEST

HANDS = 20
GIVES_UP_WITHIN = 2
BUSY = Rules(players=2, decks=2, jokers=4, wild_jokers=True, straights=True)


def ending(players: int, cards: int, dice: random.Random) -> Round:
    dealt = dice.sample(DECK, players * cards)
    return Round.from_hands(Rules(), [dealt[seat::players] for seat in range(players)])


def report(name: str, games: list[Round], against: str = "best") -> None:
    proved, slowest = 0, 0.0
    for game in games:
        began = time.perf_counter()
        proved += not Exercise.of(game, win={"place": 1}, against=against).solve().not_proved
        slowest = max(slowest, time.perf_counter() - began)
    missed = " (missed)" * (slowest > GIVES_UP_WITHIN)
    print(f"{name}, against {against}: every move proved in {proved} of {len(games)}, slowest {slowest:.2f} s{missed}")


def main() -> None:
    dice = random.Random(1)
    for players, cards in ((2, 6), (2, 8), (3, 5), (4, 4), (4, 6)):
        report(f"{players} hands of {cards}", [ending(players, cards, dice) for _ in range(HANDS)])
    for against in ("best", "careful"):
        report("A whole deal", [Round.deal(Rules(), seed) for seed in range(2)], against)
        report("Two decks, wild jokers and straights", [Round.deal(BUSY, seed) for seed in range(2)], against)
    for name, share in (("no texts", 0), ("random letters of full length", 1)):
        texts = [
            {key: "".join(dice.choices(string.ascii_letters, k=share * most)) for key, most in LONGEST.items()}
            for _ in range(HANDS)
        ]
        hands = [Exercise.read(ending(3, 5, dice).record() | words | {"win": {"place": 1}}) for words in texts]
        print(f"{HANDS} endings with {name}: a link of {len(ExerciseSet(hands).link()):,} characters")


if __name__ == "__main__":
    main()
