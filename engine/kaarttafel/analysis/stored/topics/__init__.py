"""The slow figures that ship with the package: one module per topic, with its data file beside it.

A topic imports nothing heavy, and declares

- `SOURCES`: the files whose code decides the figures, as patterns from the root of the package;
- `questions()`: for each `Job`, the questions to store;
- `sample()`: the few quick ones among them that the tests compute again;
- optionally `spot_check(question)`: a small part of the same work, which shows whether new code affects that figure;
- optionally `DATA`: another place for its data file.
"""
