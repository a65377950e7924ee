"""What two plans differ in, person by person, as far as one reader may know it."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from allocations.engine.model import Chosen, Term, Variable
from allocations.engine.problem import Problem


@dataclass(frozen=True)
class Reader:
    name: str | None = None
    """None for the organiser, or whoever holds the problem's file: they know every number."""
    shared: Collection[str] = ()
    """The people who agreed to have their numbers shown."""

    def may_see(self, person: str) -> bool:
        return self.name in (None, person) or person in self.shared


@dataclass(frozen=True)
class Share:
    person: str
    lost: list[Term]
    gained: list[Term]

    @property
    def change(self) -> Fraction:
        return _total(self.gained) - _total(self.lost)


@dataclass(frozen=True)
class Difference:
    shares: list[Share]
    """Only the terms that the reader may see. Their own come first."""
    rest: Fraction | None
    """The sum of all other terms, or None where nobody else's could be in it."""


def difference(problem: Problem, before: Chosen, after: Chosen, reader: Reader) -> Difference:
    shares: dict[str, Share] = {}
    hidden: dict[bool, list[Term]] = defaultdict(list)
    for term, is_gained in _changed_terms(problem, before, after):
        if term.private and not reader.may_see(term.person):
            hidden[is_gained].append(term)
        elif term.amount:
            share = shares.setdefault(term.person, Share(term.person, [], []))
            (share.gained if is_gained else share.lost).append(term)
    ordered = sorted(shares.values(), key=lambda s: (s.person != reader.name, s.person.casefold()))
    if not _concealed(problem, before, after, reader):
        return Difference(ordered, None)
    return Difference(ordered, _total(hidden[True]) - _total(hidden[False]))


def singles_out(problem: Problem, before: Chosen, after: Chosen, reader: Reader) -> bool:
    """The change in the total, less what the reader may see, is one other person's number."""
    return len(_concealed(problem, before, after, reader)) == 1


def _concealed(problem: Problem, before: Chosen, after: Chosen, reader: Reader) -> set[str]:
    """Whose private numbers are in the difference. A number left blank is a private 0."""
    people = {term.person for term, _is in _changed_terms(problem, before, after) if term.private}
    if any(term.private for term in problem.model.terms):
        people.update(map(problem.owner, before ^ after))
    return {person for person in people if not reader.may_see(person)}


def _changed_terms(problem: Problem, before: Chosen, after: Chosen) -> list[tuple[Term, bool]]:
    """Each term that counts in only one of the plans, and whether that is the second."""
    old, new = _terms_in_order(problem, before), _terms_in_order(problem, after)
    kept = {term.variable for term in old} & {term.variable for term in new}
    both = [*((term, False) for term in old), *((term, True) for term in new)]
    return [(term, is_new) for term, is_new in both if term.variable not in kept]


def _terms_in_order(problem: Problem, chosen: Chosen) -> list[Term]:
    places: dict[Variable, int] = {d: place for place, d in enumerate(problem.in_order(chosen))}
    return sorted(problem.terms(chosen), key=lambda term: places.get(term.variable, len(places)))


def _total(terms: list[Term]) -> Fraction:
    return sum((term.amount for term in terms), Fraction())
