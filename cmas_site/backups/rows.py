"""Copy every row between two databases of this version, either of which may be PostgreSQL."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from django.apps import apps
from django.db import DataError, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import AutoField, JSONField, Model, TextField
from django.db.models.functions import Cast

from foundation.messages import InputError

type Row = tuple[Any, ...]


def copy_rows(source: Database, target: Database) -> dict[str, int]:
    """Replace all that the target holds, or nothing. Gives the number of rows by table.

    Rows go in the order of their keys, so the copy does not show in which order ballots came.
    """
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    tables = [target.ops.quote_name(model._meta.db_table) for model in models]
    with target.constraint_checks_disabled(), transaction.atomic(target.alias):
        with target.cursor() as cursor:
            if target.vendor == "postgresql":
                cursor.execute(f"TRUNCATE {', '.join(tables)}")
            else:
                for table in tables:
                    cursor.execute(f"DELETE FROM {table}")
        for model in models:
            _write(model, _read(model, source), target)
            if isinstance(model._meta.pk, AutoField):
                _number_after(model, _last_number(model, source), target)
        counts = {model._meta.db_table: compare(model, source, target) for model in models}
    with target.cursor() as cursor:
        if target.vendor == "postgresql":
            cursor.execute(
                f"ANALYZE {', '.join(tables)}"
            )  # Or its first plans take them for empty.
    return counts


def compare(model: type[Model], source: Database, target: Database) -> int:
    count = 0
    for ours, theirs in zip_longest(_read(model, source), _read(model, target)):
        count += 1
        if ours != theirs:
            raise _refusal(model, count, "it read back differently")
    return count


def _read(model: type[Model], database: Database) -> Iterator[Row]:
    # JSON goes as its text, which keeps its null apart from the database's.
    columns = [
        Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
        for field in model._meta.local_concrete_fields
    ]
    rows = model._base_manager.using(database.alias).order_by(model._meta.pk.attname)
    return rows.values_list(*columns).iterator(2000)


def _write(model: type[Model], rows: Iterator[Row], target: Database) -> None:
    """Not through `bulk_create`, which would set each automatic time to now."""
    fields, quoted = model._meta.local_concrete_fields, target.ops.quote_name
    into = f"{quoted(model._meta.db_table)} ({', '.join(quoted(str(f.column)) for f in fields)})"
    stored: Any = (
        [
            value if isinstance(field, JSONField) else field.get_db_prep_save(value, target)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    )
    with target.cursor() as cursor:
        if target.vendor == "sqlite":
            cursor.executemany(
                f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(fields))})", stored
            )
            return
        with target.wrap_database_errors, cursor.copy(f"COPY {into} FROM STDIN") as copy:
            for number, row in enumerate(stored, 1):
                try:
                    with target.wrap_database_errors:
                        copy.write_row(row)
                except DataError as error:
                    raise _refusal(model, number, error) from error


def _last_number(model: type[Model], database: Database) -> int:
    """It may be a deleted row's. Passes are signed with such numbers, so none may return."""
    table = model._meta.db_table
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                [table, model._meta.pk.column],
            )
        return cursor.fetchone()[0] or 0


def _number_after(model: type[Model], last: int, database: Database) -> None:
    """Never back: PostgreSQL would not undo that with the transaction."""
    if last <= _last_number(model, database):
        return
    table = model._meta.db_table
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [table, model._meta.pk.column, last],
            )


def _refusal(model: type[Model], number: int, cause: object) -> InputError:
    return InputError(
        "Cannot copy row %(number)s of %(table)s, counted by its key: %(cause)s. "
        "Nothing was changed.",
        number=number,
        table=model._meta.db_table,
        cause=cause,
    )
