"""Timing, and the rows that benchmarks report."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

CITIES = {
    "Wieliczka 2023": "Poland_Wieliczka_2023_Green_Budget.pb",
    "Łódź 2022": "Poland_Lodz_2022.pb",
    "Warsaw 2026": "Poland_Warszawa_2026.pb",
}


@dataclass(frozen=True)
class Inputs:
    elections: Path
    calculator: Path | None

    def city(self, name: str) -> Path:
        return self.elections / CITIES[name]


@dataclass(frozen=True)
class Row:
    task: str
    ours: float
    peer: str
    theirs: float
    unit: str = "s"

    def __str__(self) -> str:
        ours, theirs = (f"{float(f'{x:.3g}'):g} {self.unit}" for x in (self.ours, self.theirs))
        ratio = float(f"{self.theirs / self.ours:.2g}")
        return f"| {self.task} | {ours} | {self.peer} | {theirs} | {ratio:g}× |"


def timed[T](
    work: Callable[[], T], repeats: int = 5, clock: Callable[[], float] = time.process_time
) -> tuple[float, T]:
    """The median time, in CPU seconds unless another clock is given, and the last result."""
    times = []
    for _ in range(repeats):
        started = clock()
        result = work()
        times.append(clock() - started)
    return statistics.median(times), result


def run_python(*arguments: str | Path, repeats: int = 3) -> tuple[float, float]:
    """A whole process: the median of its wall-clock seconds, and its peak memory in MB."""

    def run() -> float:
        process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
        _pid, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise SystemExit(f"failed: {arguments}")
        return usage.ru_maxrss / (10**6 if sys.platform == "darwin" else 10**3)

    return timed(run, repeats, time.perf_counter)
