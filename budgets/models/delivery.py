"""Winning projects, from the result until they are built."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from budgets.models.processes import Process
from budgets.models.proposals import Proposal
from elections.models.fields import MoneyField


class Progress(models.TextChoices):
    WAITING = "waiting", _("Not started")
    PLANNING = "planning", _("Being planned")
    BUILDING = "building", _("Being built")
    BUILT = "built", _("Built")
    PAUSED = "paused", _("On hold")
    DROPPED = "dropped", _("Will not be built")


class Project(models.Model):
    process = models.ForeignKey(Process, models.CASCADE, "projects")
    proposal = models.OneToOneField(
        Proposal, models.SET_NULL, related_name="project", null=True, blank=True
    )
    option = models.OneToOneField(
        "elections.Option", models.SET_NULL, related_name="project", null=True, blank=True
    )
    title = models.TextField()
    budget = MoneyField(null=True, blank=True)
    spent = MoneyField(default=0)
    progress = models.CharField(max_length=16, choices=Progress, default=Progress.WAITING)

    def __str__(self) -> str:
        return self.title
