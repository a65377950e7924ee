from django.db import models

from deliberation.models.deliberation import Deliberation


class Report(models.Model):
    """The figures of a finished deliberation. They name nobody, and outlive its personal data."""

    deliberation = models.OneToOneField(Deliberation, models.CASCADE, related_name="report")
    job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True, blank=True)
    opinions = models.JSONField(default=dict, blank=True)
    digest = models.CharField(max_length=64, blank=True)
    """Of the options and rules with which the polls were counted. A draft's can still change."""
    version = models.CharField(max_length=32, blank=True)
    rooms = models.JSONField(default=dict, blank=True)
    """Meetings, ratings and praise, taken once: a second total would show what was erased."""

    def __str__(self) -> str:
        return f"Report of {self.deliberation}"
