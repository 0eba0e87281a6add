"""What every layer builds on: options, the edge with JSON, jobs, intervals and the games' protocol."""
