"""31, the banking game."""
