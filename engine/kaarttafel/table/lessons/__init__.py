"""Lessons: a position and one goal, as data in `book/lessons/`. The format is in `docs/reference/lessons.md`."""

from kaarttafel.table.lessons.lesson import Lesson, all_lessons, find_lesson, rule_lessons

__all__ = ["Lesson", "all_lessons", "find_lesson", "rule_lessons"]
