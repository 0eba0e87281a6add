"""Best play on both sides, for one player and a fresh deck. `docs/reference/best-play.md` has the method."""
