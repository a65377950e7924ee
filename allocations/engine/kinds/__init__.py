"""A new kind of problem is one file here, and one line in this table."""

from allocations.engine.kinds.knapsack import Knapsack
from allocations.engine.kinds.routing import Routing
from allocations.engine.kinds.scheduling import Scheduling
from allocations.engine.kinds.seating import Seating
from allocations.engine.kinds.tasks import Tasks
from allocations.engine.problem import Problem

KINDS: dict[str, type[Problem]] = {
    Knapsack.kind: Knapsack,
    Seating.kind: Seating,
    Tasks.kind: Tasks,
    Routing.kind: Routing,
    Scheduling.kind: Scheduling,
}
