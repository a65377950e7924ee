from django.db import transaction

from elections.actions.locking import lock
from elections.models import Act, Election
from foundation.access.audit import record
from foundation.access.models import User


@transaction.atomic
def choose_secrecy(
    election: Election, actor: User, *, allows_replacing: bool, asks_demographics: bool
) -> None:
    election = lock(election, Act.EDIT)
    choices = {"allows_replacing": allows_replacing, "asks_demographics": asks_demographics}
    Election.objects.filter(pk=election.pk).update(**choices)
    record(election.organisation, actor, "vote.changed", election, **choices)
