"""Hands that readers make themselves. The formats are in `docs/reference/exercises.md`."""

from kaarttafel.table.exercises.exercise import Exercise
from kaarttafel.table.exercises.sets import ExerciseSet
from kaarttafel.table.exercises.solving import Solution

__all__ = ["Exercise", "ExerciseSet", "Solution"]
