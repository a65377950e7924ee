"""Reports by anyone, and what moderators do about them. A report by itself hides nothing."""

from django.db import transaction

from budgets.actions.balloting import keep_in_step, lock_process
from budgets.actions.reviewing import audit
from budgets.models import Proposal, Report
from budgets.notices import tell_author
from foundation.access.audit import describe
from foundation.access.models import User
from foundation.messages import _

MAX_OPEN_REPORTS = 50
"""On one proposal. More would tell a moderator nothing new."""

describe(
    {
        "proposals.hidden": _("Hid no. %(numbers)s. Reason: %(reason)s"),
        "proposals.restored": _("Showed no. %(numbers)s again."),
        "proposals.kept": _("Read the reports on no. %(numbers)s, and left it as it is."),
    }
)


def report(proposal: Proposal, form_key: str, ground: str, text: str = "") -> None:
    if proposal.reports.count() < MAX_OPEN_REPORTS:
        said = {"ground": ground, "text": text}
        Report.objects.get_or_create(proposal=proposal, form_key=form_key, defaults=said)


@transaction.atomic
def hide(proposal: Proposal, actor: User, reason: str) -> None:
    """Allowed in every phase. It takes the proposal off a ballot that has not opened."""
    process = lock_process(proposal.process)
    proposal.reports.all().delete()
    if Proposal.objects.filter(pk=proposal.pk, is_hidden=False).update(is_hidden=True):
        audit(process, actor, "hidden", [proposal], reason=reason)
        tell_author(proposal, "hidden", reason=reason)
        keep_in_step(process, actor)


@transaction.atomic
def restore(proposal: Proposal, actor: User) -> None:
    process = lock_process(proposal.process)
    if Proposal.objects.filter(pk=proposal.pk, is_hidden=True).update(is_hidden=False):
        audit(process, actor, "restored", [proposal])
        tell_author(proposal, "restored")
        keep_in_step(process, actor)


@transaction.atomic
def dismiss_reports(proposal: Proposal, actor: User, up_to: int) -> None:
    """`up_to` is the last report that the moderator saw. Later ones stay."""
    deleted, _kinds = proposal.reports.filter(pk__lte=up_to).delete()
    if deleted:
        audit(proposal.process, actor, "kept", [proposal])
