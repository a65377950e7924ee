"""Briefing papers and videos on a stage's agenda."""

from pathlib import PurePath
from urllib.parse import urlsplit

from django.db import models
from django.urls import reverse

from deliberation.models.deliberation import Stage
from elections.models.election import new_key

VIDEO_SUFFIXES = ("mp4", "webm")
SUFFIXES = (
    *("pdf", "docx", "odt", "pptx", "odp", "xlsx", "ods", "txt"),
    *("png", "jpg", "jpeg", "mp3", *VIDEO_SUFFIXES),
)
"""No web page, drawing with scripts, program or document with macros."""


def suffix_of(file_name: str) -> str:
    return PurePath(file_name).suffix.lower().removeprefix(".")


class Attachment(models.Model):
    """A link or a stored file."""

    stage = models.ForeignKey(Stage, models.CASCADE, "attachments")
    key = models.CharField(max_length=12, default=new_key)
    """Made with the form, so that the same form sent twice attaches once."""
    title = models.CharField(max_length=200)
    link = models.URLField(max_length=500, blank=True)
    suffix = models.CharField(max_length=8, blank=True)
    size = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["stage", "key"], name="attached_once")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("deliberation:attachment", args=[self.stage.deliberation.key, self.pk])

    @property
    def staff_url(self) -> str:
        return self.stage.deliberation.staff_url("staff_attachment", self.pk)

    @property
    def file_label(self) -> str:
        return f"agenda/{self.stage_id}/{self.key}"

    @property
    def host(self) -> str:
        return urlsplit(self.link).hostname or ""

    @property
    def is_video(self) -> bool:
        return self.suffix in VIDEO_SUFFIXES
