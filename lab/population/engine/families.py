"""Putting one neighbourhood's people into households: children, parents, couples, singles."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from lab.population.engine.fitting import Tick, apportion
from lab.population.engine.labels import OLDEST, Role
from lab.population.engine.people import Floats

ADULT = 18
YOUNGEST_PARENT, OLDEST_MOTHER, OLDEST_FATHER = 16, 50, 65
"""Years older than their children."""
WIDEST_GAP = 20
"""Years between partners."""
SIBLING_SPREAD, PARTNER_SPREAD = 3, 4
OTHER_ROLE = 5
"""Somebody in the role sought is chosen over one who is up to this much nearer in age."""


@dataclass(frozen=True)
class Customs:
    children: Floats
    """The share of families with each number of children, from 0."""
    lone_parents: Floats
    """Of the families with each number of children."""
    lone_mothers: float
    """Of the lone parents."""
    mother_ages: Floats
    """The share of births at each age."""
    partner_gap: float
    same_gender: float


@dataclass
class Household:
    adults: list[int]
    """The mother or other head first."""
    children: list[int]


def family_sizes(children: int, shares: Floats) -> list[int]:
    """A family of c holds c children, so children are shared out by c · P(c)."""
    sizes = np.arange(1, len(shares))
    held = apportion(sizes * shares[1:], children)
    families: list[int] = np.repeat(sizes, held // sizes).tolist()
    return families + [int(rest) for rest in held % sizes if rest]


class Neighbourhood:
    """People are positions in `years`, `female` and `roles`, which are in random order."""

    def __init__(
        self,
        years: list[int],
        female: list[bool],
        roles: list[int],
        customs: Customs,
        chance: np.random.Generator,
        tick: Tick,
    ) -> None:
        self._years, self._female, self._roles = years, female, roles
        self._customs, self._chance, self._tick = customs, chance, tick
        self._free: dict[tuple[int, bool], dict[int, list[int]]] = defaultdict(dict)
        self._ages: dict[tuple[int, bool], list[int]] = defaultdict(list)
        self._households: list[Household] = []

    def households(self, couples: Callable[[int, int, int], float]) -> list[Household]:
        """`couples` says how many, given the families, the adults left and partners among them."""
        children = []
        for person, (age, role) in enumerate(zip(self._years, self._roles, strict=True)):
            if age < ADULT or role == Role.CHILD:
                children.append(person)
            else:
                self._release(person)
        self._house(self._siblings(children))
        left = self._left()
        partners = sum(self._roles[person] == Role.PARTNER for person in left)
        self._pair(left, round(couples(len(self._households), len(left), partners)))
        return self._households + [Household([person], []) for person in self._left()]

    def _siblings(self, children: list[int]) -> list[list[int]]:
        near = self._chance.normal([self._years[child] for child in children], SIBLING_SPREAD)
        by_age = [children[place] for place in np.argsort(near)]
        sizes = self._chance.permutation(family_sizes(len(children), self._customs.children))
        families = [by_age[end - n : end] for n, end in zip(sizes, np.cumsum(sizes), strict=True)]
        self._chance.shuffle(families)
        # Grown children can live alone if parents run out, so they wait.
        return sorted(families, key=lambda family: min(self._years[c] for c in family) >= ADULT)

    def _house(self, families: list[list[int]]) -> None:
        waiting, unhoused = deque(families), []
        births = np.cumsum(self._customs.mother_ages).tolist()
        while waiting:
            if len(waiting) % 5000 == 0:
                self._tick()
            family = waiting.popleft()
            if parents := self._parents(family, bisect_left(births, self._chance.random())):
                self._households.append(Household(parents, family))
            elif len(family) > 1:
                waiting.extend([child] for child in family)
            elif self._years[family[0]] < ADULT:
                unhoused += family
            else:
                self._roles[family[0]] = Role.SINGLE
                self._release(family[0])
        if unhoused:
            self._take_in(unhoused)

    def _parents(self, children: list[int], mother_at_birth: int) -> list[int]:
        ages, customs = [self._years[child] for child in children], self._customs
        lone_draw, gender_draw, same_draw = self._chance.random(3).tolist()
        is_lone = lone_draw < customs.lone_parents[len(children)]
        is_same = same_draw < customs.same_gender
        female = gender_draw < (customs.lone_mothers if is_lone else 0.5 if is_same else 1)
        age, low = sum(ages) / len(ages) + mother_at_birth, max(ages) + YOUNGEST_PARENT
        oldest = {True: min(ages) + OLDEST_MOTHER, False: min(ages) + OLDEST_FATHER}
        role = Role.LONE_PARENT if is_lone else Role.PARTNER
        for gender in (female, not female):
            aim = age if gender else age + customs.partner_gap
            if (first := self._take(role, gender, aim, low, oldest[gender])) is not None:
                other = gender == is_same
                second = None if is_lone else self._partner(first, other, low, oldest[other])
                return [first] if second is None else [first, second]
        return []

    def _partner(self, person: int, female: bool, low: int = 0, high: int = OLDEST) -> int | None:
        age = self._years[person]
        older_by = self._customs.partner_gap * (self._female[person] - female)
        aim = age + older_by + PARTNER_SPREAD * self._chance.standard_normal()
        low, high = max(low, age - WIDEST_GAP), min(high, age + WIDEST_GAP)
        return self._take(Role.PARTNER, female, aim, low, high)

    def _take_in(self, children: list[int]) -> None:
        """With no parent left, a child joins a family, or else an older adult, or else nobody."""

        def eldest_first(household: Household) -> int:
            return -min(self._years[adult] for adult in household.adults)

        homes = sorted(self._households, key=eldest_first)
        for child in children:
            low = self._years[child] + YOUNGEST_PARENT
            if old_enough := bisect_left(homes, 1 - low, key=eldest_first):
                homes[self._chance.integers(old_enough)].children.append(child)
                continue
            found = (self._take(Role.SINGLE, female, low, low, OLDEST) for female in (True, False))
            guardian = next((adult for adult in found if adult is not None), None)
            self._households.append(Household([] if guardian is None else [guardian], [child]))
            if guardian is not None:
                homes.insert(0, self._households[-1])
                homes.sort(key=eldest_first)

    def _pair(self, left: Sequence[int], couples: int) -> None:
        in_turn = sorted(left, key=lambda person: (self._roles[person] != Role.PARTNER, person))
        for step, like in enumerate(in_turn):
            if couples <= 0:
                return
            if step % 5000 == 0:
                self._tick()
            age = self._years[like]
            first = self._take(self._roles[like], self._female[like], age, age, age)
            if first is None:
                continue
            is_same = self._chance.random() < self._customs.same_gender
            if (second := self._partner(first, self._female[first] == is_same)) is None:
                self._release(first)
            else:
                self._households.append(Household([first, second], []))
                couples -= 1

    def _left(self) -> list[int]:
        return [person for free in self._free.values() for same in free.values() for person in same]

    def _release(self, person: int) -> None:
        key, age = (self._roles[person], self._female[person]), self._years[person]
        if age not in self._free[key]:
            self._free[key][age] = []
            self._ages[key].insert(bisect_left(self._ages[key], age), age)
        self._free[key][age].append(person)

    def _take(self, role: int, female: bool, aim: float, low: int, high: int) -> int | None:
        """The free adult nearest to an age. Those in institutions and the like are never taken."""
        aim, best = min(max(aim, low), high), None
        for other in (Role.SINGLE, Role.PARTNER, Role.LONE_PARENT):
            ages = self._ages[other, female]
            place = bisect_left(ages, aim)
            for age in ages[max(place - 1, 0) : place + 1]:
                distance = abs(age - aim) + OTHER_ROLE * (other != role)
                if low <= age <= high and (best is None or distance < best[0]):
                    best = distance, other, age
        if best is None:
            return None
        key, age = (best[1], female), best[2]
        person = self._free[key][age].pop()
        if not self._free[key][age]:
            del self._free[key][age]
            self._ages[key].remove(age)
        return person
