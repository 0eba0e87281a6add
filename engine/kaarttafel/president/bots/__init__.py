"""The bots. Each sees only what its seat may see."""
