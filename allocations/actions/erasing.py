"""Taking people out of an allocation for good."""

from contextlib import suppress
from fractions import Fraction

from django.db import transaction
from django.utils.translation import gettext

from allocations import lists
from allocations.actions.locking import facts_changed, lock
from allocations.actions.publishing import add_version
from allocations.actions.setting_up import bring_in_line
from allocations.engine.problem import Problem
from allocations.engine.reading import read_problem
from allocations.engine.solving import Plan, assess
from allocations.models import Allocation, Person, Version
from foundation.access import audit
from foundation.access.models import User
from foundation.messages import InputError


@transaction.atomic
def erase(person: Person, actor: User | None = None) -> None:
    """Earlier plans go too, with the questions about them. The published one loses their name."""
    allocation = lock(person.allocation)
    if not allocation.people.filter(pk=person.pk).exists():
        return
    shown, allocation.published = allocation.published, None
    if shown:
        with suppress(InputError):  # Nothing is left of the plan without them.
            allocation.published = add_version(
                allocation,
                *_without(shown, person),
                revision=shown.revision,
                published_at=shown.published_at,
            )
    _take_out(allocation, {person.name})
    audit.record(allocation.organisation, actor, "allocation.erased", allocation)


def erase_everybody(allocation: Allocation) -> int:
    """Under the lock."""
    names = set(allocation.people.values_list("name", flat=True))
    allocation.published = None
    _take_out(allocation, names)
    return len(names)


def _take_out(allocation: Allocation, people: set[str]) -> None:
    kind = allocation.declaration
    names = lists.names_in(kind, allocation.data)
    for name in people:
        del names[kind.sheets[0].name][name.casefold()]
    allocation.data = lists.following(kind, allocation.data, names)
    bring_in_line(allocation, names)
    facts_changed(allocation)
    allocation.versions.exclude(
        pk__in=[allocation.published_id] if allocation.published_id else []
    ).delete()


def _without(version: Version, person: Person) -> tuple[Problem, Plan]:
    """The same plan with a blank in their place, and none of their wishes."""
    kind, data = type(version.problem), dict(version.data)
    names = lists.names_in(kind, data)
    people = names[kind.sheets[0].name]
    blank = gettext("Erased person %(number)s") % {"number": person.pk}
    theirs = {name.casefold() for name in (person.name, *person.former_names)}
    theirs -= {other.name.casefold() for other in person.allocation.people.exclude(pk=person.pk)}
    people |= dict.fromkeys(theirs & people.keys(), blank)
    data = lists.following(kind, data, names)
    for sheet in (sheet for sheet in kind.sheets if sheet.owner):
        data[sheet.name] = [row for row in data[sheet.name] if row[sheet.owner] != blank]
    problem = read_problem(data)
    chosen = frozenset((people[who.casefold()], *rest) for who, *rest in version.plan.chosen)
    # What was proved held only with their wishes.
    helpful = (t.amount for t in problem.model.terms if (t.amount > 0) == problem.maximise)
    return problem, assess(problem, chosen & set(problem.model.decisions), sum(helpful, Fraction()))
