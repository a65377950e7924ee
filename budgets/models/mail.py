"""Who follows a project, and the mail that waits to be sent."""

import secrets

from django.db import models
from django.db.models import Q
from django.utils import timezone

from budgets.models.citizens import Citizen
from budgets.models.delivery import Project, Update
from budgets.models.proposals import Proposal


def new_follower_key() -> str:
    return secrets.token_urlsafe(16)


class Follower(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, "followers")
    email = models.EmailField()
    """In lower case."""
    language = models.CharField(max_length=16, blank=True)
    key = models.CharField(max_length=32, unique=True, default=new_follower_key)
    """In the links that confirm and stop."""
    is_confirmed = models.BooleanField(default=False)
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "email"], name="follows_once")]

    def __str__(self) -> str:
        return f"Follower {self.pk}"


class Notice(models.Model):
    """A message in the outbox. It is worded as it leaves, and then deleted."""

    citizen = models.ForeignKey(Citizen, models.CASCADE, "notices", null=True, blank=True)
    follower = models.ForeignKey(Follower, models.CASCADE, "notices", null=True, blank=True)
    proposal = models.ForeignKey(Proposal, models.CASCADE, "notices", null=True, blank=True)
    update = models.ForeignKey(Update, models.CASCADE, "notices", null=True, blank=True)
    step = models.CharField(max_length=32)
    details = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    """A worker that takes it moves this on, so that no other sends it meanwhile."""

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="notice_has_one_reader",
                condition=Q(citizen__isnull=True, follower__isnull=False)
                | Q(citizen__isnull=False, follower__isnull=True),
            )
        ]

    def __str__(self) -> str:
        return f"Notice {self.pk}"
