"""Ballots in a table, one voter a row, as form tools export them."""

from elections.engine.formats.ballot_table.reading import read

__all__ = ["read"]
