"""What people say for themselves. None of it goes in the audit log, which outlasts erasure."""

from django.db import transaction
from django.utils import timezone

from allocations import lists
from allocations.actions.locking import facts_changed, lock
from allocations.engine.reading import clean_rows
from allocations.engine.sheets import Json
from allocations.models import Allocation, Person
from foundation.access import audit
from foundation.access.models import User
from foundation.messages import InputError, _


@transaction.atomic
def save_wishes(person: Person, wishes: dict[str, list[Json]], *, shares_numbers: bool) -> None:
    allocation = lock(person.allocation)
    now = allocation.people.filter(pk=person.pk, secret=person.secret).first()
    if now is None or not allocation.takes_wishes:
        raise InputError(_("Wishes are closed. Ask the organiser if you need to change yours."))
    kind = allocation.declaration
    names, has_changed = lists.names_in(kind, allocation.data), False
    own: Json = {}
    for sheet in (sheet for sheet in kind.sheets if sheet.owner):
        rows = clean_rows(sheet, [row | {sheet.owner: now.name} for row in wishes[sheet.name]])
        lists.check_names(kind, sheet, rows, names)
        own |= lists.following(kind, {sheet.name: rows}, names)
        has_changed |= _as_set(own[sheet.name]) != _as_set(lists.rows_of(now, sheet))
    now.wishes, now.answered_at, now.shares_numbers = own, timezone.now(), shares_numbers
    now.save(update_fields=["wishes", "answered_at", "shares_numbers"])
    if has_changed:
        facts_changed(allocation)


def _as_set(rows: list[Json]) -> set[frozenset[object]]:
    return {frozenset(row.items()) for row in rows}


def share_numbers(person: Person, *, agrees: bool) -> None:
    Person.objects.filter(pk=person.pk).update(shares_numbers=agrees)


@transaction.atomic
def clear_wishes(person: Person, actor: User) -> None:
    allocation = lock(person.allocation)
    answered = allocation.people.filter(pk=person.pk).exclude(answered_at=None)
    if answered.update(wishes={}, answered_at=None, shares_numbers=False):
        facts_changed(allocation)
        audit.record(allocation.organisation, actor, "allocation.wishes_cleared", allocation)


@transaction.atomic
def take_wishes(allocation: Allocation, actor: User, *, is_open: bool) -> None:
    if lock(allocation).takes_wishes != is_open:
        allocation.takes_wishes = is_open
        allocation.save(update_fields=["takes_wishes"])
        action = "allocation.opened" if is_open else "allocation.closed"
        audit.record(allocation.organisation, actor, action, allocation)
