"""Questions to the rescue robots, and what guiding adds to plain sampling."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations

from benchmarks.measuring import Inputs, Row, run_python, timed
from explanations.engine.teams.asking import SAMPLES, ask
from explanations.engine.teams.missions import Missions
from explanations.engine.teams.plans import Plan, Wish
from explanations.engine.teams.rescue.explaining import TEAM, WATCHED, missions, player

PUBLISHED = "published, 3 agents and 3 tasks"
PUBLISHED_SECONDS = {True: 0.8, False: 2.2}
"""By whether the plan is feasible: Boggess, Kraus and Feng (2023), on their own machine."""
REFERENCE = 20 * WATCHED


def run(inputs: Inputs) -> Iterator[Row]:
    seen = missions()
    orders = [tuple(map(Wish, order)) for order in permutations(TEAM.tasks)]
    alone = [(Wish(task, frozenset([robot])),) for task in TEAM.tasks for robot in TEAM.agents]
    answers = [timed(partial(ask, seen, plan, player()), 1) for plan in [*orders, *alone]]
    for is_seen, kind in ((True, "seen"), (False, "never seen")):
        times = [seconds for seconds, answer in answers if answer.is_seen == is_seen]
        task = f"Slowest of {len(times)} plans {kind}"
        yield Row(task, max(times), PUBLISHED, PUBLISHED_SECONDS[is_seen])
    seconds, _memory = run_python("-m", "cmas_site", "team", "ask", "rubble by c")
    task = "`cmas team ask`, never seen, with start-up and recording, by the clock"
    yield Row(task, seconds, PUBLISHED, PUBLISHED_SECONDS[False])
    yield _rare_plans(seen)


def _rare_plans(seen: Missions) -> Row:
    """Whole plans that a far longer watch shows to be real, and that the usual one missed."""
    reference = Missions.watch(TEAM, player(), REFERENCE, seed=2 * seen.seed)
    plans: list[Plan] = [
        tuple(Wish(*deed) for (deed,) in history)
        for history in reference.histories
        if [len(deeds) for deeds in history] == [1] * len(TEAM.tasks)
    ]
    rare = [plan for plan in plans if not seen.following(plan)]
    plain = Missions.watch(TEAM, player(), SAMPLES, seen.seed)
    missed = sum(not ask(seen, plan, player()).is_seen for plan in rare)
    missed_plainly = sum(not plain.following(plan) for plan in rare)
    task = f"Of {len(rare)} rare plans, still missed after guided sampling"
    return Row(task, missed, "as many plain episodes", missed_plainly, "plans")
