"""What allocations hold about the people in them."""

from collections.abc import Iterator
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext, gettext_lazy

from allocations import hooks, lists
from allocations.actions import erasing
from allocations.models import Person
from foundation import personal_data
from foundation.access.models import Organisation


def register() -> None:
    note = gettext_lazy("A published plan stays, without your name or your wishes.")
    title = gettext_lazy("Plans, such as seating plans and rotas")
    holding = personal_data.Holding(title, _export, _erase, sweep, note, _holders)
    personal_data.register("allocations", holding)


def record_of(person: Person) -> dict[str, object]:
    record: dict[str, object] = {
        gettext("Plan"): person.allocation.title,
        gettext("Name"): person.name,
        gettext("Email address"): person.email,
        gettext("Others may see my numbers"): person.shares_numbers,
        gettext("Your wishes"): lists.wishes_in_words(person),
    }
    if version := person.allocation.published:
        problem = version.problem
        record[gettext("In the published plan")] = [
            problem.describe(decision).render(gettext)
            for decision in problem.in_order(version.plan.chosen)
            if problem.owner(decision) == person.name
        ]
    for export in hooks.exports:
        record |= export(person)
    return record


def _people(organisation: Organisation, email: str) -> QuerySet[Person]:
    return Person.objects.filter(allocation__organisation=organisation, email=email).exclude(
        email=""
    )


def _holders(organisation: Organisation, email: str) -> list[str]:
    names = _people(organisation, email).values_list("name", flat=True)
    return list({name.casefold(): name for name in names}.values())


def _export(organisation: Organisation, email: str) -> Iterator[dict[str, object]]:
    return map(record_of, _people(organisation, email).select_related("allocation"))


def _erase(organisation: Organisation, email: str) -> None:
    for person in _people(organisation, email):
        erasing.erase(person)


def sweep(organisation: Organisation, before: datetime) -> int:
    """A plan has no end, so its time runs from its last change."""
    idle = organisation.allocations.filter(touched_at__lt=before)
    erased = 0
    for pk in set(idle.exclude(people=None, versions=None).values_list("pk", flat=True)):
        with transaction.atomic():
            if allocation := idle.select_for_update().filter(pk=pk).first():
                erased += erasing.erase_everybody(allocation)
    return erased
