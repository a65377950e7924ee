"""Pabulib's `.pb` files: META, PROJECTS and VOTES, each a table split by semicolons."""

from elections.engine.formats.pabulib.reading import read
from elections.engine.formats.pabulib.writing import write_pabulib

__all__ = ["read", "write_pabulib"]
