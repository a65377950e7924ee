"""Values that programs get wrong, and how much of the work to do. See docs/limits.md."""

import os
import signal
import traceback
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
EFFORT = int(os.environ.get("FUZZ_EFFORT", "1"))
SEED = int(os.environ.get("FUZZ_SEED", "0"))
MOST_CPU_SECONDS = 20

NUMBERS = (
    *("0", "-1", "0.5", "NaN", "sNaN", "inf", "1e308", "1e400", "1e-400", "1e999999999", "1/0"),
    *(str(2**31), str(2**63), "9" * 400, "9" * 5000, "0." + "0" * 5000 + "1", "²", "٣"),
)
DATES = (
    *("0001-01-01", "9999-12-31", "0001-01-01T00:00", "9999-12-31T23:59", "2026-02-30", "24:00"),
    *("0001-01-01T00:00+23:59", "9999-12-31T23:59-23:59", "2030-03-31T02:30"),
)
TEXTS = (
    *("", " ", "a\0b", "a\r\nb: c", "\x1b\x0b\ufffe", "\u202e\u200b", "ßİﷺ😀" * 20, "x" * 70_000),
    *("%s%(a)s{0}{a}\\1", "'\";,", "../..", "http://[", "a@[", "[" * 3000, "null", "[[]]", "{}"),
)
LONE_SURROGATE = "\ud800"
VALUES = (*NUMBERS, *DATES, *TEXTS, LONE_SURROGATE)


class Hang(BaseException):
    """Not an `Exception`, which the code under test might catch."""


@contextmanager
def noting_faults(faults, case):
    """Keeps one case for each place in the source where an error escapes or time runs out."""

    def stop(*_):
        raise Hang

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_CPU_SECONDS)
    try:
        yield
    except (Exception, Hang) as error:
        faults.setdefault(f"{type(error).__name__} at {_place(error)}", f"{case} {error!s:.90}")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def _place(error):
    frames = traceback.extract_tb(error.__traceback__)
    places = [f"{frame.filename.removeprefix(f'{ROOT}/')}:{frame.lineno}" for frame in frames]
    ours = [place for place in places if not place.startswith(("/", ".", "<", "tests/"))]
    return (ours or places)[-1]


def report(faults):
    return "\n".join(f"{place}: {case!a}" for place, case in faults.items())
