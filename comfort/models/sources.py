"""Where readings come from: uploaded files, and sensors that hold a token."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from comfort.models.buildings import Building


class Upload(models.Model):
    class Stage(models.TextChoices):
        CHECKING = "checking", _("Being checked")
        ASKING = "asking", _("Needs your answer")
        CHECKED = "checked", _("Ready to add")
        STORING = "storing", _("Being added")
        STORED = "stored", _("Added")
        REMOVING = "removing", _("Being taken out")

    building = models.ForeignKey(Building, models.CASCADE, "uploads")
    name = models.CharField(max_length=255)
    created_at = models.DateTimeField(auto_now_add=True)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.CHECKING)
    job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True)
    answers = models.JSONField(default=dict)
    question = models.JSONField(default=dict)
    preview = models.JSONField(default=dict)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_busy(self) -> bool:
        return self.job is not None and not self.job.finished

    @property
    def has_stored_any(self) -> bool:
        return self.stage in (self.Stage.STORING, self.Stage.STORED, self.Stage.REMOVING)

    @property
    def label(self) -> str:
        """Of its stored file."""
        return f"building/{self.building_id}/upload/{self.pk}/"


class Token(models.Model):
    building = models.ForeignKey(Building, models.CASCADE, "tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    may_post = models.BooleanField(default=False)
    may_read = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    used_on = models.DateField(null=True)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["building", "name"], name="token_names_differ")
        ]

    def __str__(self) -> str:
        return self.name
