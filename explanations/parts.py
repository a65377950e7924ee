"""What is worked out once from each official result, for pages to read with `Explained.part`.

A function returns a value that fits in JSON. It runs in the worker, which can do nothing else
meanwhile, so it keeps to a time limit of its own. It imports the counting engine only when called.
"""

from collections.abc import Callable

from elections.engine.profile import Profile
from elections.engine.result import Count
from elections.models import Contest
from explanations import overview_parts
from explanations.marking import marking_of

type PartFunction = Callable[[Profile, Count, Contest], object]

PARTS: dict[str, PartFunction] = {
    "marking": marking_of,
    "replay": overview_parts.replay,
    "flows": overview_parts.flows,
    "fairness": overview_parts.fairness,
}
