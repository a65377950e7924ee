"""A budget year as its public page tells it: the steps, with their dates."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from budgets.models import Phase, Process

_ORDER = list(Phase)


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    starts_at: datetime | None
    ends_at: datetime | None
    is_done: bool
    is_current: bool


def steps_of(process: Process) -> list[Step]:
    vote, phase = process.election, process.phase
    opens, closes = (vote.opens_at, vote.closes_at) if vote else (None, None)
    proposals_close, support_closes = process.proposals_close_at, process.support_closes_at
    planned: list[tuple[Phase, str, str, datetime | None, datetime | None]] = [
        (
            Phase.PROPOSING,
            _("Propose"),
            _("Send your ideas, and support those of others."),
            process.proposals_open_at,
            proposals_close,
        ),
        (
            Phase.SUPPORTING,
            _("Support"),
            _("There is more time to support the proposals that you like."),
            proposals_close,
            support_closes,
        ),
        (
            Phase.REVIEWING,
            _("Check"),
            _("The organisers check and cost each proposal, and say why if they turn it down."),
            support_closes or proposals_close,
            process.review_ends_at,
        ),
        (Phase.VOTING, _("Vote"), _("Choose which projects get the money."), opens, closes),
        (Phase.COUNTING, _("Count"), _("The votes are counted and checked."), None, None),
        (Phase.DELIVERING, _("Build"), _("Follow each winner until it is built."), None, None),
    ]
    # An annulled year stopped at its vote, so nothing from there on is done.
    reached = _ORDER.index(Phase.VOTING if phase is Phase.ANNULLED else phase)
    return [
        Step(title, text, starts_at, ends_at, _ORDER.index(own) < reached, own is phase)
        for own, title, text, starts_at, ends_at in planned
        if own is not Phase.SUPPORTING or support_closes not in (None, proposals_close)
    ]
