"""One budget year: its phases, its rules and its vote."""

from zoneinfo import ZoneInfo

from django.db import models

from elections.models.fields import MoneyField


class Process(models.Model):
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
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at", "-pk"]
        constraints = [
            models.UniqueConstraint(fields=["organisation", "slug"], name="process_slug_is_unique")
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)
