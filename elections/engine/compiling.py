"""Compiling inner loops with numba, and the types of their arguments."""

from collections.abc import Callable
from typing import Any, cast

from numba import boolean, float64, int32, int64, njit
from numba.types import NamedTuple

from elections.engine.profile import Support

LONGS, SHORTS, FLOATS = int64[::1], int32[::1], float64[::1]
TABLE, FLAGS = int64[:, ::1], boolean[:, ::1]
SUPPORT = NamedTuple((LONGS, SHORTS, SHORTS, LONGS), Support)


def compiled[F: Callable[..., Any]](*types: Any) -> Callable[[F], F]:
    """Compile on import, or load from the cache on disk. Other threads run meanwhile."""
    return cast(Callable[[F], F], njit(types, cache=True, nogil=True))
