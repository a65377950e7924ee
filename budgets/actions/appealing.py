"""An author asks staff to look again."""

from django.db import transaction

from budgets.actions.balloting import lock_process
from budgets.actions.reviewing import audit
from budgets.models import Act, Appeal, Citizen, Proposal, Standing
from budgets.notices import tell_author
from budgets.review.appeals import appealable
from foundation.access.audit import describe
from foundation.messages import InputError, _

describe({"proposals.appealed": _("Received an appeal from the author of no. %(numbers)s.")})


@transaction.atomic
def appeal(proposal: Proposal, citizen: Citizen, text: str) -> None:
    process = lock_process(proposal.process)
    if proposal.author_id != citizen.pk:
        raise InputError(_("Only the person who sent a proposal can appeal."))
    if earlier := Appeal.objects.filter(proposal=proposal).first():
        if earlier.text == text:  # The same form, sent twice.
            return
        raise InputError(_("You have appealed already. A proposal can be appealed only once."))
    process.require(Act.APPEAL)
    current = appealable(process).filter(pk=proposal.pk).first()
    if current is None:
        raise InputError(_("This proposal is not rejected, or the time to appeal is over."))
    Appeal.objects.create(proposal=current, text=text, against=current.reason)
    Proposal.objects.filter(pk=current.pk).update(standing=Standing.APPEALED)
    audit(process, None, "appealed", [current])
    tell_author(current, "appealed")
