"""Finding a place for one more person among groups that are already made."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING, Any

from deliberation.engine.groupings import GROUPINGS
from deliberation.models import Deliberation, Participant
from deliberation.seating import attendance
from deliberation.seating.planning import Groups, kind_of, past_rooms

if TYPE_CHECKING:
    from numpy.typing import NDArray

type Occupants = dict[int, list[Participant]]
"""By room number. Empty rooms are left out."""


class Fitter:
    """Keeps count of who is in `groups`, so change them only through `add` and `close`."""

    def __init__(self, deliberation: Deliberation, groups: Occupants) -> None:
        import numpy as np

        self.deliberation, self.groups = deliberation, groups
        self.numbers = list(groups)
        self.places = {number: place for place, number in enumerate(groups)}
        self.is_open = np.ones(len(groups), bool)
        self.zeros = np.zeros(len(groups), np.int32).copy
        self.sizes = self.zeros()
        self.holding: dict[tuple[int, str], NDArray[np.int32]] = defaultdict(self.zeros)
        self.place_of: dict[int, int] = {}
        for number, group in groups.items():
            for person in group:
                self._count(person, number)
        self.rooms_of: dict[int, list[list[int]]] = defaultdict(list)
        if deliberation.grouping == "golfer":
            for room in past_rooms(deliberation):
                for participant in room:
                    self.rooms_of[participant].append(room)

    def best(self, person: Participant) -> int:
        """One of the smallest groups, and of those the one that suits the grouping best.

        Like with like puts the kind of people first, while their room has space.
        """
        sizes, alike, met = self.sizes, self.zeros(), self.zeros()
        for trait in self._traits(person):
            alike += self.holding[trait]
        for other in chain.from_iterable(self.rooms_of[person.pk]):
            if other in self.place_of:
                met[self.place_of[other]] += 1
        costs: list[NDArray[Any]] = [sizes, alike, met]
        if self.deliberation.grouping == "homogeneous":
            costs = [sizes >= attendance.most(self.deliberation), -alike / sizes.clip(1), sizes]
        (places,) = self.is_open.nonzero()
        for cost in costs:
            left = cost[places]
            places = places[left == left.min()]
        return self.numbers[int(places[0])]

    def add(self, person: Participant, number: int) -> None:
        self.groups[number].append(person)
        self._count(person, number)

    def close(self, number: int) -> list[Participant]:
        """Take a group away, and return its people."""
        self.is_open[self.places[number]] = False
        return self.groups.pop(number)

    def _count(self, person: Participant, number: int) -> None:
        place = self.place_of[person.pk] = self.places[number]
        self.sizes[place] += 1
        for trait in self._traits(person):
            self.holding[trait][place] += 1

    def _traits(self, person: Participant) -> Iterable[tuple[int, str]]:
        uses_traits = GROUPINGS[self.deliberation.grouping].uses_traits
        return enumerate(kind_of(self.deliberation, person) if uses_traits else ())


def adapted(deliberation: Deliberation, plan: Groups, people: Iterable[Participant]) -> Occupants:
    """The plan without those who are away, and with those whom it lacks."""
    unseated = {person.pk: person for person in people}
    groups = {
        number: [unseated.pop(pk) for pk in group if pk in unseated]
        for number, group in enumerate(plan, 1)
    }
    if unseated:
        fitter = Fitter(deliberation, groups)
        for person in unseated.values():
            fitter.add(person, fitter.best(person))
    return {number: group for number, group in groups.items() if group}
