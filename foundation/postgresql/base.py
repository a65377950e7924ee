import json
import selectors
import time
from collections.abc import Callable
from typing import Any

from django.db import Error
from django.db.backends.postgresql import base, operations, schema

from foundation.database import Lock, shares_the_turn, side_by_side

_TEXT = ("CharField", "SlugField", "TextField")
_WHOLE = ("IntegerField", "SmallIntegerField", "PositiveIntegerField", "PositiveSmallIntegerField")
_WRITES = ("INSERT", "UPDATE", "DELETE")
_TRUSTED_SECONDS = 1


class DatabaseOperations(operations.DatabaseOperations):
    compiler_module = "foundation.postgresql.compiler"

    def adapt_json_value(self, value: Any, encoder: type[json.JSONEncoder] | None) -> str:
        return json.dumps(value, cls=encoder)

    def adapt_integerfield_value(self, value: Any, internal_type: str) -> Any:
        return value

    def last_executed_query(self, cursor: Any, sql: Any, params: Any) -> Any:
        """For Django's debugging log. psycopg keeps no text of a prepared statement."""
        if isinstance(cursor, base.ServerBindingCursor):
            return sql
        return super().last_executed_query(cursor, sql, params)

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
        self._answered_at = 0.0
        self._prepares = False

    def get_connection_params(self) -> dict[str, Any]:
        # Django's own cursors write the values into the SQL, and prepare nothing even so.
        return super().get_connection_params() | {"prepare_threshold": 0}

    def preparing_cursor(self) -> Any:
        """The server parses and plans each statement once for the connection."""
        self._prepares = True
        try:
            return self.cursor()
        finally:
            self._prepares = False

    def create_cursor(self, name: str | None = None) -> Any:
        if self._prepares:
            return base.ServerBindingCursor(self.connection)  # type: ignore[call-arg]
        return super().create_cursor(name)

    def is_usable(self) -> bool:
        """Asked before each request. In a rush, the server need not be asked every time."""
        is_fresh = time.monotonic() - self._answered_at < _TRUSTED_SECONDS
        if is_fresh and not self.errors_occurred and self._is_open_and_silent():
            return True
        if usable := super().is_usable():
            self._answered_at = time.monotonic()
        return usable

    def _is_open_and_silent(self) -> bool:
        """A server that ends a session says so or hangs up, and either can be read at once."""
        if self.connection is None or self.connection.closed:
            return False
        with selectors.DefaultSelector() as selector:
            selector.register(self.connection, selectors.EVENT_READ)
            return not selector.select(0)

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
