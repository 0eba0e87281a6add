"""The screens of Presidenten. Each is a `kaarttafel.table.screen.Screen`."""
