"""The exact worth of the whole game against a predictable dealer, and the chart of when to draw."""
