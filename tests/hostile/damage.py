"""Seeded damage to a valid file, mostly slight, so that it gets past a reader's first checks."""

import io
import re
import zipfile
from random import Random

from foundation.messages import InputError
from foundation.pictures import Picture
from studies.media.formats import Content
from tests.hostile import awkward
from tests.hostile.awkward import SEED, noting_faults

_WORD = re.compile(rb'"[^"\n]{0,40}"|[\w.+-]+|\d{4}-\d\d-\d\d[T ][\d:+]+')
_NUMBER = re.compile(rb"\d{4}-\d\d-\d\d(?:[T ][\d:+]+)?|\d+(?:\.\d+)?")
_ESCAPES = (
    '"\\ud800"',
    '"\\u0000"',
    "_x0000_",
    "true",
    "[]",
    "&a [*a]",
    "&#0;",
    "&#" + "9" * 5000 + ";",
)
UNSTORABLE = re.compile(r"(?<!\\)\\(x00|ud800)")  # As `repr` writes them.


def outcome(read, data):
    try:
        return read(data), ""
    except InputError as error:
        return None, str(error)


def faults_of(read, valid, rounds):
    read(valid)
    faults = {}
    for number in range(rounds):
        data = damaged(valid, Random(f"{SEED} {number}"))
        with noting_faults(faults, f"round {number}:"):
            result, refusal = outcome(read, data)
            # Both are stored and shown, so they must be fit for UTF-8 and PostgreSQL.
            assert len(refusal) < 2000, f"long: {refusal}"
            assert not UNSTORABLE.search(repr(refusal)), f"refusal: {refusal}"
            assert isinstance(result, Picture | Content) or not UNSTORABLE.search(repr(result))
    return faults


def damaged(data, random):
    if data.startswith(b"PK") and random.random() < 0.8:
        members = unzipped(data)
        name = random.choice(sorted(members))
        return zipped(members | {name: damaged(members[name], random)})
    if random.random() < 0.05:
        return _flood(data, random)
    for _ in range(random.choice((1, 1, 1, 2, 3))):
        data = random.choice((_word, _word, _number, _number, _line, _bytes))(data, random)
    return data


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def _swap(pattern, values, data, random):
    if not (found := list(pattern.finditer(data))):
        return data
    old, new = random.choice(found), random.choice(values).encode(errors="surrogatepass")
    if old[0].startswith(b'"') and random.random() < 0.6:
        new = b'"%b"' % new.strip(b'"')
    return data[: old.start()] + new + data[old.end() :]


def _word(data, random):
    return _swap(_WORD, awkward.VALUES + _ESCAPES * 2, data, random)


def _number(data, random):
    return _swap(_NUMBER, awkward.NUMBERS + awkward.DATES, data, random)


def _line(data, random):
    lines = data.split(b"\n")
    at = random.randrange(len(lines))
    lines[at : at + 1] = random.choice(([], [lines[at]] * 2, [random.choice(lines)]))
    return b"\n".join(lines)


def _flood(data, random):
    """A few bytes over and over, which shows up work that grows with the square."""
    at = random.randrange(len(data) + 1)
    piece = data[at : at + random.choice((1, 1, 2, 5))]
    return data[:at] + piece * min(1000 * awkward.EFFORT, 100_000) + data[at:]


def _bytes(data, random):
    at = random.randrange(len(data) + 1)
    byte = random.choice((b"\0", b"\xff", random.randbytes(1)))
    return data[:at] + random.choice((b"", byte + data[at + 1 :], byte + data[at + 1 :]))
