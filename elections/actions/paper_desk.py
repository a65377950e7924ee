"""Turning paper on, and striking voters off. A strike-off writes no time and no audit entry."""

from django.db import transaction

from elections.actions.casting import use_up
from elections.actions.counting import start_count
from elections.actions.locking import lock
from elections.models import Act, Election, Voter, WaysIn
from elections.paper.layout import Layout
from elections.paper.numbers import awaits_paper
from elections.paper.room import NOT_FOR_POLLS, excess, require_open_to_papers, require_paper
from foundation.access.audit import describe, record
from foundation.access.models import User
from foundation.messages import InputError, Message, _

describe(
    {
        "paper.turned_on": _("Turned paper voting on for “%(subject)s”."),
        "paper.turned_off": _("Turned paper voting off for “%(subject)s”."),
        "paper.strike_off_undone": _("Undid the strike-off of voter %(voter)s. Reason: %(reason)s"),
    }
)


@transaction.atomic
def set_paper(election: Election, actor: User, takes_paper: bool) -> None:
    election = lock(election, Act.EDIT)
    if takes_paper and WaysIn.of(election).open_poll:
        raise InputError(NOT_FOR_POLLS)
    if election.takes_paper == takes_paper:
        return
    election.takes_paper = takes_paper
    election.save(update_fields=["takes_paper"])
    action = "paper.turned_on" if takes_paper else "paper.turned_off"
    record(election.organisation, actor, action, election)


def hands_out_paper(election: Election) -> bool:
    """A pause stops only online voting, and holds off the closing time."""
    return election.takes_ballots or election.is_paused


def why_no_paper(voter: Voter, layout: Layout) -> Message | None:
    if voter.on_paper:
        return Message(_("This voter has already been struck off."))
    if voter.has_voted:
        return Message(_("This voter has already voted online."))
    if voter.revoked:
        return Message(_("This voter’s right to vote has been cancelled."))
    if not layout.has_paper_for(voter):
        return Message(_("No part of the ballot is for this voter’s district."))
    return None


@transaction.atomic
def strike_off(layout: Layout, voter: Voter) -> None:
    """Use up a voter's one vote, by the same update that casting online makes."""
    election = lock(voter.election, Act.STRIKE_OFF)
    require_paper(election)
    if not hands_out_paper(election):
        raise InputError(_("Voting has closed, so nobody can be struck off."))
    if not layout.has_paper_for(voter) or not use_up(voter, on_paper=True):
        voter.refresh_from_db()
        reason = why_no_paper(voter, layout)
        raise InputError(reason.template if reason else _("This voter cannot vote."))


@transaction.atomic
def undo_strike_off(layout: Layout, voter: Voter, actor: User, reason: str) -> None:
    election = lock(voter.election)
    require_open_to_papers(election)
    if not reason.strip():
        raise InputError(_("Say why the strike-off was a mistake."))
    if not election.voters.filter(pk=voter.pk, on_paper=True).update(
        on_paper=False, has_voted=False
    ):
        raise InputError(_("This voter is not struck off."))
    if excess(layout, {layout.home_of(voter.district)}):
        raise InputError(
            _(
                "This would leave more papers entered than voters struck off. "
                "If a paper was entered by mistake, withdraw its pile first."
            )
        )
    record(
        election.organisation,
        actor,
        "paper.strike_off_undone",
        election,
        voter=voter.pk,
        reason=reason,
    )
    if election.allows(Act.COUNT) and not awaits_paper(election):
        start_count(election)  # It was waiting for this voter's paper alone.
