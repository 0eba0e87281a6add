"""The solver's equilibrium strategies, readable with the standard library alone."""
