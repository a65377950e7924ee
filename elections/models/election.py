"""A vote: its dates, its phase and what that phase allows."""

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Self
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from elections.formatting import moment
from elections.models.phases import ALLOWED, Act, Phase, phases_allowing
from foundation.languages.models import Translatable

KEY_PATTERN = "[0-9a-f]{12}"


def new_key() -> str:
    return secrets.token_hex(6)


@lru_cache(maxsize=256)
def _address(page: str, key: str) -> str:
    """Every request of a voter needs one, for its cookies or its next page."""
    return reverse(f"elections:{page}", args=[key])


class DistrictRule(models.TextChoices):
    HOME = "home", gettext_lazy("Only in the district where they live")
    ANY = "any", gettext_lazy("In any one district that they choose")


class ElectionQuerySet(models.QuerySet["Election"]):
    def managed(self) -> Self:
        """What an organisation's staff run themselves."""
        return self.filter(host_address="")

    def public(self) -> Self:
        """What may be listed, on a page or in the API."""
        return self.reachable().filter(rehearsal_of=None)

    def reachable(self) -> Self:
        """What anyone may see who has its address. An upload is private until published."""
        held_here = Q(uploaded=False, phase__in=phases_allowing(Act.SEE_IN_PUBLIC))
        return self.filter(held_here | Q(phase__in=phases_allowing(Act.SEE_TOTALS_IN_PUBLIC)))


class Election(Translatable):
    organisation = models.ForeignKey("access.Organisation", models.CASCADE, "elections")
    key = models.CharField(max_length=12, unique=True, default=new_key)
    title = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    timezone = models.CharField(max_length=64)
    currency = models.TextField(blank=True)
    opens_at = models.DateTimeField(null=True, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True)
    """The dates planned; once passed, the dates on which it happened."""
    missed_opening = models.BooleanField(default=False)
    phase = models.CharField(max_length=16, choices=Phase, default=Phase.DRAFT)
    uploaded = models.BooleanField(default=False)
    seed = models.TextField(blank=True)
    """For the lot that breaks ties. Drawn at opening, and shown only with the result."""
    district_rule = models.CharField(max_length=8, choices=DistrictRule, default=DistrictRule.HOME)
    takes_paper = models.BooleanField(default=False)
    allows_replacing = models.BooleanField(default=True)
    asks_demographics = models.BooleanField(default=False)
    rehearsal_of = models.OneToOneField(
        "self", models.CASCADE, related_name="rehearsal", null=True, blank=True
    )
    rehearsed_digest = models.CharField(max_length=64, blank=True)
    """Of a draft's settings: on a rehearsal, as copied; on the real vote, as last rehearsed."""
    test_codes = models.JSONField(default=list, blank=True)
    """A rehearsal's codes by district. Nothing rests on them, so they can be shown again."""
    host_address = models.CharField(max_length=200, blank=True)
    """Set on a draft that is only a task in a study: the page that people come from and go back to.

    It never opens, and no list or staff page shows it.
    """
    count_job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ElectionQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "-pk"]

    def __str__(self) -> str:
        return self.title

    def name_lists(self) -> Iterable[Sequence[str]]:
        """Its districts, and its categories."""
        rows = list(
            self.contests.values_list("district", "options__district", "options__categories")
        )
        districts = {name for row in rows for name in row[:2] if name}
        return sorted(districts), sorted({name for row in rows for name in row[2] or ()})

    def get_absolute_url(self) -> str:
        return self.url("vote")

    def url(self, page: str) -> str:
        """The address of one of its public pages."""
        return _address(page, self.key)

    def allows(self, act: Act) -> bool:
        if act is Act.ENTER_PAPER and (self.uploaded or self.count_job_id is not None):
            return False
        if act is Act.ANNUL and self.uploaded:
            return False
        return act in ALLOWED[self.phase]

    def closed_door_reason(self) -> str:
        """What to tell a voter who cannot vote online just now. Empty if they can."""
        if self.takes_ballots:
            return ""
        if self.is_annulled:
            return gettext("This vote was annulled: it is cancelled, and has no result.")
        if self.is_paused:
            return gettext("Voting is paused for now. Please try again later.")
        if not self.is_editable:
            return gettext("This vote has closed.")
        if self.opens_at is None:
            return gettext("This vote has not opened yet. Try again later.")
        when = moment(self.opens_at, self.zone)
        return gettext("This vote does not open until %(when)s.") % {"when": when}

    @property
    def is_rehearsal(self) -> bool:
        return self.rehearsal_of_id is not None

    @property
    def is_paused(self) -> bool:
        return self.allows(Act.RESUME)

    @property
    def is_annulled(self) -> bool:
        return self.phase == Phase.ANNULLED

    @property
    def is_running(self) -> bool:
        """Open or paused."""
        return self.allows(Act.CLOSE)

    @property
    def closing_needs_reason(self) -> bool:
        """Closing now would take away time that voters were promised."""
        return self.is_paused or (self.closes_at is not None and not self.is_overdue)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def seed_digest(self) -> str:
        """Public from the opening, so that anyone can tell that the seed was not changed."""
        return hashlib.sha256(self.seed.encode()).hexdigest()

    @property
    def is_editable(self) -> bool:
        return self.allows(Act.EDIT)

    @property
    def is_deletable(self) -> bool:
        return self.is_editable or self.is_recountable

    @property
    def is_recountable(self) -> bool:
        """The rule of a vote held here is frozen; that of an uploaded file is not."""
        return self.uploaded and self.allows(Act.COUNT)

    @property
    def is_overdue(self) -> bool:
        return self.closes_at is not None and self.closes_at <= timezone.now()

    @property
    def takes_ballots(self) -> bool:
        """False from the closing time on, even if the worker has yet to close the vote."""
        return self.allows(Act.CAST) and not self.is_overdue

    @property
    def takes_new_codes(self) -> bool:
        return self.allows(Act.MAKE_CODES)

    @property
    def has_totals(self) -> bool:
        return self.allows(Act.SEE_TOTALS)

    @property
    def has_public_totals(self) -> bool:
        return self.allows(Act.SEE_TOTALS_IN_PUBLIC)
