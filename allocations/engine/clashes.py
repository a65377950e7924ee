"""Which rules cannot hold together."""

import math
from collections.abc import Sequence

from allocations.engine.highs import Program
from allocations.engine.model import Model, Rule


def find_clash(model: Model, rules: Sequence[Rule], deadline: float) -> tuple[list[Rule], bool]:
    """Of rules known to clash, some that still do, and whether each is proved to be needed.

    Runs of rules are left out, halving in length. Earlier rules are the first to be spared.
    """
    program = Program(model)
    always = [program.block(model.givens)]
    undecided = False

    def clash(some: Sequence[Rule]) -> bool:
        nonlocal undecided
        rows = program.block(row for rule in some for row in rule.rows)
        outcome = program.maximise({}, [*always, rows], deadline)
        undecided |= outcome.chosen is None and outcome.bound == math.inf
        return outcome.bound == -math.inf

    kept = list(rules)
    if not clash(kept) and not undecided:
        always.append(program.block(model.links()))
    length = len(kept)
    while length > 1 and not undecided:
        length = math.ceil(length / 2)
        start = 0
        while start < len(kept) and not undecided:
            rest = kept[:start] + kept[start + length :]
            if clash(rest):
                kept = rest
            else:
                start += length
    return kept, not (undecided or program.loosened)
