"""`python -m benchmarks.faults` prints a table for each database, and fails on any finding."""

import argparse
import multiprocessing
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.faults.running import run

DATABASES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}
FAULTS = ["kill", "database", "redis", "disk", "backup", "close"]

parser = argparse.ArgumentParser(prog="benchmarks.faults")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--short", action="store_true", help="4 kills instead of 50")
parser.add_argument("--database", choices=DATABASES, help="both unless given")
parser.add_argument("--only", nargs="+", choices=FAULTS, default=FAULTS, metavar="FAULT")
parser.add_argument("--log", type=Path, help="keep what the site's processes print in this file")
given = parser.parse_args()

verdicts = []
with tempfile.TemporaryDirectory() as scratch:
    log, kills = given.log or Path(scratch, "log"), 4 if given.short else 50
    for name in [given.database] if given.database else DATABASES:
        # Django is set up once in a process, for one database.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            work = pool.submit(run, DATABASES[name], given.seed, kills, given.only, log)
            verdicts.append(work.result())
sys.exit(not all(verdicts))
