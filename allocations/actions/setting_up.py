"""The organiser's settings and lists."""

import hashlib
import json
from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext

from allocations import lists
from allocations.actions.locking import facts_changed, lock
from allocations.engine.problem import Problem
from allocations.engine.reading import clean_rows, clean_settings, read_problem
from allocations.engine.sheets import Json, Sheet
from allocations.models import Allocation, Person
from foundation.access import audit
from foundation.access.models import Organisation, User
from foundation.messages import InputError, _


@transaction.atomic
def create(
    organisation: Organisation,
    actor: User,
    kind: type[Problem],
    *,
    key: str,
    title: str,
    description: str = "",
    data: Json,
) -> Allocation:
    """The form brings the key, so sending it twice makes one."""
    fields = {"kind": kind.kind, "title": title, "description": description, "data": data}
    allocation, is_new = Allocation.objects.get_or_create(
        key=key, defaults=fields | {"organisation": organisation}
    )
    if (allocation.organisation, allocation.title) != (organisation, title):
        raise InputError(_("This form has already made a plan. Start a new one from the list."))
    if is_new:
        bring_in_line(allocation, lists.names_in(kind, data))
        audit.record(organisation, actor, "allocation.created", allocation)
    return allocation


def example_of(kind: type[Problem]) -> Json:
    return read_problem(kind.example).to_json()


@transaction.atomic
def change_details(
    allocation: Allocation, actor: User, title: str, description: str, settings: Json
) -> None:
    lock(allocation)
    allocation.title, allocation.description = title, description
    data = allocation.data | clean_settings(allocation.declaration, settings)
    if data != allocation.data:
        allocation.data = data
        facts_changed(allocation)
    allocation.save()
    audit.record(allocation.organisation, actor, "allocation.changed", allocation)


def digest(allocation: Allocation, sheet: Sheet) -> str:
    rows = json.dumps(allocation.data.get(sheet.name, []), sort_keys=True)
    return hashlib.sha256(rows.encode()).hexdigest()


@transaction.atomic
def save_list(
    allocation: Allocation,
    actor: User,
    sheet: Sheet,
    rows: list[Json],
    *,
    seen: str = "",
    may_lose: bool = False,
    emails: Mapping[str, str] | None = None,
) -> None:
    """Replace one list. `seen` is the `digest` of the list that the organiser was editing."""
    kind, before = lock(allocation).declaration, allocation.data
    data = before | {sheet.name: clean_rows(sheet, rows)}
    people = kind.sheets[0]
    if sheet.owner and people.implied and not data.get(people.name):
        owners = {row[sheet.owner].casefold(): row[sheet.owner] for row in data[sheet.name]}
        data[people.name] = clean_rows(people, list(owners.values()))
    names = lists.names_in(kind, data)
    lists.check_names(kind, sheet, data[sheet.name], names)
    kept = lists.following(kind, data, names)
    if kept.get(sheet.name) != before.get(sheet.name, []):
        if seen and seen != digest(allocation, sheet):
            raise InputError(_("This list has changed since you opened it. Open it again."))
        lost = lists.count_rows(kind, data) - lists.count_rows(kind, kept)
        allocation.data = kept
        if (bring_in_line(allocation, names) or lost) and not may_lose:
            old = lists.names_in(kind, before)[sheet.name]
            gone = [name for folded, name in old.items() if folded not in names[sheet.name]]
            allocation.data = before
            raise InputError(
                _(
                    "This takes out %(names)s, and with that wishes, rules or an emailed link. "
                    "Put them back, or tick the box to go ahead."
                ),
                names=", ".join(gone[:10]) + ("…" if gone[10:] else ""),
            )
        facts_changed(allocation)
        title = gettext(sheet.title)
        audit.record(allocation.organisation, actor, "allocation.listed", allocation, list=title)
    if emails:
        add_addresses(allocation, actor, emails)


def bring_in_line(allocation: Allocation, names: lists.Names) -> bool:
    """Under the lock: make the people and their wishes follow `names`. Was anything lost?"""
    kind = allocation.declaration
    listed = names[kind.sheets[0].name]
    gone, changed, there, lost = [], [], set(), False
    for person in allocation.people.all():
        if (name := listed.get(person.name.casefold())) is None:
            gone.append(person.pk)
            lost |= bool(person.answered_at or person.mailed_at)
            continue
        there.add(name)
        wishes = lists.following(kind, person.wishes, names)
        if (name, wishes) != (person.name, person.wishes):
            lost |= lists.count_rows(kind, wishes) < lists.count_rows(kind, person.wishes)
            person.name, person.wishes = name, wishes
            changed.append(person)
    allocation.people.filter(pk__in=gone).delete()
    Person.objects.bulk_update(changed, ["name", "wishes"])
    Person.objects.bulk_create(
        Person(allocation=allocation, name=name) for name in listed.values() if name not in there
    )
    return lost


@transaction.atomic
def rename(person: Person, actor: User, name: str) -> None:
    """They keep their link, their wishes and every rule about them."""
    allocation = lock(person.allocation)
    kind = allocation.declaration
    names = lists.names_in(kind, allocation.data)
    people, old = names[kind.sheets[0].name], person.name.casefold()
    if name == person.name or old not in people:
        return
    sheet = kind.sheets[0]
    field = sheet.columns[0].name
    name = clean_rows(sheet, [allocation.data[sheet.name][0] | {field: name}])[0][field]
    if name.casefold() != old and name.casefold() in people:
        raise InputError(_("“%(name)s” is on the list already."), name=name)
    people[old] = name
    allocation.data = lists.following(kind, allocation.data, names)
    bring_in_line(allocation, names)
    allocation.people.filter(pk=person.pk).update(former_names=[*person.former_names, person.name])
    facts_changed(allocation)
    audit.record(allocation.organisation, actor, "allocation.person_changed", allocation)


@transaction.atomic
def add_addresses(allocation: Allocation, actor: User, emails: Mapping[str, str]) -> None:
    people = {person.name.casefold(): person for person in lock(allocation).people.all()}
    for name, email in emails.items():
        if (person := people.get(name.casefold())) is None:
            raise InputError(_("“%(name)s” is not in this plan. Check the spelling."), name=name)
        person.set_email(email)
    Person.objects.bulk_update(people.values(), ["email", "secret", "mailed_at"])
    audit.record(allocation.organisation, actor, "allocation.addresses", allocation)


@transaction.atomic
def delete(allocation: Allocation, actor: User) -> None:
    audit.record(allocation.organisation, actor, "allocation.deleted", lock(allocation))
    allocation.delete()
