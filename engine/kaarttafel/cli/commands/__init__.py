"""One module per command, with a function of the same name. Heavy imports go inside that function."""
