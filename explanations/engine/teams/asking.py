"""Why not this order, by these agents?"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain
from random import Random

from explanations.engine.policies.conditions import separate
from explanations.engine.policies.discretisers import Situation
from explanations.engine.teams.missions import Bookmarks, Missions, beginnings, marking, tasks_done
from explanations.engine.teams.plans import History, Plan, Wish, check_plan, progress
from explanations.engine.teams.playing import Player
from explanations.engine.teams.team import Fact, Team, discretiser_of

SAMPLES = 1000
MOST_COMPARED, MOST_NEEDS = 500, 4
"""Past so many different moments a rule is slow to find, and past so many cases hard to read."""

type Need = dict[Fact, bool]
"""It is met where every one of these facts is as given."""


@dataclass(frozen=True)
class Failure:
    """The first step of a plan that was never seen after the steps before it."""

    place: int
    crews: list[frozenset[str]]
    """Who was ever seen to do its task, the most frequent first."""
    is_wrong_crew: bool
    is_mistimed: bool
    """It was seen only at other points. After a wrong crew, this is about the task by anybody."""
    needs: list[Need]
    """One was met at each of those points, and none where the plan had got this far. There are
    none if no short rule was found."""
    is_tied: bool
    """It was done at this point, but only at the very moment of another task of the plan."""


@dataclass(frozen=True)
class Answer:
    plan: Plan
    watched: int
    followed: int
    """How many of the watched episodes followed the plan. Guided ones would bias the share."""
    sampled: int
    nearest: History
    """An episode that follows the plan, or else one that follows it furthest."""
    failure: Failure | None

    @property
    def is_seen(self) -> bool:
        return self.failure is None


def ask(
    missions: Missions, plan: Plan, player: Player | None = None, samples: int = SAMPLES
) -> Answer:
    """With a player, a plan that no episode followed is looked for in more. `missions` is not
    changed, so an answer never depends on earlier questions."""
    check_plan(plan, missions.team.tasks, missions.team.agents)
    followed = missions.following(plan)
    more = _sample(missions, plan, player, samples) if player and not followed else []
    seen = missions.histories + Counter(more)
    nearest = max(
        seen, key=lambda h: (progress(plan, h).steps, tasks_done(h), missions.histories[h])
    )
    place = progress(plan, nearest).steps
    failure = _failure(missions.team, seen, plan, place) if place < len(plan) else None
    return Answer(plan, missions.histories.total(), followed, len(more), nearest, failure)


def _sample(missions: Missions, plan: Plan, player: Player, samples: int) -> list[History]:
    """Every other episode resumes where the team got furthest. The rest go back to an earlier
    step, in case those moments were already dead ends."""
    chance = Random(missions.seed)
    bookmarks: Bookmarks = {history: list(kept) for history, kept in missions.bookmarks.items()}
    found: list[History] = []
    open_at = _open_histories(plan, bookmarks)
    for seed in range(missions.seed, missions.seed + samples):
        steps = max(open_at) if seed % 2 else chance.choice(sorted(open_at))
        history = chance.choice(open_at[steps])
        if history:
            moments = player.resume(chance.choice(bookmarks[history]), seed)
        else:
            moments = player.play(seed)
        known = len(bookmarks)
        for longer in marking(missions.team, moments, bookmarks, history):
            history = longer
            if progress(plan, history).is_broken:
                break
        found.append(history)
        if progress(plan, history).steps == len(plan):
            break
        if len(bookmarks) > known:
            open_at = _open_histories(plan, bookmarks)
    return found


def _open_histories(plan: Plan, histories: Collection[History]) -> dict[int, list[History]]:
    """Those from which the plan could still be followed, by the number of its steps done."""
    by_steps: dict[int, list[History]] = {}
    for history in dict.fromkeys(chain([()], histories)):
        steps, is_broken = progress(plan, history)
        if not is_broken:
            by_steps.setdefault(steps, []).append(history)
    return by_steps


def _failure(team: Team, seen: Counter[History], plan: Plan, place: int) -> Failure:
    wish = plan[place]
    doings = Counter[tuple[History, frozenset[str]]]()
    crews = Counter[frozenset[str]]()
    for history, count in seen.items():
        for length, deeds in enumerate(history):
            for deed in deeds:
                if deed.task == wish.task:
                    doings[history[:length], deed.agents] += count
                    crews[deed.agents] += count
    if is_wrong_crew := wish.agents not in (None, *crews):
        wish = Wish(wish.task)
    ready = Counter[History]()
    for (history, agents), count in doings.items():
        if wish.agents in (None, agents):
            ready[history] += count
    stuck = _open_histories(plan, [b for history in seen for b in beginnings(history)])[place]
    is_in_time = not ready.keys().isdisjoint(stuck)
    is_mistimed = bool(ready) and not is_in_time
    return Failure(
        place,
        [agents for agents, _count in crews.most_common()],
        is_wrong_crew,
        is_mistimed,
        needs=_needs(team, ready, stuck) if is_mistimed else [],
        is_tied=is_in_time and not is_wrong_crew,
    )


def _needs(team: Team, ready: Counter[History], stuck: list[History]) -> list[Need]:
    """What is done is easier to grasp than who did it, and that is easier than in what order.
    A harder kind of fact is used only where it gives a shorter answer."""
    every = list(team.facts.values())
    found: list[list[Need]] = []
    for facts in (
        [fact for fact in every if fact == Fact(fact.task)],
        [fact for fact in every if fact.later is None],
        every,
    ):
        describe = discretiser_of(facts)
        inside, outside = Counter[Situation](), set(map(describe, stuck))
        for history, count in ready.items():
            inside[describe(history)] += count
        if len(inside) + len(outside) > MOST_COMPARED:
            break
        if outside.isdisjoint(inside):
            terms = separate(describe, inside, sorted(outside)).terms
            found.append([{team.facts[n]: v == ("yes",) for n, v in t.items()} for t in terms])
            if len(terms) == 1:
                break
    short = [needs for needs in found if len(needs) <= MOST_NEEDS]
    return min(short, key=lambda needs: sum(map(len, needs)), default=[])
