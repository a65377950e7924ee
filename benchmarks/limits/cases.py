"""Files at or just past each limit, and the costliest shapes that fit below one."""

import io
import struct
import zlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from benchmarks.limits.capped import READ
from elections.engine.sequential.labels import aggregate, read_labels
from tests.hostile.damage import unzipped, zipped
from tests.hostile.readers import READERS

MB = 10**6
SHEET = "xl/worksheets/sheet1.xml"
PABULIB = b"META\nkey;value\nbudget;9\nvote_type;approval\nPROJECTS\nproject_id;cost\n"
VOTES = PABULIB + b"1;5\nVOTES\nvoter_id;vote\n"


class Case(NamedTuple):
    reader: str
    what: str
    make: Callable[[], Any]
    expected: str
    """`READ`, or words that the refusal must hold."""
    read: Callable[[Any], object] | None = None
    """Given what `make` made. By default, the reader of that name in `READERS`."""


def _lines(start: bytes, line: bytes, count: int) -> Callable[[], bytes]:
    def make() -> bytes:
        (file := io.BytesIO()).write(start)
        file.writelines(line.replace(b"#", b"%d" % number) for number in range(1, count + 1))
        return file.getvalue()

    return make


def _repeated(start: bytes, piece: bytes, count: int, end: bytes = b"") -> Callable[[], bytes]:
    return lambda: start + piece * count + end


def _workbook(rows: Callable[[], bytes], parts: int = 0) -> Callable[[], bytes]:
    def make() -> bytes:
        members = unzipped(READERS["XLSX"][1]) | {f"part{n}": b"" for n in range(parts)}
        members[SHEET] = members[SHEET].replace(b"</sheetData>", rows() + b"</sheetData>")
        return bytes(zipped(members))

    return make


