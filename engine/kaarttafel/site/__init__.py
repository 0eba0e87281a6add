"""The book: its Sphinx extension, its build, its server and its static export."""
