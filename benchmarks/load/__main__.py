"""`python -m benchmarks.load` prints the table in docs/load.md, a column for each trial."""

import argparse
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from benchmarks.load.trial import Figures, Plan, run

DATABASES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:.1f} ms"


def _times_bare(cpu: float, figures: Figures) -> str:
    return f"{cpu / figures.bare_cpu:.1f}×"


ROWS: dict[str, Callable[[Figures], str]] = {
    "Journeys a second": lambda f: f"{f.rate:.0f}",
    "Errors": lambda f: str(sum(f.errors.values())),
    "Ballot box": lambda f: "; ".join(f.faults) or "exact",
    "Wait for a request: median": lambda f: f"{f.median_wait:.2f} s",
    "95th percentile": lambda f: f"{f.long_wait:.2f} s",
    "Longest": lambda f: f"{f.longest_wait:.2f} s",
    "CPU for a journey: web processes and worker": lambda f: _ms(f.web_cpu),
    "Database server": lambda f: _ms(f.database_cpu) if f.database_cpu else "–",
    "Clients": lambda f: _ms(f.client_cpu),
    "CPU for the bare view": lambda f: _ms(f.bare_cpu),
    "CPU for the cast": lambda f: _ms(f.cast_cpu),
    "Cast ÷ bare view": lambda f: _times_bare(f.cast_cpu, f),
    "Journey of five requests ÷ bare view": lambda f: _times_bare(f.web_cpu + f.database_cpu, f),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="benchmarks.load")
    parser.add_argument("--database", nargs="+", choices=DATABASES, default=list(DATABASES))
    parser.add_argument("--people", nargs="+", type=int, default=[100_000, 1_000_000])
    parser.add_argument("--options", type=int, default=160)
    parser.add_argument("--journeys", type=int, default=1500)
    parser.add_argument("--clients", type=int, default=200)
    parser.add_argument("--servers", type=int, default=2, help="web processes")
    given = parser.parse_args()
    sizes = given.options, given.journeys, given.clients, given.servers
    plans = [Plan(name, people, *sizes) for name in given.database for people in given.people]
    if min(sizes) < 1 or given.journeys < 50:  # CPU time comes in ticks of 10 ms.
        parser.error("--journeys must be 50 or more, and every other number 1 or more")
    if min(given.people) < (fewest := plans[0].voters_needed):
        parser.error(f"so many journeys need --people {fewest} or more")

    results = {}
    for plan in plans:
        heading = f"{DATABASES[plan.database]}, {plan.people:,}"
        print(f"{heading}…", file=sys.stderr)
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            results[heading] = process.submit(run, plan).result()
        for error, number in results[heading].errors.items():
            print(f"{number} × {error}", file=sys.stderr)
    print(f"| Database and roll | {' | '.join(results)} |\n|---|{'---|' * len(results)}")
    for name, cell in ROWS.items():
        print(f"| {name} | {' | '.join(map(cell, results.values()))} |")
    return int(any(figures.errors or figures.faults for figures in results.values()))


if __name__ == "__main__":
    sys.exit(main())
