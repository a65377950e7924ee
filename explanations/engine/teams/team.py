"""Reading who finished which task from a discretiser's predicates."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

from explanations.engine.policies.discretisers import Discretiser, Predicate, Situation
from explanations.engine.teams.plans import Deed, History
from foundation.messages import InputError, _
from foundation.tables import plain_words

type _Flag = tuple[int, set[str]]
"""A predicate's place in a situation, and its values that mean yes."""
_YES, _NO = ("yes", "true", "1", "1.0"), ("no", "false", "0", "0.0")


@dataclass(frozen=True)
class Team:
    discretiser: Discretiser
    """Among its predicates are the flags `TASK_done` and, for whoever can, `AGENT_at_TASK`."""
    agents: Mapping[str, str]
    """Each one's name in words: {"a": "Robot A"}."""
    tasks: Mapping[str, str]
    """Each in words that follow “deal with”: {"fire": "the fire"}."""

    def __post_init__(self) -> None:
        if not self.tasks:
            raise InputError(_("There are no tasks. Give each one a predicate called TASK_done."))
        for task in self.tasks:
            for name, is_there in (
                (f"{task}_done", task in self._done),
                (f"AGENT_at_{task}", bool(self._workers[task])),
            ):
                if not is_there:
                    raise InputError(_("There is no predicate called “%(name)s”."), name=name)

    @classmethod
    def named_in(cls, discretiser: Discretiser) -> "Team":
        """With the agents and tasks that the predicates' names speak of."""
        names = [plain_words(name).replace(" ", "_") for name in discretiser.names]
        tasks = [name.removesuffix("_done") for name in names if name.endswith("_done")]
        agents = [
            name.removesuffix(f"_at_{task}")
            for name in names
            for task in tasks
            if name.endswith(f"_at_{task}")
        ]
        return cls(discretiser, {a: a for a in agents}, {task: task for task in tasks})

    def follow(self, situations: Iterable[Situation], history: History = ()) -> Iterator[History]:
        """The history after each situation. A task counts once, when it is first done."""
        finished = {deed.task for deeds in history for deed in deeds}
        before = None
        for now in situations:
            if now != before:
                deeds = frozenset(
                    # Finishing a task may remove it, and then nobody is at it any more.
                    Deed(task, self._at(task, now) or self._at(task, before or now))
                    for task, (place, yes) in self._done.items()
                    if now[place] in yes and task not in finished
                )
                if deeds:
                    history += (deeds,)
                    finished |= {deed.task for deed in deeds}
                before = now
            yield history

    def _at(self, task: str, situation: Situation) -> frozenset[str]:
        flags = self._workers[task].items()
        return frozenset(agent for agent, (place, yes) in flags if situation[place] in yes)

    @cached_property
    def _done(self) -> dict[str, _Flag]:
        return {task: flag for task in self.tasks if (flag := self._flag(f"{task}_done"))}

    @cached_property
    def _workers(self) -> dict[str, dict[str, _Flag]]:
        return {
            task: {a: flag for a in self.agents if (flag := self._flag(f"{a}_at_{task}"))}
            for task in self.tasks
        }

    def _flag(self, name: str) -> _Flag | None:
        for place, predicate in enumerate(self.discretiser.predicates):
            if plain_words(predicate.name) == plain_words(name):
                if any(value.casefold() not in _YES + _NO for value in predicate.values):
                    template = _("“%(name)s” must be yes or no, true or false, or 1 or 0.")
                    raise InputError(template, name=predicate.name)
                return place, {value for value in predicate.values if value.casefold() in _YES}
        return None

    @cached_property
    def facts(self) -> dict[str, "Fact"]:
        """All that can be said of a history, the plainest first. Together they fix it."""
        facts = [
            *(Fact(task) for task in self.tasks),
            *(Fact(task, agent=agent) for task in self.tasks for agent in self.agents),
            *(Fact(task, later=later) for task, later in permutations(self.tasks, 2)),
        ]
        return {repr(fact): fact for fact in facts}


@dataclass(frozen=True)
class Fact:
    """The task is done; or it was done with this agent's help; or before this later one."""

    task: str
    agent: str | None = None
    later: str | None = None

    def __call__(self, history: History) -> bool:
        for place, deeds in enumerate(history):
            for deed in deeds:
                if deed.task == self.task:
                    after = {other.task for others in history[place + 1 :] for other in others}
                    return self.agent in (None, *deed.agents) and self.later in (None, *after)
        return False


def discretiser_of(facts: Iterable[Fact]) -> Discretiser:
    """Of histories. Its predicates have the names of `Team.facts`, and no wording."""
    return Discretiser([Predicate.flag(repr(fact), fact, "", "") for fact in facts])
