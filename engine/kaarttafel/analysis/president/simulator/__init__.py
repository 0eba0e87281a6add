"""Matches between bots: what to play, the compiled code that plays it, and who runs the pieces."""
