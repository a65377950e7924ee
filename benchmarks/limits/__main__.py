"""`python -m benchmarks.limits [WORD]` prints a Markdown table, and fails if a case does."""

import argparse
import os
from functools import partial

import django

from benchmarks.limits.capped import READ, run_capped

CAPS = {"files": (2000, 30), "counts": (2000, 30), "large": (4000, 300)}

parser = argparse.ArgumentParser(prog="benchmarks.limits")
parser.add_argument("word", nargs="?", default="", help="only the cases whose row has this word")
parser.add_argument("--set", choices=CAPS, default="files", help="which limits to try")
parser.add_argument("--megabytes", type=int, help="the cap on memory")
parser.add_argument("--seconds", type=int, help="the cap on CPU time")
arguments = parser.parse_args()
megabytes, seconds = CAPS[arguments.set]
caps = arguments.megabytes or megabytes, arguments.seconds or seconds

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
from benchmarks.limits import cases, counts, large  # noqa: E402
from tests.hostile.readers import READERS  # noqa: E402

failures = 0
print("| Reader | Input | Outcome | CPU s | MB |\n|---|---|---|---|---|")
for case in {"files": cases.CASES, "counts": counts.CASES, "large": large.CASES}[arguments.set]:
    if arguments.word not in f"{case.reader} {case.what}":
        continue
    read = case.read or READERS[case.reader][0]
    outcome = run_capped(partial(read, case.make()), *caps)
    is_read = outcome.said == READ
    if outcome.is_orderly and case.expected in outcome.said and is_read == (case.expected == READ):
        said = READ if is_read else "refused"
    else:
        said, failures = f"**failed**: {outcome.said:.300}", failures + 1
    figures = f"{outcome.seconds:.1f} | {outcome.megabytes:.0f}"
    print(f"| {case.reader} | {case.what} | {said} | {figures} |", flush=True)
raise SystemExit(f"Cases that failed: {failures}" if failures else 0)
