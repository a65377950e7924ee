"""Who took part, and what they answered. No address, name or panel id is kept here."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from elections.models.election import new_key
from studies.models.study import Study, Version, new_secret


class Mode(models.TextChoices):
    """Data of two modes is never counted, grouped, analysed or exported together."""

    REAL = "real", _("People")
    SIMULATED = "simulated", _("Bots")
    PREVIEW = "preview", _("Previews")


class Participant(models.Model):
    class Status(models.TextChoices):
        ACTIVE = "active", _("Taking part")
        COMPLETED = "completed", _("Completed")
        DROPPED = "dropped", _("Dropped out")
        DECLINED = "declined", _("Did not consent")
        SCREENED_OUT = "screened_out", _("Screened out")
        OVER_QUOTA = "over_quota", _("Quota was full")
        WITHDRAWN = "withdrawn", _("Withdrew")

    study = models.ForeignKey(Study, models.CASCADE, "participants")
    version = models.ForeignKey(Version, models.CASCADE, "participants")
    mode = models.CharField(max_length=16, choices=Mode)
    key = models.CharField(max_length=12, unique=True, default=new_key)
    """Names the row in exports."""
    secret = models.CharField(max_length=32, unique=True, default=new_secret)
    """Lets its holder go on, or withdraw."""
    status = models.CharField(max_length=16, choices=Status, default=Status.ACTIVE)
    arm = models.CharField(max_length=40, blank=True)
    orders = models.JSONField(default=dict, blank=True)
    """Names of conditions, in order, by factor."""
    assigned_at = models.DateTimeField(null=True, blank=True)
    """When the arm and orders were drawn. All three outlast a withdrawal, for the flow table."""
    started_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["study", "mode", "status"], name="participant_status")]

    def __str__(self) -> str:
        return self.key

    @property
    def may_go_on(self) -> bool:
        return self.status in (self.Status.ACTIVE, self.Status.DROPPED)


class PageRecord(models.Model):
    """Made when a page is first shown. One conditional update finishes it, so only once."""

    participant = models.ForeignKey(Participant, models.CASCADE, "pages")
    page = models.CharField(max_length=82)
    shown_at = models.DateTimeField(default=timezone.now)
    done_at = models.DateTimeField(null=True, blank=True)
    timed_out = models.BooleanField(default=False)
    language = models.CharField(max_length=8, blank=True)
    """The one in which it was last shown."""
    values = models.JSONField(default=dict, blank=True)
    """By column."""
    is_hidden = models.BooleanField(default=False)
    """Answered before somebody came back with a panel id alone, which others may know."""
    state = models.JSONField(default=dict, blank=True)
    """The step's own, between showing and finishing: attempts so far, say.

    What it keeps under "draft" goes when earlier answers are hidden.
    """
    draft = models.TextField(blank=True)
    """What has been filled in and not yet sent, as a query string."""
    last_sent = models.JSONField(default=dict, blank=True)
    """Enough of the latest submission to know it if it comes again."""

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["participant", "page"], name="each_page_once")
        ]

    def __str__(self) -> str:
        return self.page
