"""The facilitator merges recommendations, and an organiser puts the result on the ballot."""

from collections.abc import Collection
from fractions import Fraction

from django.db import transaction
from django.utils.translation import gettext_lazy

from deliberation import news
from deliberation.models import Deliberation, Proposal
from deliberation.positions.standings import shown_recommendations
from elections.actions.contests import add_contest
from elections.actions.locking import lock
from elections.actions.options import add_options
from elections.engine.formats.options import OptionRow
from elections.models import Act, Kind
from foundation.access.audit import describe, record
from foundation.access.models import User
from foundation.messages import InputError, _

describe(
    {
        "discussion.merged": gettext_lazy("Merged recommendations into “%(title)s”."),
        "discussion.merger_changed": gettext_lazy("Changed the merged text “%(title)s”."),
        "discussion.merger_undone": gettext_lazy("Undid the merged text “%(title)s”."),
        "discussion.put_on_ballot": gettext_lazy("Put the merged text “%(title)s” on the ballot."),
    }
)


@transaction.atomic
def merge(
    deliberation: Deliberation, actor: User, sources: Collection[int], title: str, text: str
) -> Proposal:
    """A title that is there already, with the same words, gains the sources."""
    lock(deliberation.election, Act.EDIT)
    chosen = list(shown_recommendations(deliberation).filter(pk__in=sources))
    if not chosen or len(chosen) != len(set(sources)):
        raise InputError(_("A recommendation that you chose is no longer here. Choose again."))
    proposal = deliberation.proposals.get_or_create(title=title, text=text)[0]
    if any(each.proposal_id not in (None, proposal.pk) for each in chosen):
        raise InputError(_("Someone has just merged one of these into another text."))
    if new := [each for each in chosen if each.proposal_id is None]:
        proposal.sources.add(*new)
        _note(proposal, actor, "discussion.merged")
    return proposal


@transaction.atomic
def reword(proposal: Proposal, actor: User, title: str, text: str) -> None:
    proposal = _off_the_ballot(proposal)
    if (proposal.title, proposal.text) != (title, text):
        proposal.title, proposal.text = title, text
        proposal.save(update_fields=["title", "text"])
        _note(proposal, actor, "discussion.merger_changed")


@transaction.atomic
def undo(proposal: Proposal, actor: User) -> None:
    proposal = _off_the_ballot(proposal)
    _note(proposal, actor, "discussion.merger_undone")
    proposal.delete()


@transaction.atomic
def put_on_ballot(
    proposal: Proposal, actor: User, *, as_motion: bool, cost: Fraction | None = None
) -> None:
    proposal = _locked(proposal)
    if proposal.on_ballot:
        return
    deliberation, title, text = proposal.deliberation, proposal.title, proposal.text
    contest = deliberation.contest
    if as_motion:
        proposal.motion = add_contest(
            deliberation.election, actor, kind=Kind.MOTION, title=title, description=text
        )
    elif contest is None:
        raise InputError(_("This discussion has no list of options. Make this a motion."))
    elif contest.for_budget and cost is None:
        raise InputError(_("Enter the cost."))
    elif contest.options.filter(title__iexact=title).exists():
        raise InputError(_("The ballot already has an option called “%(title)s”."), title=title)
    else:
        # Never the key of a deleted option, which poll answers may still hold.
        key = f"r{proposal.pk}"
        row = OptionRow(1, key, title, description=text, cost=cost, district=contest.district)
        add_options(contest, actor, [row])
        proposal.option = contest.options.get(key=key)
    proposal.save(update_fields=["option", "motion"])
    _note(proposal, actor, "discussion.put_on_ballot")


def _locked(proposal: Proposal) -> Proposal:
    lock(proposal.deliberation.election, Act.EDIT)
    if current := Proposal.objects.filter(pk=proposal.pk).first():
        return current
    raise InputError(_("Someone has just undone this merged text."))


def _off_the_ballot(proposal: Proposal) -> Proposal:
    proposal = _locked(proposal)
    if proposal.on_ballot:
        raise InputError(_("This text is on the ballot. Change it or delete it there."))
    return proposal


def _note(proposal: Proposal, actor: User, action: str) -> None:
    election = proposal.deliberation.election
    record(election.organisation, actor, action, election, title=proposal.title)
    if stage := proposal.deliberation.current_stage():
        news.panel_changed_everywhere(stage, "recommendations")
