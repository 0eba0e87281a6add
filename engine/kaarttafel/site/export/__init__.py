"""The site as plain files, for any web host: Pyodide answers its tables in the browser."""
