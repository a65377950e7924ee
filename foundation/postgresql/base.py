import json
from collections.abc import Callable
from typing import Any

from django.db import Error
from django.db.backends.postgresql import base, operations, schema

from foundation.database import Lock, shares_the_turn, side_by_side

_TEXT = ("CharField", "SlugField", "TextField")
_WHOLE = ("IntegerField", "SmallIntegerField", "PositiveIntegerField", "PositiveSmallIntegerField")
_WRITES = ("INSERT", "UPDATE", "DELETE")


class DatabaseOperations(operations.DatabaseOperations):
    compiler_module = "foundation.postgresql.compiler"

    def adapt_json_value(self, value: Any, encoder: type[json.JSONEncoder] | None) -> str:
        return json.dumps(value, cls=encoder)

    def adapt_integerfield_value(self, value: Any, internal_type: str) -> Any:
        return value

    def integer_field_range(self, internal_type: str) -> tuple[int, int]:
        return (0 if internal_type.startswith("Positive") else -(2**63)), 2**63 - 1


class DatabaseSchemaEditor(schema.DatabaseSchemaEditor):
    def _create_like_index_sql(self, model: Any, field: Any) -> None:
        """In the C collation, a column's ordinary index serves LIKE too."""


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    SchemaEditorClass = DatabaseSchemaEditor
    data_types = {
        **base.DatabaseWrapper.data_types,
        **dict.fromkeys(_TEXT, "text"),
        **dict.fromkeys(_WHOLE, "bigint"),
        "JSONField": "text",  # jsonb would reorder keys, and turn 1e20 into a whole number.
    }
    data_types_suffix = {
        **base.DatabaseWrapper.data_types_suffix,
        **dict.fromkeys(_TEXT, 'COLLATE "C"'),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._write_in_turn)

    def _start_transaction_under_autocommit(self) -> None:
        """Like SQLite's BEGIN IMMEDIATE. Waiters are served in order, so none starves."""
        take = "pg_advisory_xact_lock_shared" if shares_the_turn.get() else "pg_advisory_xact_lock"
        try:
            with self.wrap_database_errors:
                self.connection.execute(f"BEGIN; SELECT {take}({Lock.WRITING:d})")
        except Error:
            self.close()
            raise

    def _write_in_turn(self, execute: Callable[..., Any], sql: Any, *rest: Any) -> Any:
        """A lone statement must not land between another transaction's read and its write."""
        if self.autocommit and isinstance(sql, str) and sql.startswith(_WRITES):
            with side_by_side(self.alias):
                return execute(sql, *rest)
        return execute(sql, *rest)
