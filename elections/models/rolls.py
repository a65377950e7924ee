"""Uploads of the roll, and mail sent to it."""

from django.db import models

from elections.models.election import Election, new_key


class RollUpload(models.Model):
    class State(models.TextChoices):
        READING = "reading"
        ASKING = "asking"
        PREVIEW = "preview"
        STORING = "storing"
        STORED = "stored"
        DROPPED = "dropped"

    HIDDEN = (State.STORING, State.DROPPED)

    election = models.ForeignKey(Election, models.CASCADE, "roll_uploads")
    key = models.CharField(max_length=12, unique=True, default=new_key)
    filename = models.TextField()
    state = models.CharField(max_length=8, choices=State, default=State.READING, db_index=True)
    date_order = models.CharField(max_length=3, blank=True)
    preview = models.JSONField(default=dict)
    """Counts, columns and notes. The doubtful rows are in a sealed file, beside the upload."""
    basis = models.CharField(max_length=64, blank=True)
    """A digest of what the preview rested on, which must still hold when the rows are stored."""
    added = models.PositiveIntegerField(default=0)
    job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True, blank=True)
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Roll {self.key}"


class Mailing(models.Model):
    """One round of invitations or reminders. It keeps no list of who had yet to vote."""

    election = models.ForeignKey(Election, models.CASCADE, "mailings")
    key = models.CharField(max_length=12, unique=True)
    is_reminder = models.BooleanField(default=False)
    subject = models.CharField(max_length=200)
    text = models.TextField()
    address = models.TextField()
    """Of the page that takes codes."""
    language = models.CharField(max_length=16)
    reached = models.BigIntegerField(default=0)
    """The last voter taken in hand, so that a job that starts again goes on after them."""
    sent = models.PositiveIntegerField(default=0)
    failed = models.PositiveIntegerField(default=0)
    job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True, blank=True)
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Mailing {self.key}"
