"""Whole evenings of 31, played by bots. Only `compiled`, `interpreted` and `tallying` load NumPy."""
