"""Choosing the ways in."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy

from elections.actions.codes import refuse
from elections.actions.locking import lock
from elections.electorate.sealing import seal
from elections.electorate.ways import conflicts
from elections.models import Act, Election, WaysIn
from foundation.access.audit import describe, record
from foundation.access.models import User
from foundation.messages import InputError, _

describe(
    {
        "vote.ways_in_chosen": gettext_lazy("Chose how people get in to “%(subject)s”."),
        "vote.client_secret_changed": gettext_lazy(
            "Changed the client secret for signing in to “%(subject)s”."
        ),
    }
)


@transaction.atomic
def choose_ways(election: Election, actor: User, **choices: Any) -> WaysIn:
    election = lock(election, Act.EDIT)
    ways = WaysIn.of(election)
    for name, value in choices.items():
        setattr(ways, name, value)
    refuse(next(conflicts(ways), None))
    ways.save()
    if not ways.links:
        election.voters.filter(is_invited=True).update(link_hash="", is_invited=False)
    record(election.organisation, actor, "vote.ways_in_chosen", election, ways=ways.chosen)
    return ways


@transaction.atomic
def change_client_secret(election: Election, actor: User, secret: str) -> None:
    """The issuer and the matching stay frozen, so every account is still the same voter."""
    election = lock(election, Act.MAKE_CODES)
    signing_in = WaysIn.objects.filter(election=election, sign_in=True)
    if not signing_in.update(sealed_secret=seal(secret.encode()).hex()):
        raise InputError(_("Signing in is not one of this vote’s ways in."))
    record(election.organisation, actor, "vote.client_secret_changed", election)
