"""A new vote for a budget year whose vote was annulled."""

from django.db import transaction

from budgets.actions.balloting import keep_in_step, lock_process, remove_options
from budgets.actions.reviewing import reopen
from budgets.models import Process, Standing
from elections.actions.rehearsing import copy_ballot
from elections.models import Election
from elections.rehearsals import NOT_SETTINGS, settings_of
from foundation.access.audit import describe, record
from foundation.access.models import User
from foundation.messages import InputError, _

describe({"process.voting_again": _("Drafted a new vote for “%(subject)s” after an annulment.")})


@transaction.atomic
def vote_again(process: Process, actor: User, annulled_key: str) -> None:
    """A draft with the same settings and ballot, but no dates or voters. Review opens again.

    `annulled_key` names the vote to replace, so that the same form sent twice makes one.
    """
    process = lock_process(process)
    if process.annulled_vote and process.annulled_vote.key == annulled_key:
        return
    annulled = process.election
    if annulled is None or annulled.key != annulled_key or not annulled.is_annulled:
        raise InputError(_("Only a vote that was annulled can be held again."))
    draft = Election.objects.create(**settings_of(annulled, *NOT_SETTINGS, "closes_at"))
    withdrawn = _withdrawn_proposals(process, annulled)
    twins = copy_ballot(annulled, draft)
    placed = list(
        process.proposals.filter(option__contest__election=annulled).only("process", "option")
    )
    for proposal in placed:
        proposal.option = twins[proposal.option_id or 0]
    process.proposals.bulk_update(placed, ["option"], batch_size=200)
    remove_options(draft, [option for option in twins.values() if option.withdrawn])
    process.election, process.annulled_vote = draft, annulled
    process.save(update_fields=["election", "annulled_vote"])
    record(process.organisation, actor, "process.voting_again", process, annulled=annulled_key)
    for number, reason in withdrawn.items():  # Still admitted, it would return to the ballot.
        reopen(process, actor, [number], reason)
    keep_in_step(process, actor)


def _withdrawn_proposals(process: Process, annulled: Election) -> dict[int, str]:
    """The public reason why each was taken off the ballot, by its number."""
    reasons = {
        (act.details["contest"], act.details["option"]): act.reason
        for act in annulled.public_acts.filter(kind="option_withdrawn")
    }
    rows = process.proposals.filter(option__withdrawn=True, standing=Standing.ADMITTED)
    places = rows.values_list("number", "option__contest", "option__key").order_by("number")
    return {number or 0: reasons[contest, key] for number, contest, key in places}
