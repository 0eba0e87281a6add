"""The reader of score sheets. Start at `reading.read_sheet`.

A sheet is split into cells (`text`) and tables (`margins`, `subtables`). Each `*_layout` then tries to fill a `Draft`,
`sittings` groups its rounds into evenings, and `numbers` works out what the marks mean.
"""
