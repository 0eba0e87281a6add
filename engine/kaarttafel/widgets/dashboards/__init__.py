"""One module per dashboard, each with a function `dashboard`. Its notebook in `notebooks/` only calls that."""
