"""Simulations and exact odds, as pandas frames. Numba and SciPy load only when a function is first asked for."""
