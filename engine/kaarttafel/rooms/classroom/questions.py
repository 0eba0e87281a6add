"""A question for the class with its answers, and the ways in which a teacher comes by one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from kaarttafel import documents
from kaarttafel.core import wire
from kaarttafel.core.wire import AtMost, Json
from kaarttafel.rooms.classroom import actions as own
from kaarttafel.table.actions import Action
from kaarttafel.table.answers.guesses import Guess
from kaarttafel.table.exercises import arranging
from kaarttafel.table.exercises.exercise import Exercise
from kaarttafel.table.exercises.screen import Exercises
from kaarttafel.table.exercises.sets import MOST_HANDS, ExerciseSet
from kaarttafel.table.exercises.solving import Solution
from kaarttafel.table.host import Host
from kaarttafel.words import LANGUAGES, BadInput

PERCENTAGES = range(101)
Stage = Literal["waiting", "open", "votes", "revealed"]


@dataclass(frozen=True)
class Vote:
    """`given` is a first move, the number of a choice, or a percentage."""

    member: int
    given: str


@dataclass(frozen=True)
class Asked:
    """The record of a `hand`, or else a `guess` by language, as the book had it when it was asked.

    It is `waiting` until the class first sees it. A hand gets its `solution` when it is revealed.
    """

    hand: Json | None = None
    guess: dict[str, Guess] = field(default_factory=dict)
    stage: Stage = "waiting"
    votes: tuple[Vote, ...] = ()
    solution: Solution | None = None

    @property
    def exercise(self) -> Exercise | None:
        return Exercise.read(self.hand) if self.hand else None

    def guess_in(self, lang: str) -> Guess:
        return self.guess.get(lang) or next(iter(self.guess.values()))

    def is_like(self, other: "Asked") -> bool:
        return (self.hand, self.guess) == (other.hand, other.guess)

    def given_by(self, member: int) -> str:
        return next((vote.given for vote in self.votes if vote.member == member), "")

    def with_vote(self, member: int, given: str) -> Self:
        """It replaces the member's earlier one. Without `given` they have none."""
        others = (vote for vote in self.votes if vote.member != member)
        return replace(self, votes=(*others, *[Vote(member, given)] * bool(given)))

    def meant(self, action: Action, step: int) -> list[str]:
        """The answer that a pupil's tap gives, or several if a joker leaves a choice."""
        if exercise := self.exercise:
            attempt = exercise.attempt
            return [attempt.play(move).own[0] for move in attempt.board.moves_meant(action)]
        if not isinstance(action, own.GiveGuess):
            raise action.not_now()
        if not (choices := self.guess_in("en").choices):
            return [str(action.fields.whole(slider_name(step), PERCENTAGES, label="%"))]
        return [str(documents.whole("choice", action.choice, range(len(choices))))]

    def revealed(self) -> Self:
        exercise = self.exercise
        return replace(self, stage="revealed", solution=exercise.solve() if exercise and exercise.has_goal else None)


def slider_name(step: int) -> str:
    """Another for each question, so that no slider starts where the last one was left."""
    return f"share_{step}"


@dataclass(frozen=True)
class LessonPlan:
    """What a lesson plan has ready: the page of its `worksheet`, `hands`, and the chapters whose `guesses` it asks."""

    worksheet: Annotated[str, AtMost(100)] = ""
    hands: Annotated[tuple[Json, ...], AtMost(MOST_HANDS)] = ()
    guesses: Annotated[tuple[str, ...], AtMost(10)] = ()
    experiment: bool = False

    def questions(self, host: Host) -> list[Asked]:
        keys = dict.fromkeys(
            guess.key for lang in LANGUAGES for guess in host.guesses(lang) if guess.page in self.guesses
        )
        return [*of_hands([Exercise.read(hand) for hand in self.hands]), *(of_guess(key, host) for key in keys)]

    @classmethod
    def from_link(cls, token: str) -> Self:
        return wire.read(documents.unpack_link(token), cls, "teach") if token else cls()


def of_hands(hands: Sequence[Exercise]) -> list[Asked]:
    return [Asked(hand.record()) for hand in hands]


def of_guess(key: str, host: Host) -> Asked:
    if not (found := {lang: guess for lang in LANGUAGES for guess in host.guesses(lang) if guess.key == key}):
        raise BadInput("classroom.refused.no_such_guess")
    return Asked(guess=found)


@dataclass(frozen=True)
class OwnSets:
    """The finished hands that the teacher's browser keeps."""

    sets: tuple[ExerciseSet, ...]

    @classmethod
    def read(cls, kept: Json) -> Self:
        found = [(one.finished(), one.title) for one in (Exercises.read(kept).sets if kept else ())]
        if not any(hands for hands, _ in found):
            raise BadInput("classroom.refused.no_sets")
        return cls(tuple(ExerciseSet(hands, title) for hands, title in found if hands))

    def choices(self) -> dict[str, tuple[ExerciseSet, Sequence[Exercise]]]:
        """Each set as a whole, and then each of its hands."""
        return {
            f"{at}.{number}": (one, hands)
            for at, one in enumerate(self.sets)
            for number, hands in enumerate([one.hands] * (len(one.hands) > 1) + [[hand] for hand in one.hands])
        }


def chosen(action: Action, listed: object, host: Host) -> list[Asked]:
    """The questions that one of `actions.ASKING` names. `listed` is what the teacher's tab was last shown."""
    match action:
        case own.AskGuess(key):
            return [of_guess(key or action.fields.text("guess"), host)]
        case own.AskLesson():
            return of_hands([Exercise.from_book(action.fields.text("lesson"))])
        case own.AskLink():
            return of_hands(arranging.linked(action.fields.text("link")).hands)
    if not isinstance(listed, OwnSets) or action.fields.text("own") not in listed.choices():
        raise BadInput("classroom.refused.list_again")
    return of_hands(listed.choices()[action.fields.text("own")][1])
