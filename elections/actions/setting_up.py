"""A draft's details."""

from typing import Any

from django.db import transaction

from elections.actions.contests import make_contest
from elections.actions.locking import lock
from elections.models import Act, Election
from foundation.access.audit import record
from foundation.access.models import Organisation, User
from foundation.messages import InputError, _


@transaction.atomic
def create_election(
    organisation: Organisation,
    actor: User,
    key: str,
    details: dict[str, Any],
    contest: dict[str, Any],
) -> Election:
    """`key` is made with the form, so the same form sent twice makes one vote."""
    election, created = Election.objects.get_or_create(
        key=key, defaults=details | {"organisation": organisation}
    )
    if election.organisation_id != organisation.pk:
        raise InputError(_("This form is out of date. Reload the page and try again."))
    if created:
        make_contest(election, **contest)
        record(organisation, actor, "vote.created", election)
    return election


@transaction.atomic
def change_details(
    election: Election, actor: User, details: dict[str, Any], contest: dict[str, Any]
) -> None:
    election = lock(election, Act.EDIT)
    Election.objects.filter(pk=election.pk).update(missed_opening=False, **details)
    if contest and election.contests.count() == 1:
        election.contests.update(**contest)
    record(election.organisation, actor, "vote.changed", election)


@transaction.atomic
def delete_election(election: Election, actor: User) -> None:
    election = lock(election)
    if not election.is_deletable:
        raise InputError(_("Only a draft, or an upload that is not published, can be deleted."))
    record(election.organisation, actor, "vote.deleted", election, title=election.title)
    election.delete()
