from typing import Any

from django.db.backends.postgresql import compiler
from django.db.models import JSONField, Lookup, OrderBy, Transform
from django.db.models.expressions import Col, Ref
from django.db.models.lookups import IsNull

SQLInsertCompiler = compiler.SQLInsertCompiler


class _AsOnSQLite(compiler.SQLCompiler):
    _looks_inside = False

    def compile(self, node: Any) -> Any:
        if isinstance(node, OrderBy):
            node = _with_nulls_lowest(node)
        asked = self._looks_inside
        self._looks_inside = isinstance(node, Lookup | Transform) and type(node) is not IsNull
        try:
            sql, params = super().compile(node)
        finally:
            self._looks_inside = asked
        if asked and isinstance(node, Col) and isinstance(node.target, JSONField):
            sql += "::jsonb"  # It is kept as text.
        return sql, params


def _with_nulls_lowest(order: Any) -> Any:
    """Said only of a column that can be null, since it keeps an index from giving the order."""
    column = order.expression
    if isinstance(column, Ref):
        (column,) = column.get_source_expressions()
    if (
        order.nulls_first
        or order.nulls_last
        or (isinstance(column, Col) and not column.target.null)
    ):
        return order
    order = order.copy()
    order.nulls_first, order.nulls_last = (None, True) if order.descending else (True, None)
    return order


class SQLCompiler(_AsOnSQLite):
    pass


class SQLAggregateCompiler(_AsOnSQLite, compiler.SQLAggregateCompiler):
    pass


class SQLDeleteCompiler(_AsOnSQLite, compiler.SQLDeleteCompiler):
    pass


class SQLUpdateCompiler(_AsOnSQLite, compiler.SQLUpdateCompiler):
    pass
