"""Adding a made-up roll, beside copying the same rows into SQLite with no checks.

`python -m benchmarks.rolls 100000` runs it, in a process of its own to measure its memory.
"""

import csv
import io
import random
import resource
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Row, timed
from benchmarks.own_site import another_writer, start_site

PEER = "csv and sqlite3, unchecked"


def run(people: int) -> Iterator[Row | str]:
    data = _made_up(people)
    with TemporaryDirectory() as folder:
        start_site(folder)
        from django.conf import settings

        from elections.actions import printing_codes, rolls
        from elections.electorate.letters import Design
        from elections.models import Election, WaysIn
        from foundation.access.models import Organisation, User

        town, user = Organisation.objects.get(), User.objects.get()
        election = Election.objects.create(organisation=town, title="Roll", timezone="UTC")
        WaysIn.objects.create(election=election, links=True, identity=True)
        bare = timed(lambda: _copy(data, Path(folder) / "bare.db"), 1)[0]

        upload = rolls.start_reading(election, "roll.csv", data)
        seconds = timed(lambda: rolls.preview_roll(_quiet, upload.key), 1)[0]
        yield Row(f"Preview of {people:,} people", seconds, PEER, bare)
        rolls.start_storing(upload, user, with_unsure=False)
        with another_writer(settings.DATABASES["default"]["NAME"]) as waits:
            seconds = timed(lambda: rolls.store_roll(_quiet, upload.key, user.pk, False), 1)[0]
        assert election.voters.count() == people
        yield Row("Storing them", seconds, PEER, bare)
        yield f"Longest wait of another writer meanwhile: {max(waits):.2f} s"

        election.voters.filter(pk__gt=2000).update(name="")
        design = Design("left", "Made up", "Roll", "Dear {name},", "https://example.org/vote/")
        job = printing_codes.print_for_roll(election, user, "secret", design).job
        seconds = timed(lambda: printing_codes.make_pdf(_quiet, **job.arguments), 1)[0]
        yield f"2,000 letters: {seconds:.1f} s"


def _quiet(_done: int, _total: int) -> None:
    pass


def _made_up(people: int) -> bytes:
    draw, lines = random.Random(1), ["Name,Email,ID number,Born,Address"]
    for n in range(people):
        name = f"Anna{draw.randrange(100)} Łęcka{draw.randrange(1000)}"
        born = date(1930, 1, 1) + timedelta(draw.randrange(27_000))
        lines.append(f"{name},p{n}@example.org,{n:011},{born:%d.%m.%Y},{n} High St")
    return "\n".join(lines).encode()


def _copy(data: bytes, path: Path) -> None:
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE roll (name, email, number UNIQUE, born, address)")
        rows = csv.reader(io.StringIO(data.decode()))
        database.executemany("INSERT INTO roll VALUES (?, ?, ?, ?, ?)", rows)


if __name__ == "__main__":
    for row in run(people=int(sys.argv[1])):
        print(row, flush=True)
    unit = 10**6 if sys.platform == "darwin" else 10**3
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // unit} MB")
