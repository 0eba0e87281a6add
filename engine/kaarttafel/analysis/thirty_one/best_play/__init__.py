"""Best play on both sides, for one player and a fresh deck. `docs/reference/odds.md` has the method."""
