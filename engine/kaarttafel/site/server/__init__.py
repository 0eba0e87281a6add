"""The one server: the book, the route that answers its tables, the dashboards, and the workers behind them."""
