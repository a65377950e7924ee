"""What citizens propose, and who supports it."""

from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from budgets.models.citizens import Citizen
from budgets.models.districts import District
from budgets.models.processes import Process
from elections.models.fields import MoneyField


class Standing(models.TextChoices):
    DRAFT = "draft", _("Not sent yet")
    SENT = "sent", _("Waiting for review")
    ADMITTED = "admitted", _("Admitted to the vote")
    REJECTED = "rejected", _("Not admitted")
    APPEALED = "appealed", _("Under appeal")
    MERGED = "merged", _("Joined with another")
    WITHDRAWN = "withdrawn", _("Withdrawn")


class ProposalQuerySet(models.QuerySet["Proposal"]):
    def public(self) -> Self:
        return self.filter(is_hidden=False).exclude(standing=Standing.DRAFT)


class Proposal(models.Model):
    process = models.ForeignKey(Process, models.CASCADE, "proposals")
    number = models.PositiveIntegerField(null=True, blank=True)
    """Within the process, given when it is sent."""
    author = models.ForeignKey(Citizen, models.SET_NULL, "proposals", null=True, blank=True)
    signature = models.CharField(max_length=100, blank=True)
    """The name that the author chose to show."""
    title = models.CharField(max_length=200)
    text = models.TextField()
    category = models.CharField(max_length=100, blank=True)
    district = models.ForeignKey(District, models.SET_NULL, "proposals", null=True, blank=True)
    address = models.CharField(max_length=200, blank=True)
    latitude = models.FloatField(null=True, blank=True)
    longitude = models.FloatField(null=True, blank=True)
    rough_cost = MoneyField(null=True, blank=True)
    cost = MoneyField(null=True, blank=True)
    """As the organisers worked it out."""
    support_count = models.PositiveIntegerField(default=0)
    """Its supports here, and those that it brought from another platform."""
    imported_supports = models.PositiveIntegerField(default=0)
    origin = models.CharField(max_length=100, blank=True)
    """The platform and id from which it was imported."""
    standing = models.CharField(max_length=16, choices=Standing, default=Standing.DRAFT)
    reason = models.TextField(blank=True)
    decided_at = models.DateTimeField(null=True, blank=True)
    is_hidden = models.BooleanField(default=False)
    reviewer = models.ForeignKey("access.User", models.SET_NULL, "+", null=True, blank=True)
    merged_into = models.ForeignKey("self", models.SET_NULL, "merged", null=True, blank=True)
    option = models.OneToOneField(
        "elections.Option", models.SET_NULL, related_name="proposal", null=True, blank=True
    )
    created_at = models.DateTimeField(default=timezone.now)

    objects = ProposalQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["process", "number"], name="proposal_number_is_unique")
        ]

    def __str__(self) -> str:
        return self.title


class Support(models.Model):
    proposal = models.ForeignKey(Proposal, models.CASCADE, "supports")
    citizen = models.ForeignKey(Citizen, models.SET_NULL, "supports", null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["proposal", "citizen"], name="one_support_each")
        ]

    def __str__(self) -> str:
        return f"Support {self.pk}"
