"""The scorebook: results of games with real cards, their standings, and the reader of score sheets."""
