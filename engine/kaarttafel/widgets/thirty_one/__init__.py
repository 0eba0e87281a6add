"""The controls and charts of 31, for its dashboards and for the book."""
