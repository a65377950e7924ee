"""One budget year: its phases, its rules and its vote."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils.timezone import now

from budgets.models.phases import ALLOWED, Act, Phase
from elections.models import Election
from elections.models.fields import MoneyField
from foundation.languages.models import Translatable
from foundation.messages import InputError, _

_REFUSALS = {
    Act.PROPOSE: _("Proposals cannot be sent or changed just now."),
    Act.SUPPORT: _("Support cannot be given or taken back just now."),
    Act.WITHDRAW: _("A proposal cannot be withdrawn once voting has started."),
    Act.APPEAL: _("A decision cannot be appealed once voting has started."),
    Act.REVIEW: _("Decisions cannot be changed once voting has started."),
}


class Process(Translatable):
    organisation = models.ForeignKey("access.Organisation", models.CASCADE, "processes")
    slug = models.SlugField()
    title = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    rules = models.TextField(blank=True)
    is_public = models.BooleanField(default=False)
    timezone = models.CharField(max_length=64)
    currency = models.CharField(max_length=3)
    budget = MoneyField(null=True, blank=True)
    highest_cost = MoneyField(null=True, blank=True)
    categories = models.JSONField(default=list, blank=True)
    supports_needed = models.PositiveIntegerField(default=0)
    proposals_open_at = models.DateTimeField(null=True, blank=True)
    proposals_close_at = models.DateTimeField(null=True, blank=True)
    support_closes_at = models.DateTimeField(null=True, blank=True)
    review_ends_at = models.DateTimeField(null=True, blank=True)
    appeal_days = models.PositiveSmallIntegerField(default=14)
    election = models.OneToOneField(
        "elections.Election", models.SET_NULL, related_name="process", null=True, blank=True
    )
    """Voting and results take their dates from it."""
    annulled_vote = models.ForeignKey(
        "elections.Election", models.SET_NULL, related_name="+", null=True, blank=True
    )
    """The last one that a new vote has replaced."""
    voted_elsewhere = models.BooleanField(default=False)
    """A year brought from another platform, of which only delivery is left."""
    created_at = models.DateTimeField(auto_now_add=True)

    TRANSLATED = ("title", "description", "rules")

    class Meta:
        ordering = ["-created_at", "-pk"]
        constraints = [
            models.UniqueConstraint(fields=["organisation", "slug"], name="process_slug_is_unique")
        ]

    def __str__(self) -> str:
        return self.title

    def name_lists(self) -> Iterable[Sequence[str]]:
        return self.categories, list(self.districts.values_list("name", flat=True))

    def get_absolute_url(self) -> str:
        return self.url("process")

    def url(self, name: str, *args: object) -> str:
        """The address of one of its pages, public or staff."""
        return reverse(f"budgets:{name}", args=[self.organisation.slug, self.slug, *args])

    def allows(self, act: Act) -> bool:
        return (self.is_public or act is Act.REVIEW) and act in ALLOWED[self.phase]

    def require(self, act: Act) -> None:
        if not self.allows(act):
            raise InputError(_REFUSALS[act])

    @property
    def phase(self) -> Phase:
        """Read from the clock and the vote, so no worker has to move it on."""
        if self.election is not None and not self.election.is_editable:
            return _phase_of(self.election)
        if self.voted_elsewhere:
            return Phase.DELIVERING
        moment = now()
        if self.proposals_open_at is None or moment < self.proposals_open_at:
            return Phase.ANNOUNCED
        if self.proposals_close_at is None or moment < self.proposals_close_at:
            return Phase.PROPOSING
        if self.support_closes_at is not None and moment < self.support_closes_at:
            return Phase.SUPPORTING
        return Phase.REVIEWING

    @property
    def budget_on_the_ballot(self) -> Fraction:
        parts = self.election.contests.all() if self.election else ()
        return sum((part.budget for part in parts if part.budget), Fraction())

    @property
    def may(self) -> dict[str, bool]:
        """For templates: `{% if process.may.support %}`."""
        return {act.name.lower(): self.allows(act) for act in Act}

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)


def _phase_of(election: Election) -> Phase:
    if election.is_annulled:
        return Phase.ANNULLED
    if election.has_public_totals:
        return Phase.DELIVERING
    return Phase.VOTING if election.is_running and not election.is_overdue else Phase.COUNTING
