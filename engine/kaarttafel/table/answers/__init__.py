"""Answers that pupils hand in, to exercises or to a worksheet, and the teacher's view of them."""
