"""Tables (CSV, TSV, XLSX) as people save them."""

from foundation.tables.reading import TABLE_SUFFIXES, read_table
from foundation.tables.table import Row, Table, plain_words

__all__ = ["TABLE_SUFFIXES", "Row", "Table", "plain_words", "read_table"]
