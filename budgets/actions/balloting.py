"""Admitted proposals become the vote's options, and follow the decisions until it opens."""

from fractions import Fraction

from django.db import transaction

from budgets.models import Act, Process, Proposal
from budgets.review.ballot import difference
from elections.actions.locking import lock
from elections.actions.options import forget_options
from elections.actions.setting_up import create_election
from elections.models import Contest, Election, Option
from elections.models.election import new_key
from foundation.access.audit import describe, record
from foundation.access.models import User
from foundation.messages import InputError, _

describe(
    {
        "ballot.followed_review": _(
            "Brought the options of “%(subject)s” in line with the proposals: "
            "%(added)s added, %(changed)s changed, %(removed)s removed."
        )
    }
)


def lock_process(process: Process) -> Process:
    """As it is now, held with its vote, so that no decision can overlap with the opening."""
    current = Process.objects.select_for_update(no_key=True).get(pk=process.pk)
    current.organisation = process.organisation
    if current.election is not None:
        current.election = lock(current.election)
    return current


@transaction.atomic
def fill_ballot(process: Process, actor: User, budget: Fraction | None = None) -> Election:
    """`budget` is for the vote that is made if there is none. Harmless when done twice."""
    process = lock_process(process)
    process.require(Act.REVIEW)
    if process.election is None:
        if budget is None:
            raise InputError(_("Enter the budget."))
        details = {
            name: getattr(process, name)
            for name in ("title", "translations", "timezone", "currency")
        }
        process.election = create_election(
            process.organisation, actor, new_key(), details, {"budget": budget}
        )
        process.save(update_fields=["election"])
    keep_in_step(process, actor)
    return process.election


@transaction.atomic
def keep_in_step(process: Process, actor: User | None = None) -> None:
    """Call after any change to a proposal that is admitted, or was."""
    process = lock_process(process)
    election = process.election
    if election is None or not election.is_editable:
        return
    found = difference(process, election)
    if not found.size:
        return
    remove_options(election, found.to_remove)
    Option.objects.bulk_update(found.to_change, ["cost", "district"], batch_size=200)
    Option.objects.bulk_create(option for _proposal, option in found.to_add)
    for proposal, option in found.to_add:
        proposal.option = option
    Proposal.objects.bulk_update([pair[0] for pair in found.to_add], ["option"], batch_size=200)
    record(
        process.organisation,
        actor,
        "ballot.followed_review",
        election,
        added=len(found.to_add),
        changed=len(found.to_change),
        removed=len(found.to_remove),
    )


def remove_options(election: Election, options: list[Option]) -> None:
    if not options:
        return
    Option.objects.filter(pk__in=[option.pk for option in options]).delete()
    for contest in Contest.objects.filter(election=election):
        forget_options(contest, {o.key for o in options if o.contest_id == contest.pk})
