"""The table as an ipywidget, Plotly figures, and the dashboards."""
