"""People whom a waiting room brought together."""

from django.db import models

from studies.models.participants import Mode, Participant
from studies.models.study import Version


class Group(models.Model):
    version = models.ForeignKey(Version, models.CASCADE, "groups")
    mode = models.CharField(max_length=16, choices=Mode)
    arm = models.CharField(max_length=40, blank=True)
    page = models.CharField(max_length=82)
    number = models.PositiveIntegerField()
    """Counts from 1 in each study and mode, across versions."""
    members = models.ManyToManyField(Participant, related_name="groups")
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Group {self.number}"
