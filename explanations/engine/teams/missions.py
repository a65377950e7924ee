"""All that a team was seen to do, and its summary."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import tee

from explanations.engine.policies.discretisers import Situation
from explanations.engine.policies.graph import PolicyGraph
from explanations.engine.policies.trajectories import Trajectory
from explanations.engine.teams.plans import History, Plan, Round, progress
from explanations.engine.teams.playing import Moment, Player
from explanations.engine.teams.team import Team
from foundation.messages import InputError, _

BOOKMARKS_KEPT = 200

type Bookmarks = dict[History, list[Moment]]
"""For each history, some moments at which it had just come about."""


@dataclass(frozen=True)
class Missions:
    team: Team
    histories: Counter[History]
    """How many episodes ended with each."""
    bookmarks: Bookmarks = field(default_factory=dict)
    seed: int = 0
    """The first that no recorded episode has used."""

    def __post_init__(self) -> None:
        if not self.histories:
            raise InputError(_("There are no episodes to explain."))

    @classmethod
    def read(cls, team: Team, trajectories: Iterable[Trajectory]) -> "Missions":
        return cls(team, Counter([*team.follow(each.situations)][-1] for each in trajectories))

    @classmethod
    def watch(cls, team: Team, player: Player, episodes: int, seed: int = 0) -> "Missions":
        bookmarks: Bookmarks = {}
        histories = Counter(
            [(), *marking(team, player.play(episode_seed), bookmarks)][-1]
            for episode_seed in range(seed, seed + episodes)
        )
        return cls(team, histories, bookmarks, seed + episodes)

    @cached_property
    def graph(self) -> PolicyGraph:
        """Its actions are finished tasks. A node holds the order so far, so that no path can be
        pieced together from episodes that went different ways."""
        trajectories = {
            history: Trajectory(tuple(map(_node, beginnings(history))), history)
            for history in self.histories
        }
        return PolicyGraph(trajectories[history] for history in self.histories.elements())

    @cached_property
    def summary(self) -> History:
        """The most probable way to finish as many tasks as the team ever did."""
        most = max(map(tasks_done, self.histories))
        goals = {_node(each): each for each in self.histories if tasks_done(each) == most}
        path = self.graph.most_probable_path(_node(()), goals.__contains__)
        return goals[path[-1][2]] if path else ()

    def following(self, plan: Plan) -> int:
        return sum(n for h, n in self.histories.items() if progress(plan, h).steps == len(plan))

    @property
    def finished(self) -> int:
        """Episodes in which every task was done."""
        every = len(self.team.tasks)
        return sum(n for history, n in self.histories.items() if tasks_done(history) == every)


def _node(history: History) -> Situation:
    return tuple(map(_written, history))


@lru_cache(maxsize=4096)
def _written(deeds: Round) -> str:
    return repr(sorted((deed.task, sorted(deed.agents)) for deed in deeds))


def tasks_done(history: History) -> int:
    return sum(map(len, history))


def beginnings(history: History) -> list[History]:
    return [history[:length] for length in range(len(history) + 1)]


def marking(
    team: Team, moments: Iterator[Moment], bookmarks: Bookmarks, history: History = ()
) -> Iterator[History]:
    """Each new history of an episode, as it is bookmarked."""
    moments, read = tee(moments)
    histories = team.follow((moment.situation for moment in read), history)
    for moment, now in zip(moments, histories, strict=True):
        if len(now) > len(history):
            kept = bookmarks.setdefault(history := now, [])
            if len(kept) < BOOKMARKS_KEPT:
                kept.append(moment)
            yield history
