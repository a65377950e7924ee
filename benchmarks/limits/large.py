"""The limits of hundreds of megabytes. Each file goes through its whole command, from disk."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import chain
from pathlib import Path
from zoneinfo import ZoneInfo

from django.conf import settings

from benchmarks.limits.capped import READ
from benchmarks.limits.cases import Case
from comfort.engine.readings.reading import read_log
from foundation.messages import InputError
from tests.hostile import commands

FOLDER = Path(settings.MEDIA_ROOT).parent  # The tests' settings delete it at the end.
ROUNDS = b"round,voter,alternative\n"
ZONES = {f"z{number}": f"Meeting room on floor {number:02}" for number in range(50)}


def _written(pieces: Callable[[], Iterable[bytes]]) -> Path:
    with (path := FOLDER / "large.csv").open("wb") as file:
        file.writelines(pieces())
    return path


def _command(words: list[str], file: Path) -> None:
    status, _out, errors = commands.run([*words, str(file), "--json"])
    if status:
        raise InputError("%(said)s", said=errors.replace(str(file), ""))


def _log(path: Path) -> None:
    with path.open("rb") as file:
        read_log(file, path.name, ZONES, ZoneInfo("UTC"), datetime(2030, 1, 1, tzinfo=UTC), {})


def _rounds(rows: bytes, count: int) -> Iterable[bytes]:
    return chain([ROUNDS], (rows.replace(b"#", b"%d" % number) for number in range(count)))


def _rows(row: bytes, count: int) -> bytes:
    return b"".join(row.replace(b"@", b"%d" % number) for number in range(count))


def _labels(count: int, raters: int, text: bytes = b"") -> Iterable[bytes]:
    line = b'{"rater":%d,"prompt":"%d%b","chosen":"a","rejected":"b"}\n'
    return (line % (number % raters, number // raters, text) for number in range(count))


def _readings(times: int, measures: int) -> Iterable[bytes]:
    yield b"Time,Zone," + ",".join(["Temperature (°C)", "Humidity", "CO2"][:measures]).encode()
    values = ",".join(["21.5", "45", "600"][:measures])
    rows = "".join(f"\n#,{name},{values}" for name in ZONES.values()).encode()
    for number in range(times):
        moment = datetime(2024, 1, 1, tzinfo=UTC) + timedelta(minutes=10 * number)
        yield rows.replace(b"#", f"{moment:%Y-%m-%dT%H:%M}Z".encode())


def _cases(
    name: str,
    read: Callable[[Path], None],
    *rows: tuple[str, Callable[[], Iterable[bytes]], str],
) -> list[Case]:
    return [Case(name, what, partial(_written, made), said, read) for what, made, said in rows]


def _gigabyte() -> Iterable[bytes]:
    return [b"a" * 10**6] * 1001


CASES = [
    *_cases(
        "cmas decide",
        partial(_command, ["decide"]),
        ("over 1 GB", _gigabyte, "1000 MB"),
        (
            "49,990,000 rows in 990 MB",
            lambda: _rounds(_rows(b"#,voter@,a\n#,voter@,option\n", 5000), 4999),
            READ,
        ),
        ("over 50,000,000 rows", lambda: _rounds(b"1,a,x\n" * 10**6, 51), "50000000"),
        ("2,000,000 voters", lambda: _rounds(b"1,v#,x\n", 2 * 10**6), READ),
        ("10,000,000 voters", lambda: _rounds(b"1,v#,x\n", 10**7), "2000000 voters"),
        ("200,000 rounds of 10", lambda: _rounds(_rows(b"#,v,@\n", 10), 200_000), READ),
        ("200,000 rounds of 100", lambda: _rounds(_rows(b"#,v,@\n", 100), 200_000), "in all"),
        ("one round of 7,000 by 7,000", lambda: _rounds(b"1,v#,#\n", 7000), READ),
        ("one round of 20,000 by 20,000", lambda: _rounds(b"1,v#,#\n", 20_000), "in one round"),
        ("over 500,000,000 pairs", lambda: _rounds(b"#,v#,x\n", 23_000), "over all rounds"),
    ),
    *_cases(
        "cmas labels",
        partial(_command, ["labels", "--out", str(FOLDER / "joint")]),
        ("over 1 GB", _gigabyte, "1000 MB"),
        ("a line of 999 MB", lambda: [b"a" * 10**6] * 999, "too long"),
        ("990 MB of distinct prompts", lambda: _labels(99_000, 1, b"x" * 9940), READ),
        ("2,000,000 labels in 500,000 rounds", lambda: _labels(2 * 10**6, 4), READ),
        ("over 2,000,000 labels", lambda: _labels(3 * 10**6, 100), "2000000 labels"),
        ("over 500,000 rounds", lambda: _labels(500_001, 1), "500000 rounds"),
    ),
    *_cases(
        "sensor log",
        _log,
        ("5,300,000 rows of three measures, 292 MB", lambda: _readings(106_000, 3), READ),
        ("over 16,000,000 values", lambda: _readings(107_000, 3), "16000000"),
        ("over 6,000,000 rows", lambda: _readings(120_001, 1), "6000000"),
    ),
]
