"""The rules of Presidenten, written once.

These are plain functions over integers, with no allocation and no exceptions. The table runs them interpreted, on the
dataclasses of `state`. `kaarttafel.analysis` compiles the same functions and runs them on NumPy records.
"""
