"""Winning projects, from the result until they are built."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from budgets.models.districts import District
from budgets.models.processes import Process
from budgets.models.proposals import Proposal
from elections.models import Phase
from elections.models.fields import MoneyField


class Progress(models.TextChoices):
    WAITING = "waiting", _("Not started")
    PLANNING = "planning", _("Being planned")
    BUILDING = "building", _("Being built")
    BUILT = "built", _("Built")
    PAUSED = "paused", _("On hold")
    DROPPED = "dropped", _("Will not be built")


class ProjectQuerySet(models.QuerySet["Project"]):
    def public(self) -> Self:
        """An annulled vote shows no result, and a list of its projects would be one."""
        annulled = Q(option__contest__election__phase=Phase.ANNULLED)
        return self.exclude(annulled).exclude(proposal__is_hidden=True, option=None)

    def seen_by_all(self) -> Self:
        """For mail and its links, which pass no guard of the budget year."""
        return self.public().filter(process__is_public=True)


class Project(models.Model):
    process = models.ForeignKey(Process, models.CASCADE, "projects")
    proposal = models.OneToOneField(
        Proposal, models.SET_NULL, related_name="project", null=True, blank=True
    )
    option = models.OneToOneField(
        "elections.Option", models.SET_NULL, related_name="project", null=True, blank=True
    )
    origin = models.CharField(max_length=100, blank=True)
    """The platform and id from which it was imported."""
    title = models.TextField()
    description = models.TextField(blank=True)
    district = models.ForeignKey(District, models.SET_NULL, "projects", null=True, blank=True)
    address = models.CharField(max_length=200, blank=True)
    latitude = models.FloatField(null=True, blank=True)
    longitude = models.FloatField(null=True, blank=True)
    budget = MoneyField(null=True, blank=True)
    spent = MoneyField(null=True, blank=True)
    progress = models.CharField(max_length=16, choices=Progress, default=Progress.WAITING)
    """With `spent`, as the updates last gave it."""

    objects = ProjectQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["process", "origin"], condition=~Q(origin=""), name="project_moves_in_once"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        process = self.process
        return reverse("budgets:project", args=[process.organisation.slug, process.slug, self.pk])


class Update(models.Model):
    """Dated news of a project. A blank status or amount leaves the earlier one standing."""

    project = models.ForeignKey(Project, models.CASCADE, "updates")
    key = models.CharField(max_length=32)
    """Of the form, so that sending it twice posts once."""
    day = models.DateField()
    text = models.TextField(blank=True)
    progress = models.CharField(max_length=16, choices=Progress, blank=True)
    spent = MoneyField(null=True, blank=True)
    """In all, up to that day."""

    class Meta:
        ordering = ["-day", "-pk"]
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="update_posts_once")]

    def __str__(self) -> str:
        return f"Update {self.pk}"
