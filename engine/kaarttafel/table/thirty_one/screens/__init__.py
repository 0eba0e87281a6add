"""The screens of 31. Each is a `kaarttafel.table.screen.Screen`."""
