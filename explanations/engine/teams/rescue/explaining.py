"""The rescue's discretiser, and questions to its shipped policy."""

from functools import cache, lru_cache

from explanations.engine.policies.discretisers import Discretiser, Predicate
from explanations.engine.teams.asking import Answer, ask
from explanations.engine.teams.missions import Missions
from explanations.engine.teams.plans import Plan
from explanations.engine.teams.playing import Player
from explanations.engine.teams.rescue.learning import shipped
from explanations.engine.teams.rescue.names import ROBOTS, TASKS
from explanations.engine.teams.rescue.world import JOBS, Job, Rescue
from explanations.engine.teams.team import Team

WATCHED, FIRST_SEED = 1500, 1_000_000


def _done(place: int, job: Job) -> Predicate:
    task = TASKS[job.name]
    return Predicate.flag(
        f"{job.name}_done",
        lambda seen: seen["a"].item(2) >> place & 1,
        f"{task} has been dealt with",
        f"{task} has not been dealt with",
    )


def _at(robot: str, job: Job) -> Predicate:
    cell, name, task = job.cell, ROBOTS[robot], TASKS[job.name]
    return Predicate.flag(
        f"{robot}_at_{job.name}",
        lambda seen: seen[robot].item(0) == cell,
        f"{name} is at {task}",
        f"{name} is not at {task}",
    )


DISCRETISER = Discretiser(
    [
        *(_done(place, job) for place, job in enumerate(JOBS)),
        *(_at(robot, job) for robot in ROBOTS for job in JOBS),
    ]
)
TEAM = Team(DISCRETISER, ROBOTS, TASKS)


def player() -> Player:
    """A new one each time, since threads cannot share a world."""
    return Player(Rescue(), shipped(), DISCRETISER)


@cache
def missions() -> Missions:
    """Seeded, so every server process has the same."""
    return Missions.watch(TEAM, player(), WATCHED, FIRST_SEED)


@lru_cache(maxsize=1024)
def answer_to(plan: Plan) -> Answer:
    return ask(missions(), plan, player())
