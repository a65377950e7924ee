"""Finding a place for one more person among groups that are already made."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from deliberation.engine.groupings import GROUPINGS
from deliberation.models import Deliberation, Participant
from deliberation.seating import attendance
from deliberation.seating.planning import Groups, kind_of, past_rooms

type Occupants = dict[int, list[Participant]]
"""By room number. Empty rooms are left out."""


class Fitter:
    def __init__(self, deliberation: Deliberation) -> None:
        self.deliberation = deliberation
        self.rooms_of: dict[int, list[list[int]]] = defaultdict(list)
        if deliberation.grouping == "golfer":
            for room in past_rooms(deliberation):
                for participant in room:
                    self.rooms_of[participant].append(room)

    def best(self, person: Participant, groups: Mapping[int, Sequence[Participant]]) -> int:
        """One of the smallest groups, and of those the one that suits the grouping best.

        Like with like puts the kind of people first, while their room has space.
        """
        deliberation = self.deliberation
        met = Counter(other for room in self.rooms_of[person.pk] for other in room)
        kind = kind_of(deliberation, person) if GROUPINGS[deliberation.grouping].uses_traits else ()

        def alike(group: Iterable[Participant]) -> int:
            return sum(
                mine == theirs
                for other in (group if kind else ())
                for mine, theirs in zip(kind, kind_of(deliberation, other), strict=False)
            )

        def cost(number: int) -> tuple[float, ...]:
            group = groups[number]
            if deliberation.grouping == "homogeneous":
                is_full = len(group) >= attendance.most(deliberation)
                return is_full, -alike(group) / max(len(group), 1), len(group)
            return len(group), alike(group), sum(met[other.pk] for other in group) if met else 0

        least = min(map(len, groups.values()))
        is_by_kind = deliberation.grouping == "homogeneous"
        return min((n for n in groups if is_by_kind or len(groups[n]) == least), key=cost)


def adapted(deliberation: Deliberation, plan: Groups, people: Iterable[Participant]) -> Occupants:
    """The plan without those who are away, and with those whom it lacks."""
    unseated = {person.pk: person for person in people}
    groups = {
        number: [unseated.pop(pk) for pk in group if pk in unseated]
        for number, group in enumerate(plan, 1)
    }
    if unseated:
        fitter = Fitter(deliberation)
        for person in unseated.values():
            groups[fitter.best(person, groups)].append(person)
    return {number: group for number, group in groups.items() if group}
