"""`python -m benchmarks.limits [WORD]` prints a Markdown table, and fails if a case does."""

import argparse
import os
from functools import partial

import django

from benchmarks.limits.capped import READ, run_capped

parser = argparse.ArgumentParser(prog="benchmarks.limits")
parser.add_argument("word", nargs="?", default="", help="only the cases whose row has this word")
parser.add_argument("--megabytes", type=int, default=2000, help="the cap on memory")
parser.add_argument("--seconds", type=int, default=30, help="the cap on CPU time")
arguments = parser.parse_args()

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
from benchmarks.limits.cases import CASES  # noqa: E402
from tests.hostile.readers import READERS  # noqa: E402

failures = 0
print("| Reader | Input | Outcome | CPU s | MB |\n|---|---|---|---|---|")
for case in CASES:
    if arguments.word not in f"{case.reader} {case.what}":
        continue
    read, _valid = READERS[case.reader]
    outcome = run_capped(partial(read, case.make()), arguments.megabytes, arguments.seconds)
    is_read = outcome.said == READ
    if outcome.is_orderly and case.expected in outcome.said and is_read == (case.expected == READ):
        said = READ if is_read else "refused"
    else:
        said, failures = f"**failed**: {outcome.said:.100}", failures + 1
    figures = f"{outcome.seconds:.1f} | {outcome.megabytes:.0f}"
    print(f"| {case.reader} | {case.what} | {said} | {figures} |", flush=True)
raise SystemExit(f"Cases that failed: {failures}" if failures else 0)
