"""“Our games”, the report about a group's own scores. Its public name is `games`."""
