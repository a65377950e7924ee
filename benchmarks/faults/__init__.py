"""Faults under load, on real processes. docs/faults.md has the method and the figures."""
