"""The reports about Presidenten."""
