"""Readings in and out of the database as arrays, since model objects cost ten times as much.

A row is (seconds since 1970, temperature, humidity, carbon dioxide), with NaN for what is missing.
"""

import time
from datetime import UTC, datetime

import numpy as np
from django.db import connection
from numpy.typing import NDArray

from comfort.models import Reading

type Rows = NDArray[np.float64]

AT_ONCE = 5_000
"""Rows in one transaction, which then holds the write lock for a few hundredths of a second."""

_SECONDS = {
    "sqlite": "CAST(strftime('%%s', at) AS INTEGER)",
    "postgresql": "CAST(EXTRACT(EPOCH FROM at) AS BIGINT)",
}
_ROWS_A_STATEMENT = 150  # SQLite may allow as few as 999 values.


def between(zone_id: int, first: float, last: float) -> Rows:
    """Oldest first, both ends included."""
    ends = [
        connection.ops.adapt_datetimefield_value(datetime.fromtimestamp(end, UTC))
        for end in (first, last)
    ]
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT {_SECONDS[connection.vendor]}, temperature, humidity, carbon_dioxide "
            "FROM comfort_reading WHERE zone_id = %s AND at BETWEEN %s AND %s ORDER BY at",
            [zone_id, *ends],
        )
        return np.array(cursor.fetchall(), dtype=float).reshape(-1, 4)


def add(zone_id: int, rows: Rows, upload_id: int | None = None) -> None:
    """Store the rows. Where the zone has a reading for that second, that one stays."""
    suffix = "" if connection.vendor == "sqlite" else "+00:00"
    moments = np.datetime_as_string(rows[:, 0].astype("int64").astype("datetime64[s]")).tolist()
    cells = np.empty((len(rows), 6), dtype=object)
    cells[:, 0], cells[:, 1] = zone_id, upload_id
    cells[:, 2] = [moment.replace("T", " ") + suffix for moment in moments]
    cells[:, 3:] = rows[:, 1:]
    cells[:, 3:][np.isnan(rows[:, 1:])] = None
    with connection.cursor() as cursor:
        for start in range(0, len(cells), _ROWS_A_STATEMENT):
            part = cells[start : start + _ROWS_A_STATEMENT]
            cursor.execute(
                "INSERT INTO comfort_reading "
                "(zone_id, upload_id, at, temperature, humidity, carbon_dioxide) VALUES "
                + ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(part))
                + " ON CONFLICT DO NOTHING",
                part.ravel().tolist(),
            )


def remove(zone_id: int, upload_id: int | None = None) -> None:
    """All of a zone's readings, or those of one file, a few thousand at a time."""
    readings = Reading.objects.filter(zone_id=zone_id)
    chosen = readings if upload_id is None else readings.filter(upload_id=upload_id)
    while moments := list(chosen.order_by("at").values_list("at", flat=True)[AT_ONCE:][:1]):
        chosen.filter(at__lt=moments[0]).delete()
        chosen = chosen.filter(at__gte=moments[0])
        let_others_write()
    chosen.delete()


def let_others_write() -> None:
    """SQLite's waiting writers poll for the lock, so they need to find it free."""
    time.sleep(0.02)
