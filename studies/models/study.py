"""A study, its draft, and the frozen versions that people take."""

import json
import secrets
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from elections.models.election import new_key

if TYPE_CHECKING:
    from studies.definition.design import Design


def new_secret() -> str:
    return secrets.token_hex(16)


class Study(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft", _("Draft")
        OPEN = "open", _("Open")
        PAUSED = "paused", _("Paused")
        CLOSED = "closed", _("Closed")

    organisation = models.ForeignKey("access.Organisation", models.CASCADE, "studies")
    key = models.CharField(max_length=12, unique=True, default=new_key)
    title = models.CharField(max_length=500)
    team = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="studies")
    """Nobody else sees its data, whatever their role."""
    state = models.CharField(max_length=8, choices=State, default=State.DRAFT)
    draft = models.JSONField()
    """A `Design` as JSON. Its parts are each valid, but may not yet fit together."""
    seed = models.CharField(max_length=32, default=new_secret)
    board_secret = models.CharField(max_length=32, blank=True)
    """In the ethics board's link, which shows the protocol and previews. Empty for no link."""
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("studies:overview", args=[self.organisation.slug, self.key])

    def start_url(self) -> str:
        return reverse("studies:start", args=[self.key])

    def live_version(self) -> "Version | None":
        """The one that newcomers get."""
        return self.versions.filter(number__isnull=False).order_by("number").last()


class Version(models.Model):
    """Never changed once made."""

    study = models.ForeignKey(Study, models.CASCADE, "versions")
    number = models.PositiveIntegerField(null=True, blank=True)
    """None for a copy of the draft that only previews and bots go through."""
    definition = models.TextField()
    """A `Design` as JSON, with every default written out, so that no release changes it."""
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["study", "number"], condition=Q(number__isnull=False), name="study_versions"
            )
        ]

    def __str__(self) -> str:
        return f"Version {self.number} of {self.study}"

    @cached_property
    def design(self) -> "Design":
        return _read(self.definition)


@lru_cache(maxsize=64)
def _read(definition: str) -> "Design":
    from studies.definition.design import Design  # Steps import these models.

    return Design.model_validate(json.loads(definition))
