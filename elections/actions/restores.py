"""Going back to a backup loses ballots, which voters must be able to find out."""

from django.utils.translation import gettext, gettext_lazy

from elections.actions.public_acts import announce, headlines
from elections.models import Election
from elections.models.phases import Act, phases_allowing
from foundation.access.audit import describe
from foundation.access.models import Organisation
from foundation.messages import _

headlines({"restored": _("The site went back to a backup made at %(made)s.")})
describe({"vote.restored": gettext_lazy("Took “%(subject)s” back to how it was at %(made)s.")})


def announce_restore(organisation: Organisation, made: str) -> None:
    running = phases_allowing(Act.STRIKE_OFF)
    reason = gettext("Any ballot cast after that time is lost. If yours was, please vote again.")
    for election in Election.objects.filter(organisation=organisation, phase__in=running):
        announce(election, None, "restored", reason, made=made)
