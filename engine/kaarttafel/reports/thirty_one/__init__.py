"""The reports about 31."""
