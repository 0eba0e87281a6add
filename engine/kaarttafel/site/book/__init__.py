"""What Sphinx needs to make this book: its directives, contents, charts and notebooks."""
