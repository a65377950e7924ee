"""What a team did, what somebody thinks it might do, and how far the two agree."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from foundation.messages import InputError, _
from foundation.tables.text import excerpt


class Deed(NamedTuple):
    task: str
    agents: frozenset[str]


type Round = frozenset[Deed]
"""The tasks that were finished at one moment. Nearly always there is one."""
type History = tuple[Round, ...]


class Wish(NamedTuple):
    task: str
    agents: frozenset[str] | None = None
    """Exactly these, or None for anybody."""

    def is_met_by(self, deed: Deed) -> bool:
        return deed.task == self.task and self.agents in (None, deed.agents)


type Plan = tuple[Wish, ...]
"""Each step strictly after the one before. Tasks that it leaves out may be done at any time."""


class Progress(NamedTuple):
    steps: int
    is_broken: bool
    """A task of the plan was done out of turn or by others, so no future can follow it."""


def progress(plan: Plan, history: History) -> Progress:
    named, steps = {wish.task for wish in plan}, 0
    for deeds in history:
        if planned := [deed for deed in deeds if deed.task in named]:
            if len(planned) > 1 or not plan[steps].is_met_by(planned[0]):
                return Progress(steps, is_broken=True)
            steps += 1
    return Progress(steps, is_broken=False)


def check_plan(plan: Sequence[Wish], tasks: Collection[str], agents: Collection[str]) -> Plan:
    if not plan:
        raise InputError(_("A plan needs at least one task."))
    for place, wish in enumerate(plan):
        for name, known in [(wish.task, tasks), *((a, agents) for a in sorted(wish.agents or ()))]:
            if name not in known:
                raise InputError(
                    _("“%(name)s” is not one of: %(names)s."),
                    name=excerpt(name),
                    names=", ".join(known),
                )
        if any(earlier.task == wish.task for earlier in plan[:place]):
            raise InputError(_("“%(option)s” is listed twice."), option=wish.task)
    return tuple(plan)


def read_plan(text: str, tasks: Collection[str], agents: Collection[str]) -> Plan:
    """From text such as “rubble by a+b, fire”, in any letter case."""

    def spelt(typed: str, known: Collection[str]) -> str:
        alike = (name for name in known if name.casefold() == typed.strip().casefold())
        return typed if typed in known else next(alike, typed.strip())

    wishes = []
    for step in filter(None, (" ".join(part.split()) for part in text.split(","))):
        task, *who = re.split(" by ", step, maxsplit=1, flags=re.IGNORECASE)
        named = frozenset(spelt(agent, agents) for agent in who[0].split("+")) if who else None
        wishes.append(Wish(spelt(task, tasks), named))
    return check_plan(wishes, tasks, agents)
