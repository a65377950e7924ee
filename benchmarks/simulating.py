"""The simulator's counts beside the elections engine's, and whole simulations beside their targets.

`python -m benchmarks.simulating [RUNS]` prints the reproduced table of docs/simulation.md, and
fails if a figure is further from its target than 1,000 runs should leave it.
"""

import os
import sys
from collections.abc import Iterator

import numpy as np

from benchmarks.measuring import Inputs, Row, run_python, timed
from deliberation.engine.simulation.committees import COUNTS, Poll
from deliberation.engine.simulation.population import draw_population
from deliberation.engine.simulation.running import simulate
from deliberation.engine.simulation.settings import PRESETS, preset
from elections.engine.counting import winners
from elections.engine.method import Method
from elections.engine.profile import Profile

POLLS = 20
# The paper's figure, then the targets for `published` and `mallows`.
URAGG = {
    ("av", "initial"): (0.838, 0.836, 0.795),
    ("av", "homogeneous"): (0.880, 0.878, 0.796),
    ("av", "random"): (0.952, 0.950, 0.956),
    ("av", "heterogeneous"): (0.953, 0.952, 0.961),
    ("av", "iterative-random"): (0.984, 0.983, 0.988),
    ("av", "golfer"): (0.984, 0.983, 0.988),
    ("mes", "initial"): (0.917, 0.915, 0.918),
    ("pav", "initial"): (0.920, 0.917, 0.941),
}
MOP = {
    "initial": 0,
    "homogeneous": 0.2,
    "random": 0.3,
    "heterogeneous": 0.48,
    "iterative-random": 0.65,
    "golfer": 0.66,
    "large": 0.92,
}


def run(_inputs: Inputs) -> Iterator[Row]:
    for name in PRESETS:
        for rule in ("cc", "pav", "mes"):
            yield _counts(name, rule)
        for runs, target in ((300, 30), (10_000, 600)):
            command = ["deliberate", "simulate", "--preset", name, "--runs", str(runs), "--json"]
            seconds, _memory = run_python("-m", "cmas_site", *command, repeats=1)
            yield Row(f"{runs:,} runs of `{name}`, whole command", seconds, "target", target)


def _counts(name: str, rule: str) -> Row:
    lots = np.random.default_rng(0)
    polls = [draw_population(PRESETS[name], lots).approvals for _ in range(POLLS)]
    ids = np.arange(polls[0].shape[1]).astype(str)
    profiles = [Profile.of(ids.tolist(), [ids[row].tolist() for row in poll]) for poll in polls]
    ours = timed(lambda: [COUNTS[rule](Poll(poll, 5), lots) for poll in polls])[0]
    theirs = timed(lambda: [winners(profile, Method(rule, 5)) for profile in profiles], 3)[0]
    each = 1000 / POLLS
    return Row(
        f"One `{rule}` count, `{name}`", ours * each, "elections engine", theirs * each, "ms"
    )


def reproduce(runs: int) -> list[str]:
    """Prints the tables, and returns the figures that miss their targets."""
    names, cores, missed = ("published", "mallows"), os.cpu_count() or 1, []
    results = [simulate(preset(name, runs=runs), processes=cores)["results"] for name in names]
    print("| Mean URagg | Paper | `published` | `mallows` |\n|---|---|---|---|")
    for (rule, grouping), (paper, *targets) in URAGG.items():
        found = [result[grouping][rule]["uragg"] for result in results]
        print(f"| `{rule}`, {grouping} | {paper:.3f} | {found[0]:.3f} | {found[1]:.3f} |")
        for name, ours, target in zip(names, found, targets, strict=True):
            if abs(ours - target) > 0.01:
                missed.append(f"{name}: URagg of {rule}, {grouping} is {ours}, not {target}")
    print("\n| AV | MOP, paper | MOP, `published` | MOP, `mallows` ", end="")
    print("| First URagg, `published` | First URagg, `mallows` |\n|---|---|---|---|---|---|")
    for grouping, paper in MOP.items():
        rows = [result[grouping]["av"] for result in results]
        cells = [f"{row['mop']:.2f}" for row in rows] + [f"{r['uragg_first']:.3f}" for r in rows]
        print(f"| {grouping} | {paper:.2f} | {' | '.join(cells)} |")
        if abs(rows[0]["mop"] - paper) > 0.15:
            missed.append(f"published: MOP of {grouping} is {rows[0]['mop']}, not {paper}")
    return missed


if __name__ == "__main__":
    sys.exit("\n".join(reproduce(int(sys.argv[1]) if sys.argv[1:] else 1000)) or None)
