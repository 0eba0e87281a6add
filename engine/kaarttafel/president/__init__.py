"""Presidenten, also called Klootzakken."""
