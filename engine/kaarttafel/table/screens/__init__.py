"""One module or package per kind of live table. See `kaarttafel.table.presenter.Screen`."""
