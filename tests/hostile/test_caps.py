"""The caps of `benchmarks.limits` notice what they are there to notice."""

import sys

import pytest

from benchmarks.limits.capped import READ, run_capped
from foundation.tables.text import check_size

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's."),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]


@pytest.mark.parametrize(
    ("work", "said", "is_orderly"),
    [
        (lambda: bytearray(10**6), READ, True),
        (lambda: check_size(10**9), "too big", True),
        (lambda: bytearray(10**9), "MemoryError", False),
        (lambda: sum(range(10**12)), "SIGXCPU", False),
    ],
)
def test_outcomes(work, said, is_orderly):
    outcome = run_capped(work, megabytes=100, seconds=1)
    assert said in outcome.said
    assert outcome.is_orderly == is_orderly
