"""Cells as Hex players write them."""

from string import ascii_lowercase


def cell_name(cell: int, side: int) -> str:
    """The column's letter and the row's number, from a1 at the top left."""
    row, column = divmod(cell, side)
    return f"{ascii_lowercase[column]}{row + 1}"
