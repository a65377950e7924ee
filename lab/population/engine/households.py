"""Every neighbourhood's households, as arrays."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from foundation.messages import Message, _
from lab.population.engine.census import AREA, CHILDREN, GENDER, POSITION, SIZE, Census, Unit
from lab.population.engine.customs import couples_rule, customs_of
from lab.population.engine.families import Neighbourhood
from lab.population.engine.fitting import Tick
from lab.population.engine.labels import Kind, Role, is_female, role_of
from lab.population.engine.people import Ints
from lab.population.engine.rows import Rows
from lab.population.engine.settings import PopulationSettings

LEAVING_HOME = 25
STAND_IN_AGES = (10, 40)
"""For a child and an adult, where no table gives ages."""


@dataclass(frozen=True)
class Households:
    of_person: Ints
    roles: Ints
    """Each person's `Role`, as it came out."""
    heads: Ints
    """For each household, a person: in a family, mostly the mother."""
    sizes: Ints
    children: Ints
    mothers_at_birth: Ints
    """For each child who lives with a mother, how much older she is."""

    @property
    def kinds(self) -> Ints:
        is_couple = self.sizes - self.children == 2
        with_children = np.where(is_couple, Kind.COUPLE_WITH_CHILDREN, Kind.LONE_PARENT)
        without = np.where(is_couple, Kind.COUPLE, Kind.SINGLE)
        return np.where((self.children > 0) & (self.sizes > 1), with_children, without)


def roles_in(census: Census) -> list[Role] | None:
    """What each household position means, if a table has them and they can be told."""
    if not census.counting(Unit.PEOPLE, POSITION):
        return None
    roles = [role_of(label) for label in census.levels[POSITION]]
    return roles if {Role.CHILD, Role.SINGLE, Role.PARTNER} <= set(roles) else None


def form_households(
    known: Rows,
    years: Ints | None,
    census: Census,
    settings: PopulationSettings,
    chance: np.random.Generator,
    tick: Tick,
    notes: list[Message],
) -> Households:
    people, meanings = len(known[AREA]), roles_in(census)
    roles = np.full(people, Role.SINGLE, np.int64)
    if meanings:
        roles = np.array([*meanings, Role.OTHER])[known[POSITION]]
    elif POSITION in known:
        template = _(
            "Household positions were not used to form households. For that, their labels must "
            "include child, single and partner."
        )
        notes.append(Message(template))
    if years is None:
        notes.append(Message(_("No table gives ages, so households are formed without them.")))
    elif not meanings:
        template = _(
            "No table says who lives with their parents. We assume everybody under 18, and half "
            "of those aged 18 to 24."
        )
        notes.append(Message(template))
        roles[(years < LEAVING_HOME) & (chance.random(people) < 0.5)] = Role.CHILD
    ages = np.where(roles == Role.CHILD, *STAND_IN_AGES) if years is None else years
    female = _female(known, census, chance)
    lone = female[roles == Role.LONE_PARENT]
    customs = customs_of(census, settings, float(lone.mean()) if len(lone) else None, notes)
    couples = couples_rule(census, people / census.sizes.sum(), bool(meanings), notes)

    of_person, is_child = np.empty(people, np.int64), np.zeros(people, bool)
    heads: list[int] = []
    by_area = np.lexsort((chance.random(people), known[AREA]))
    for area, here in enumerate(np.split(by_area, np.cumsum(np.bincount(known[AREA]))[:-1])):
        tick()
        own = (ages[here].tolist(), female[here].tolist(), roles[here].tolist())
        formed = Neighbourhood(*own, customs, chance, tick).households(partial(couples, area))
        members = [household.adults + household.children for household in formed]
        numbers = np.arange(len(formed)) + len(heads)
        of_person[here[[p for all_ in members for p in all_]]] = numbers.repeat(
            [*map(len, members)]
        )
        is_child[here[[child for household in formed for child in household.children]]] = True
        heads += here[[all_[0] for all_ in members]].tolist()

    sizes, children = np.bincount(of_person), np.bincount(of_person[is_child], minlength=len(heads))
    if alone := int((sizes == children).sum()):
        template = _("Children who live alone, for want of an adult old enough: %(children)s.")
        notes.append(Message(template, {"children": alone}))
    head = np.array(heads)[of_person]
    came_out = np.select(
        [
            is_child,
            roles == Role.OTHER,
            (sizes - children)[of_person] == 2,
            children[of_person] > 0,
        ],
        [Role.CHILD, Role.OTHER, Role.PARTNER, Role.LONE_PARENT],
        Role.SINGLE,
    )
    gaps = (ages[head] - ages)[is_child & female[head] & ~is_child[head] & (years is not None)]
    return Households(of_person, came_out, np.array(heads), sizes, children, gaps)


def described(households: Households, census: Census) -> dict[str, Ints]:
    """Type, size and children in the tables' own levels. One past them is none of them."""
    columns = {}
    for name, covered in census.kinds.items():
        # Of “couple” and “couple with children”, the narrower label takes those that fit both.
        levels = sorted(range(len(covered)), key=lambda level: len(covered[level]))
        places = [next((n for n in levels if kind in covered[n]), len(covered)) for kind in Kind]
        columns[name] = np.array(places)[households.kinds]
    for name, numbers in ((SIZE, households.sizes), (CHILDREN, households.children)):
        if census.counting(Unit.HOUSEHOLDS, name):
            columns[name] = levels_of(numbers, census, name)
    return columns


def levels_of(numbers: Ints, census: Census, name: str) -> Ints:
    codes = np.full(len(numbers), len(census.spans[name]))
    for level, (low, high) in enumerate(census.spans[name]):
        codes[(low <= numbers) & (numbers <= high)] = level
    return codes


def _female(known: Rows, census: Census, chance: np.random.Generator) -> NDArray[np.bool_]:
    """For matching alone. Those of another or an unknown gender are matched as either."""
    female = chance.random(len(known[AREA])) < 0.5
    if GENDER in known:
        for level, label in enumerate(census.levels[GENDER]):
            if (answer := is_female(label)) is not None:
                female[known[GENDER] == level] = answer
    return female
