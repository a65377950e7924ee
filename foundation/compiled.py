"""Queries that are turned into SQL once, for the few that every voter or every page runs.

Django takes several times as long to write a short query as the database takes to answer it.
PostgreSQL likewise takes longer to plan one than to run it, so there they are prepared.
Nothing is cached but the SQL and its plan: every call asks the database.

    _BY_KEY = Read(lambda: Election.objects.filter(key=Given("key")))
    _BY_KEY.first(key="de0000000001")
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property
from typing import Any, Self

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.sql import UpdateQuery

type Argument = str | int | bool | datetime


class Given(Expression):
    """Stands for an argument of the call, which reaches the database as a bound parameter."""

    def __init__(self, name: str) -> None:
        super().__init__(Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", (self,)


class Read[M: Model]:
    """`select_related` is followed. Annotations and `prefetch_related` are not.

    Rows become models as they do when unpickled: without `__init__` or its signals.
    """

    def __init__(self, rows: Callable[[], QuerySet[M, Any]]) -> None:
        self._rows = rows

    def tuples(self, **given: Argument) -> list[Sequence[Any]]:
        compiler, sql, parameters, converters = self._compiled
        with _cursor() as cursor:
            cursor.execute(sql, _filled(parameters, given))
            return list(compiler.apply_converters(cursor.fetchall(), converters))

    def all(self, **given: Argument) -> list[M]:
        return [self._shape.model_in(row) for row in self.tuples(**given)]

    def first(self, **given: Argument) -> M | None:
        """For a query that matches one row at most."""
        return next(iter(self.all(**given)), None)

    @cached_property
    def _compiled(self) -> tuple[Any, str, Sequence[Any], Any]:
        compiler: Any = self._rows().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = _with_constants(*compiler.as_sql())
        columns = [column for column, _sql, _alias in compiler.select]
        return compiler, sql, parameters, compiler.get_converters(columns)

    @cached_property
    def _shape(self) -> "_Shape":
        compiler = self._compiled[0]
        return _Shape.of(compiler.klass_info, compiler.select)


@dataclass(frozen=True)
class _Shape:
    """Where a model's fields are in a row, and those of the models that are selected with it."""

    info: dict[str, Any]
    places: dict[str, int]
    related: Sequence["_Shape"]

    @classmethod
    def of(cls, info: dict[str, Any], select: Sequence[Any]) -> Self:
        places = {select[place][0].target.attname: place for place in info["select_fields"]}
        related = [cls.of(other, select) for other in info.get("related_klass_infos", [])]
        return cls(info, places, related)

    def model_in(self, row: Sequence[Any]) -> Any:
        """None for the empty side of an outer join."""
        model = self.info["model"]
        if row[self.places[model._meta.pk.attname]] is None:
            return None
        made = model.__new__(model)
        made.__dict__ = {name: row[place] for name, place in self.places.items()}
        made._state = ModelState()
        made._state.adding, made._state.db = False, DEFAULT_DB_ALIAS
        for shape in self.related:
            other = shape.model_in(row)
            shape.info["local_setter"](made, other)
            if other is not None:
                shape.info["remote_setter"](other, made)
        return made


class Update:
    def __init__(self, rows: Callable[[], QuerySet[Any]], **values: object) -> None:
        self._rows, self._values = rows, values

    def __call__(self, **given: Argument) -> int:
        """The number of rows changed."""
        sql, parameters = self._compiled
        with _cursor() as cursor:
            cursor.execute(sql, _filled(parameters, given))
            return int(cursor.rowcount)

    @cached_property
    def _compiled(self) -> tuple[str, Sequence[Any]]:
        query: Any = self._rows().query.chain(UpdateQuery)
        query.add_update_values(self._values)
        return _with_constants(*query.get_compiler(DEFAULT_DB_ALIAS).as_sql())


def insert(row: Model) -> None:
    """For a row that brings its own key, and has no `save` of its own and no signals."""
    model: Any = type(row)
    with _cursor() as cursor:
        values = [
            field.get_db_prep_save(getattr(row, field.attname), cursor.db)
            for field in model._meta.concrete_fields
        ]
        cursor.execute(_insertion(model), values)


@cache
def _insertion(model: type[Model]) -> str:
    quote = connection.ops.quote_name
    columns = [quote(str(field.column)) for field in model._meta.concrete_fields]
    places = ", ".join(["%s"] * len(columns))
    return f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(columns)}) VALUES ({places})"


def _cursor() -> Any:
    database: Any = connections[DEFAULT_DB_ALIAS]
    return database.preparing_cursor() if database.vendor == "postgresql" else database.cursor()


def _with_constants(sql: str, parameters: Sequence[Any]) -> tuple[str, Sequence[Any]]:
    """PostgreSQL's plan for all calls can use a partial index only if it sees the constants."""
    if connection.vendor != "postgresql":
        return sql, parameters
    remaining = iter(parameters)
    operations: Any = connection.ops

    def written(place: re.Match[str]) -> str:
        if place[0] == "%%" or isinstance(value := next(remaining), Given):
            return place[0]
        return str(operations.compose_sql("%s", [value])).replace("%", "%%")

    return re.sub("%[s%]", written, sql), [each for each in parameters if isinstance(each, Given)]


def _filled(parameters: Sequence[Any], given: Mapping[str, Argument]) -> list[Any]:
    return [_stored(given[each.name]) if isinstance(each, Given) else each for each in parameters]


def _stored(value: Argument) -> object:
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
