"""Reading score sheets as people keep them. `reading.read_sheet` is the way in."""
