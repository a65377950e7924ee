"""Giving support and taking it back. Who supports what is in no log."""

from django.db import transaction
from django.db.models import F

from budgets.models import Act, Citizen, Proposal
from foundation.messages import InputError, _


@transaction.atomic
def set_support(proposal: Proposal, citizen: Citizen, *, is_given: bool) -> None:
    proposal.process.require(Act.SUPPORT)
    row = Proposal.objects.filter(pk=proposal.pk)
    if not row.select_for_update().get().is_in_the_running:
        raise InputError(_("This proposal is no longer gathering support."))
    if is_given:
        change = int(proposal.supports.get_or_create(citizen=citizen)[1])
    else:
        change = -proposal.supports.filter(citizen=citizen).delete()[0]
    row.update(support_count=F("support_count") + change)
