from django.db.models import Count, OuterRef, QuerySet
from django.db.models.functions import Coalesce

from elections.models import Election, Voter
from foundation.access.models import Organisation


def votes_of(organisation: Organisation) -> QuerySet[Election]:
    """With the same `codes` and `cast` as `turnout_of`. A rehearsal goes with its real vote."""
    return (
        Election.objects.managed()
        .filter(organisation=organisation, rehearsal_of=None)
        .annotate(codes=_voters(), cast=_voters(has_voted=True))
        .select_related("rehearsal")
        .prefetch_related("contests")
    )


def _voters(**flags: bool) -> Coalesce:
    voters = Voter.objects.filter(election=OuterRef("pk"), revoked=False, **flags)
    return Coalesce(voters.values("election").annotate(number=Count("pk")).values("number"), 0)
