"""Goods among heirs, by greatest Nash welfare. docs/fair-division.md gives the method."""
