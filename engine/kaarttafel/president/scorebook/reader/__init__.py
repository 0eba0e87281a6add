"""The reader of score sheets. Start at `reading.read_sheet`; `docs/reference/score-sheets.md` maps the modules."""
