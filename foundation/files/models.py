import uuid
from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse

from foundation.access.models import Organisation


def folder() -> Path:
    return Path(settings.MEDIA_ROOT) / "stored"


class StoredFile(models.Model):
    """A whole file on the disk. The row exists only once its last byte is there."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="stored_files")
    label = models.CharField(max_length=200)
    name = models.TextField()
    permission = models.CharField(max_length=40)
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64)
    details = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organisation", "label"], name="one_file_per_label")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("files:download", args=[self.organisation.slug, self.pk])

    @property
    def path(self) -> Path:
        return folder() / self.pk.hex


class Pairing(models.Model):
    """The one data folder and secret key that belong with this PostgreSQL database."""

    folder = models.CharField(max_length=32)
    key = models.CharField(max_length=64)
    """A keyed hash, not the key."""

    def __str__(self) -> str:
        return self.folder
