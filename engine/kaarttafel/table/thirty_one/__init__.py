"""How a game of 31 is drawn and told, for its table, its drill and its lessons."""
