"""From the counts of simulated matches to estimates with intervals, and those in words."""
