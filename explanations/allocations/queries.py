"""Who is who in a plan, and what has been asked about it."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext

from allocations.engine.model import Chosen
from allocations.models import Allocation, Person, Version
from explanations.allocations.models import Inquiry
from foundation.messages import InputError, Message


class Cast(NamedTuple):
    names: dict[int, str]
    """What the plan calls each person, by their id."""
    shared: set[str]


def cast_of(version: Version) -> Cast:
    """People can be renamed after a plan is made. A name that two could claim is nobody's."""
    people = list(version.allocation.people.defer("wishes"))
    listed = set(version.problem.names)
    claims = {person.pk: {person.name, *person.former_names} & listed for person in people}
    claimed = Counter(name for own in claims.values() for name in own)
    names = {
        pk: name for pk, own in claims.items() for name in own if len(own) == claimed[name] == 1
    }
    return Cast(names, {names[p.pk] for p in people if p.shares_numbers and p.pk in names})


def inquiries_about(allocation: Allocation) -> QuerySet[Inquiry]:
    return Inquiry.objects.filter(version__allocation=allocation).select_related("person", "job")


def wordings(allocation: Allocation, inquiries: list[Inquiry]) -> list[str]:
    """Without loading each one's plan."""
    templates = {kind.name: kind.wording for kind in allocation.declaration.questions}
    asked = (Message(templates[each.question.name], each.question.values) for each in inquiries)
    return [question.naming(allocation.named).render(gettext) for question in asked]


def wishes_undone(version: Version, alternative: Chosen) -> list[str]:
    """The questions, granted earlier, that the plan meets and the alternative does not."""
    problem = version.problem
    granted = list(inquiries_about(version.allocation).filter(is_granted=True))
    undone = []
    for inquiry in granted:
        with suppress(InputError):  # It names something that has since left the plan.
            wish = problem.ask(inquiry.question)
            if problem.meets(version.plan.chosen, wish) and not problem.meets(alternative, wish):
                undone.append(inquiry)
    return wordings(version.allocation, undone)


def export(person: Person) -> dict[str, object]:
    return {gettext("Questions asked"): wordings(person.allocation, list(person.inquiries.all()))}
