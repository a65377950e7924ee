"""The life of a budget year. Each phase declares what it allows; nothing else compares phases."""

from enum import Enum, auto

from django.db import models
from django.utils.translation import gettext_lazy as _


class Phase(models.TextChoices):
    ANNOUNCED = "announced", _("Starting soon")
    PROPOSING = "proposing", _("Taking proposals")
    SUPPORTING = "supporting", _("Gathering support")
    REVIEWING = "reviewing", _("Checking proposals")
    VOTING = "voting", _("Voting")
    COUNTING = "counting", _("Counting")
    DELIVERING = "delivering", _("Building the winners")
    ANNULLED = "annulled", _("Vote annulled")


class Act(Enum):
    PROPOSE = auto()
    """Send a proposal, or change one."""
    SUPPORT = auto()
    WITHDRAW = auto()
    APPEAL = auto()
    REVIEW = auto()
    """Decide, cost, merge and fill the ballot. The only act of a process that is not public."""


_BEFORE_THE_VOTE = {Act.WITHDRAW, Act.APPEAL, Act.REVIEW}

ALLOWED: dict[Phase, set[Act]] = {
    Phase.ANNOUNCED: _BEFORE_THE_VOTE,
    Phase.PROPOSING: _BEFORE_THE_VOTE | {Act.PROPOSE, Act.SUPPORT},
    Phase.SUPPORTING: _BEFORE_THE_VOTE | {Act.SUPPORT},
    Phase.REVIEWING: _BEFORE_THE_VOTE,
    Phase.VOTING: set(),
    Phase.COUNTING: set(),
    Phase.DELIVERING: set(),
    Phase.ANNULLED: set(),
}
