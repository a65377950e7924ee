"""`python -m benchmarks [NAME]...` prints each benchmark as a Markdown table."""

import argparse
from importlib import import_module
from pathlib import Path

from benchmarks.measuring import Inputs

# Those that measure memory come first: a child's peak starts from that of this process.
NAMES = (
    "reading",
    "readings",
    "exporting",
    "studies",
    "population",
    "salaries",
    "negotiating",
    "counting",
    "explaining",
    "teams",
    "seating",
    "dividing",
    "allocating",
    "deciding",
    "comfort_plans",
    "pages",
    "proposals",
    "maps",
    "reviewing",
    "rooms",
    "simulating",
    "piloting",
    "comfort_learning",
    "driving",
    "schools",
    "raters",
    "why_not",
    "tight_tasks",
)

parser = argparse.ArgumentParser(prog="benchmarks")
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
parser.add_argument(
    "--elections",
    type=Path,
    default=Path(__file__).resolve().parents[2] / "shared/data/elections/pb",
    help="folder with the Pabulib files",
)
parser.add_argument(
    "--calculator", type=Path, help="a checkout of equalshares-compute-tool, run with Node.js"
)
arguments = parser.parse_args()
if unknown := set(arguments.names) - set(NAMES):
    parser.error(f"no such benchmark: {', '.join(sorted(unknown))}")
if not arguments.elections.is_dir():
    parser.error(f"{arguments.elections} is not a folder; name one with --elections")

for name in sorted(arguments.names or NAMES, key=NAMES.index):
    print(f"\n## {name}\n\n| Task | CMAS | Peer | Peer's figure | Ratio |\n|---|---|---|---|---|")
    for row in import_module(f"benchmarks.{name}").run(
        Inputs(arguments.elections, arguments.calculator)
    ):
        print(row, flush=True)