def _png(width: int, height: int) -> Callable[[], bytes]:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    def make() -> bytes:
        head = b"IHDR" + struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
        pixels = b"IDAT" + zlib.compress(bytes((width // 8 + 1) * height))
        return b"\x89PNG\r\n\x1a\n" + chunk(head) + chunk(pixels) + chunk(b"IEND")

    return make


def _issues(issues: int, levels: int) -> Callable[[], bytes]:
    def make() -> bytes:
        items = _lines(b"", b'<item index="#" value="v#" evaluation="#"/>', levels)()
        issue = b'<issue index="#" name="i#" type="discrete">%b</issue>' % items
        start = b'<utility_space><objective index="0" name="root">'
        listed = _lines(start, issue + b'<weight index="#" value="1"/>', issues)()
        return listed + b"</objective></utility_space>"

    return make


def _joined(data: bytes) -> object:
    return aggregate(read_labels(data), "phragmen")


def _too_big() -> Iterator[Case]:
    for reader, most in {
        **{"Pabulib": 100, "roll": 100, "abcvoting": 10, "options": 20, "districts": 20},
        **{"decidim-proposals": 30, "GENIUS": 10, "knapsack problem": 10, "PNG": 20, "GIF": 50},
    }.items():
        yield Case(reader, f"over {most} MB", _repeated(b"", b"a", most * MB + 1), f"{most} MB")


_ENTITIES = b"".join(b'<!ENTITY e%d "%b">' % (n + 1, b"&e%d;" % n * 10) for n in range(12))
_ALIASES = b"".join(b"  - &a%d [%b]\n" % (n + 1, b"*a%d," % n * 10) for n in range(12))
_LABEL = b'{"rater": 1, "prompt": "p", "chosen": "#", "rejected": "0"}\n'
_FAR_CELL = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'

CASES = [
    *_too_big(),
    Case("Pabulib", "1,900,000 ballots", _lines(VOTES, b"#;1\n", 1_900_000), READ),
    Case("Pabulib", "over 2,000,000 rows", _lines(VOTES, b"#;1\n", 2_000_001), "2000000"),
    Case("Pabulib", "over 10,000 options", _lines(PABULIB, b"#;5\n", 10_001), ""),
    Case("Pabulib", "99 MB of separators", _repeated(VOTES, b";", 99 * MB), ""),
    Case("Pabulib", "99 MB of line breaks", _repeated(VOTES, b"\n", 99 * MB, b"x"), ""),
    Case(
        "PrefLib", "99 MB of short lines", _repeated(READERS["PrefLib"][1], b"1:1\n", 24 * MB), ""
    ),
    Case(
        "PrefLib",
        "one ballot of 99 MB",
        _repeated(READERS["PrefLib"][1] + b"1:", b"1,", 49 * MB),
        "",
    ),
    Case("abcvoting", "lists 1,000,000 deep", _repeated(b"profile: ", b"[", MB), "nest"),
    Case("abcvoting", "lists 11 deep", lambda: b"profile: " + b"[" * 11 + b"]" * 11, "10 deep"),
    Case("abcvoting", "aliases that multiply", lambda: b"profile:\n  - &a0 [0]\n" + _ALIASES, ""),
    Case(
        "roll",
        "1,500,000 people",
        _lines(b"name,email\n", b"P #,p#@example.org\n", 1_500_000),
        READ,
    ),
    Case("roll", "over 1,500,000 people", _lines(b"name\n", b"P #\n", 1_500_001), "1500000"),
    Case("ballot grid", "over 2,000,000 rows", _repeated(b"a,b\n", b"1,0\n", 2_000_001), "2000000"),
    Case("ballot grid", "over 16,384 columns", _repeated(b"", b"a,", 16_385, b"\n1"), "16384"),
    Case(
        "ballot grid",
        "over 20,000,000 cells",
        _repeated(b"", b"a," * 999 + b"a\n", 20_100),
        "20000000",
    ),
    Case("ballot grid", "one cell of 99 MB", _repeated(b'a,b\n"', b"x", 99 * MB), "characters"),
    Case("XLSX", "inflates past 200 MB", _workbook(lambda: b" " * (201 * MB)), "200 MB"),
    Case("XLSX", "over 2,000 parts", _workbook(bytes, parts=2_001), ""),
    Case("XLSX", "one cell in the far corner", _workbook(lambda: _FAR_CELL), "5000000"),
    Case("XLSX", "elements 1,000,000 deep", _workbook(lambda: b"<a>" * MB), ""),
    Case(
        "decidim-proposals", "over 100,000 rows", _lines(b"id,state\n", b"#,\n", 100_001), "100000"
    ),
    Case("districts", "lists 200,000 deep", _repeated(b"", b"[", 200_000), ""),
    Case("districts", "over 250,000 points", _repeated(b"[", b"[1,2],", 250_001, b"1]"), "250,000"),
    Case("knapsack problem", "lists 9,000,000 deep", _repeated(b"", b"[", 9 * MB), "deeply"),
    Case("knapsack problem", "a number of 9 MB", _repeated(b"", b"9", 9 * MB), "huge"),
    Case(
        "GENIUS",
        "entities that multiply",
        lambda: b'<!DOCTYPE a [<!ENTITY e0 "a">%b]><a>&e12;</a>' % _ENTITIES,
        "",
    ),
    Case("GENIUS", "elements 1,000,000 deep", lambda: b"<a>" * MB + b"</a>" * MB, ""),
    Case("GENIUS", "over 100 issues", _issues(101, 2), "100 issues"),
    Case("GENIUS", "an issue of over 10,000 levels", _issues(1, 10_001), "10,000"),
    Case("GENIUS", "100,000 levels in all", _issues(10, 10_000), READ),
    Case("GENIUS", "over 100,000 levels in all", _issues(11, 10_000), "100,000"),
    Case("driving study", "lists 1,000,000 deep", _repeated(b"steps: ", b"[", MB), ""),
    Case("driving study", "aliases that multiply", lambda: b"media:\n  - &a0 [0]\n" + _ALIASES, ""),
    Case("driving study", "99 MB of values", _repeated(b"steps: [", b"1,", 49 * MB, b"]"), ""),
    Case("discretiser", "lists 900,000 deep", _repeated(b"a = ", b"[", 900_000), "TOML"),
    Case(
        "discretiser", "a key of 400,000 parts", _repeated(b"", b"a.", 400_000, b"a = 1"), "stops"
    ),
    Case("trajectories", "over 100 MB", _repeated(b"", b"a", 100 * MB + 1), "100 MB"),
    Case("labels", "over 1,000 responses", _lines(b"", _LABEL, 1001), "1000", _joined),
    Case("labels", "lists 9,000,000 deep", _repeated(b"", b"[", 9 * MB), ""),
    Case(
        "approvals",
        "over 200,000 rounds",
        _lines(b"round,voter,alternative\n", b"#,a,x\n", 200_001),
        "200000",
    ),
    Case("people to seat", "over 1,000 values", _lines(b"id,age\n", b"#,#\n", 1_001), "1000"),
    Case("sensor log", "a line of 99 MB", _repeated(b"Time,Studio\n", b"1", 99 * MB), "too long"),
    Case("PNG", "20 million pixels", _png(5_000, 4_000), READ),
    Case("PNG", "21 million pixels", _png(5_250, 4_000), "20 million"),
    Case("PNG", "one pixel by 20 million", _png(1, 20 * MB), READ),
    Case("Markdown", "50,000 brackets", _repeated(b"", b"[", 50_000), READ),
    Case("Markdown", "quotes 50,000 deep", _repeated(b"", b">", 50_000), READ),
    Case("imported HTML", "40,000 unclosed tags", _repeated(b"</p>", b"<a ", 40_000), READ),
    Case(
        "record",
        "ballots inflate past 500 MB",
        lambda: zipped({"ballots.pb": bytes(501 * MB)}),
        "500 MB",
    ),
]
