"""Importing a made-up year of 10-minute readings for 50 zones, beside an unchecked copy.

Each import has a process of its own, to measure its memory. `python -m benchmarks.readings
wide.csv` runs one.
"""

import csv
import random
import resource
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from benchmarks.measuring import Inputs, Row
from benchmarks.own_site import another_writer, start_site

ZONES = [f"Second floor {number}" for number in range(50)]
STEPS = 365 * 144
CLOCK = "Europe/Berlin"


def run(_inputs: Inputs) -> Iterator[Row | str]:
    for name in ("long.csv", "wide.csv", "wide.xlsx"):
        command = [sys.executable, "-m", "benchmarks.readings", name]
        yield subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def _rows(is_long: bool) -> Iterator[list[object]]:
    """In local time, through both clock changes. Long loggers each keep their own seconds."""
    draw, start = random.Random(1), datetime(2023, 1, 1, tzinfo=UTC)
    if is_long:
        yield ["Time", "Zone", "Temperature (°C)", "Humidity (%)", "CO2 (ppm)"]
    else:
        yield ["Time", *(f"{zone} (°C)" for zone in ZONES)]
    for step in range(STEPS):
        at = (start + timedelta(minutes=10 * step)).astimezone(ZoneInfo(CLOCK))
        degrees = [draw.randrange(1800, 2600) / 100 for _ in ZONES]
        if is_long:
            minute = f"{at:%d.%m.%Y %H:%M}"
            for second, (zone, value) in enumerate(zip(ZONES, degrees, strict=True)):
                air = draw.randrange(30, 60), draw.randrange(400, 1500)
                yield [f"{minute}:{second:02}", zone, str(value).replace(".", ","), *air]
        else:
            yield [at.replace(tzinfo=None), *degrees]


def _write(path: Path) -> None:
    rows = _rows(path.stem == "long")
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=";").writerows(rows)
        return
    from xlsxwriter import Workbook

    options = {"constant_memory": True, "default_date_format": "dd.mm.yyyy hh:mm"}
    with Workbook(path, options) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)


def _copy(path: Path) -> None:
    if path.suffix == ".csv":
        rows = csv.reader(path.open(encoding="utf-8"), delimiter=";")
    else:
        from python_calamine import CalamineWorkbook

        rows = CalamineWorkbook.from_path(path).get_sheet_by_index(0).iter_rows()
    next(rows)
    if path.stem == "wide":
        rows = (
            (str(r[0]), zone, cell, None, None) for r in rows for zone, cell in enumerate(r[1:])
        )
    with closing(sqlite3.connect(path.with_suffix(".db"))) as database, database:
        database.execute("CREATE TABLE bare (at, zone, t, rh, co2, PRIMARY KEY (zone, at))")
        database.executemany("INSERT OR IGNORE INTO bare VALUES (?, ?, ?, ?, ?)", rows)


def _import(path: Path) -> Iterator[Row | str]:
    start_site(str(path.parent / "site"))
    from django.conf import settings

    from comfort.actions import uploads
    from comfort.models import Reading
    from foundation.access.models import Organisation, User

    user = User.objects.get()
    building = Organisation.objects.get().buildings.create(name="Made up", timezone=CLOCK)
    for zone in ZONES:
        building.zones.create(name=zone)
    started, cpu = time.perf_counter(), time.process_time()
    with another_writer(settings.DATABASES["default"]["NAME"]) as waits, path.open("rb") as file:
        upload = uploads.receive(building, path.name, file)
        uploads.check(lambda *_: None, upload.pk)
        uploads.start_storing(upload, user)
        uploads.store(lambda *_: None, upload.pk, user.pk)
    seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
    unit = 10**6 if sys.platform == "darwin" else 10**3
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // unit
    assert Reading.objects.count() == STEPS * len(ZONES)
    started = time.perf_counter()
    _copy(path)
    task = (
        f"{path.name} of {path.stat().st_size // 10**6} MB: {cpu:.0f} s of CPU, {peak} MB of "
        f"memory, and another writer waits up to {max(waits):.2f} s"
    )
    yield Row(task, seconds, "Unchecked copy into SQLite", time.perf_counter() - started)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        _write(path := Path(folder) / sys.argv[1])
        print(*_import(path))
