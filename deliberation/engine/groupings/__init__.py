"""Who sits with whom, round by round. Importing this loads neither numpy nor numba."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from foundation.messages import InputError, _

if TYPE_CHECKING:
    import numpy as np

MAX_PEOPLE = 20_000
MAX_ROUNDS = 30
MAX_TRAITS = 12

type Schedule = list[list[list[int]]]


@dataclass(frozen=True)
class Grouping:
    module: str
    title: str
    description: str
    changes: bool = False
    """Whether each round has new groups."""
    uses_traits: bool = False
    needs_traits: bool = False


GROUPINGS = {
    "homogeneous": Grouping(
        "homogeneous",
        _("Like with like"),
        _("People sit with others like them, and stay in that group."),
        uses_traits=True,
        needs_traits=True,
    ),
    "heterogeneous": Grouping(
        "heterogeneous",
        _("Mixed groups"),
        _("Each group is a small copy of the whole crowd, and stays together."),
        uses_traits=True,
        needs_traits=True,
    ),
    "random": Grouping(
        "drawn_once", _("Drawn by lot once"), _("Groups are drawn by lot, and stay together.")
    ),
    "large": Grouping("large", _("Everyone together"), _("There is one group, with everyone in.")),
    "iterative-random": Grouping(
        "drawn_again",
        _("Drawn by lot each round"),
        _("New groups are drawn by lot for each round. Some people will meet again."),
        changes=True,
    ),
    "golfer": Grouping(
        "golfer",
        _("New faces each round"),
        _("Groups change each round, so that people meet again as seldom as possible."),
        changes=True,
        uses_traits=True,
    ),
}


def named(strategy: str) -> Grouping:
    if strategy not in GROUPINGS:
        raise InputError(
            _("There is no grouping “%(name)s”. Choose from %(names)s."),
            name=strategy,
            names=", ".join(GROUPINGS),
        )
    return GROUPINGS[strategy]


def schedule(
    people: int,
    groups: int,
    rounds: int,
    strategy: str,
    seed: int,
    traits: Sequence[Sequence[Hashable]] = (),
    met: "np.ndarray | None" = None,
    effort: float = 1.0,
) -> Schedule:
    """Seat people 0, 1, … once in each round, in groups whose sizes differ by at most one.

    `traits` has one sequence a column, and `met` counts each pair's earlier meetings. `effort`
    scales the number of steps of a search, so the same arguments give the same schedule.
    """
    from deliberation.engine.groupings.crowd import Crowd

    grouping = named(strategy)
    groups = 1 if strategy == "large" else groups
    _check(people, groups, rounds, traits)
    crowd = Crowd.of(people, groups, rounds, seed, traits, met, effort)
    plan = import_module(f"{__name__}.{grouping.module}").plan(crowd)
    seated: Schedule = [[[] for _group in range(groups)] for _round in range(rounds)]
    for number, tables in enumerate(seated):
        for person, group in enumerate(plan[number % len(plan)].tolist()):
            tables[group].append(person)
    return seated


def repeats(schedule: Sequence[Sequence[Sequence[Hashable]]]) -> int:
    """Each meeting of a pair after its first counts as one."""
    bits: dict[Hashable, int] = {}
    known: dict[Hashable, int] = {}
    meetings: Counter[Hashable] = Counter()
    for groups in schedule:
        for group in groups:
            company = sum(1 << bits.setdefault(person, len(bits)) for person in group)
            for person in group:
                known[person] = known.get(person, 0) | company
                meetings[person] += len(group) - 1
    return sum(meetings[person] - (known[person].bit_count() - 1) for person in known) // 2


def _check(people: int, groups: int, rounds: int, traits: Sequence[Sequence[Hashable]]) -> None:
    if not 1 <= people <= MAX_PEOPLE:
        raise InputError(_("We can seat from 1 to %(most)s people."), most=MAX_PEOPLE)
    if not 1 <= groups <= people:
        raise InputError(
            _("%(people)s people cannot make %(groups)s groups. Choose from 1 to %(people)s."),
            people=people,
            groups=groups,
        )
    if not 1 <= rounds <= MAX_ROUNDS:
        raise InputError(_("Choose from 1 to %(most)s rounds."), most=MAX_ROUNDS)
    if len(traits) > MAX_TRAITS:
        raise InputError(_("Mix by at most %(most)s columns."), most=MAX_TRAITS)
    if any(len(column) != people for column in traits):
        raise InputError(_("Each column needs one value for each person."))
