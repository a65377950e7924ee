"""What review adds to a proposal: staff's assessment, the author's appeal, anybody's reports."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from budgets.models.proposals import Proposal


class Assessment(models.Model):
    proposal = models.OneToOneField(Proposal, models.CASCADE, related_name="assessment")
    note = models.TextField(blank=True)
    """For staff only."""
    is_citywide = models.BooleanField(default=False)
    """Everyone votes on it, even if its district has a part of the ballot to itself."""

    def __str__(self) -> str:
        return f"Assessment {self.pk}"


class Appeal(models.Model):
    """One to a proposal, so nobody appeals twice."""

    proposal = models.OneToOneField(Proposal, models.CASCADE, related_name="appeal")
    text = models.TextField(blank=True)
    """For the author and staff only. Emptied when the author's data is erased."""
    against = models.TextField()
    """The reason first given, which the answer replaces on the proposal."""
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Appeal {self.pk}"


class Ground(models.TextChoices):
    ABUSE = "abuse", _("It is abusive or hateful")
    PRIVATE = "private", _("It shows someone’s private details")
    SPAM = "spam", _("It is an advert or spam")
    OTHER = "other", _("Something else")


class Report(models.Model):
    """It names no sender, and is deleted once a moderator has dealt with it."""

    proposal = models.ForeignKey(Proposal, models.CASCADE, "reports")
    form_key = models.CharField(max_length=12)
    ground = models.CharField(max_length=16, choices=Ground)
    text = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["proposal", "form_key"], name="one_report_per_form")
        ]

    def __str__(self) -> str:
        return f"Report {self.pk}"
