"""What organisers did to a vote after it opened, and why, for everyone to read."""

from django.db import models

from elections.models.election import Election


class PublicAct(models.Model):
    election = models.ForeignKey(Election, models.CASCADE, "public_acts")
    kind = models.CharField(max_length=32)
    reason = models.TextField()
    at = models.DateTimeField(auto_now_add=True)
    details = models.JSONField(default=dict, blank=True)
    form_key = models.CharField(max_length=12, blank=True)
    """Of the form that asked for it, so that the same form does nothing a second time."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.kind
