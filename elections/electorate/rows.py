"""Writing many voters without keeping other votes waiting for the database."""

from collections.abc import Iterable, Iterator, Mapping

from django.db import connection
from django.db.models import Model, QuerySet

from elections.models import Voter
from elections.models.voters import new_voter_key

CHUNK = 1000


def insert_voters(rows: Iterable[Mapping[str, str]], **shared: str | int) -> None:
    """Values by column. `bulk_create` would hold the write lock ten times as long."""
    fields = [field for field in Voter._meta.concrete_fields if not field.primary_key]
    defaults = {field.attname: field.get_default() for field in fields} | shared
    defaults["traits"] = "{}"  # Rows give it as JSON text, too.
    columns = ", ".join(map(connection.ops.quote_name, defaults))
    places = ", ".join(["%s"] * len(defaults))
    values = [tuple({**defaults, **row, "key": new_voter_key()}.values()) for row in rows]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {Voter._meta.db_table} ({columns}) VALUES ({places})", values
        )


def in_chunks[M: Model](rows: QuerySet[M]) -> Iterator[QuerySet[M]]:
    """Parts of `rows`, each small enough to change in one short transaction."""
    rest = rows
    while found := list(rest.order_by("pk").values_list("pk", flat=True)[:CHUNK]):
        yield rows.filter(pk__range=(found[0], found[-1]))
        rest = rows.filter(pk__gt=found[-1])
