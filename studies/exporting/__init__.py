"""A study's data as files. Tables, codebook and data package come from the same definitions."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import batched
from pathlib import Path
from typing import BinaryIO

from foundation.tables.writing import write_csv, write_xlsx
from studies import datasets
from studies.exporting import crossings, tables
from studies.exporting.package import describe
from studies.exporting.tables import Table
from studies.models import Study

XLSX_COLUMNS = 16_384
XLSX_LONG_ROWS = 50_000
"""Beyond this the long table would take longer as a workbook than all the other files together."""


@dataclass(frozen=True)
class File:
    name: str
    rows: int | None
    write: Callable[[BinaryIO], object]


def files_of(dataset: datasets.Dataset) -> Iterator[File]:
    wide, long = tables.wide(dataset), tables.long(dataset)
    codebook = tables.codebook(dataset)
    every = [wide, long, tables.page_times(dataset), codebook]
    workbooks = [wide] * (len(wide.variables) <= XLSX_COLUMNS)
    workbooks += [long] * (long.size <= XLSX_LONG_ROWS) + [codebook]
    if driven := crossings.tables(dataset):
        every += [*driven, crossings.codebook(driven)]
    for suffix, write, chosen in (
        ("csv", _csv, every),
        ("xlsx", _xlsx, workbooks),
        ("parquet", _parquet, [wide, long, *driven]),
    ):
        yield from (File(f"{t.name}.{suffix}", t.size, partial(write, t)) for t in chosen)
    package = json.dumps(describe(dataset, every), ensure_ascii=False, indent=2).encode()
    yield File("datapackage.json", None, lambda file: file.write(package))


def write_all(study: Study, mode: str, folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for file in files_of(datasets.load(study, mode)):
        with (folder / file.name).open("wb") as output:
            file.write(output)
        written.append(folder / file.name)
    return written


def _csv(table: Table, file: BinaryIO) -> None:
    write_csv(file, list(table.variables), table.rows(), mark=False)


def _xlsx(table: Table, file: BinaryIO) -> None:
    write_xlsx(file, list(table.variables), table.rows(), table.name)


def _parquet(table: Table, file: BinaryIO) -> None:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    types = {"integer": pa.int64(), "number": pa.float64(), "boolean": pa.bool_()}
    plain = pa.schema((n, types.get(v.kind, pa.string())) for n, v in table.variables.items())
    schema = pa.schema(
        field.with_type(pa.timestamp("ms", "UTC")) if field.name in table.times else field
        for field in plain
    )
    with ParquetWriter(file, schema) as writer:
        for batch in batched(table.rows(), max(100, 500_000 // len(schema))):
            writer.write_table(pa.table(list(zip(*batch, strict=True)), schema=plain).cast(schema))
