"""One board per game. See `kaarttafel.table.lessons.board`."""
