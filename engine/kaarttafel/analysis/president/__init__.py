"""Presidenten by the million: compiled matches between bots, and what can honestly be said about them."""
