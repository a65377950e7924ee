from elections.models import Act, Election
from foundation.messages import InputError, _

REFUSALS = {
    Act.EDIT: _("Voting has opened, so nothing about this vote can be changed."),
    Act.MAKE_CODES: _("Voting has closed, so no more codes can be made."),
    Act.OPEN: _("This vote has already been opened."),
    Act.CAST: _("This vote is not open, so your ballot was not cast."),
    Act.STRIKE_OFF: _("This vote is not open, so nobody can be given a paper ballot."),
    Act.ENTER_PAPER: _("Paper ballots can be entered only from the opening until the count."),
    Act.PAUSE: _("This vote is not open, so it cannot be paused."),
    Act.RESUME: _("This vote is not paused, so it cannot be resumed."),
    Act.EXTEND: _("More time can be given only after a vote opens and before it closes."),
    Act.WITHDRAW: _("An option can be withdrawn only after a vote opens and before it closes."),
    Act.ANNUL: _("Only a vote that was opened here can be annulled."),
    Act.CLOSE: _("This vote is not open, so it cannot be closed."),
    Act.COUNT: _("A vote can only be counted after it closes and before it is published."),
    Act.SEE_TOTALS: _("Nobody can see any totals before the vote closes."),
    Act.PUBLISH: _("A result can only be published after the vote has closed."),
}


def lock(election: Election, act: Act | None = None) -> Election:
    """The election as it is now, held until the transaction ends; refused if `act` is not allowed.

    Every change takes this lock, so none can overlap with opening or closing.
    """
    current = Election.objects.select_for_update(no_key=True).get(pk=election.pk)
    if act is not None:
        require(current, act)
    return current


def require(election: Election, act: Act) -> None:
    if election.allows(act):
        return
    if election.is_annulled:
        raise InputError(_("This vote was annulled. It has no result, and cannot be changed."))
    raise InputError(REFUSALS[act])
