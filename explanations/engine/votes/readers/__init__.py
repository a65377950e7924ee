"""One reader for each way of counting. It takes an option's bare `Reason` and completes it."""

from collections.abc import Callable
from importlib import import_module

from elections.engine.problem import Problem
from elections.engine.result import Count
from explanations.engine.votes.facts import Reason

type Reader = Callable[[Reason], Reason]

# By name, as some load compiled code.
READERS = {
    "av": "most_votes",
    "greedy": "most_votes",
    "mes": "equal_shares",
    "phragmen": "phragmen",
    "seq-pav": "sequential_pav",
    "pav": "committees",
    "cc": "committees",
}


def reader_for(count: Count) -> Callable[[Problem, Count], Reader]:
    by_greedy = count.comparison and count.comparison.greedy_wins
    if not (module := READERS.get("greedy" if by_greedy else count.method.rule)):
        return lambda _problem, _count: lambda reason: reason
    reader: Callable[[Problem, Count], Reader] = import_module(f"{__name__}.{module}").reader
    return reader
