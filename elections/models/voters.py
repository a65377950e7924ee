"""Who may vote. Nothing here is joined to a ballot, or says when anybody voted."""

import secrets

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext

from elections.models.election import Election
from elections.models.rolls import RollUpload


def new_voter_key() -> str:
    return secrets.token_hex(16)


class CodeBatch(models.Model):
    """One press of "Make codes". The same form sent again finds it, and makes no more."""

    election = models.ForeignKey(Election, models.CASCADE, "code_batches")
    secret_hash = models.CharField(max_length=64, unique=True)
    size = models.PositiveIntegerField()
    district = models.TextField(blank=True)
    for_roll = models.BooleanField(default=False)
    revoked = models.BooleanField(default=False)
    made_at = models.DateTimeField(auto_now_add=True)
    job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.size} codes"


class VoterManager(models.Manager["Voter"]):
    def get_queryset(self) -> models.QuerySet["Voter"]:
        """A roll is written in many short transactions, and its people appear all at once.

        A subquery and not a join, which would make a conditional update unsafe on PostgreSQL.
        """
        unfinished = RollUpload.objects.filter(state__in=RollUpload.HIDDEN)
        return super().get_queryset().exclude(roll__in=unfinished)


class Voter(models.Model):
    """One person's right to vote, whichever way they come in."""

    class Source(models.TextChoices):
        CODE = "code"
        ROLL = "roll"
        SIGN_IN = "sign-in"
        BROWSER = "browser"

    election = models.ForeignKey(Election, models.CASCADE, "voters")
    source = models.CharField(max_length=8, choices=Source, default=Source.CODE)
    roll = models.ForeignKey(RollUpload, models.CASCADE, "people", null=True, blank=True)
    batch = models.ForeignKey(CodeBatch, models.SET_NULL, "voters", null=True, blank=True)
    key = models.CharField(max_length=32, default=new_voter_key)
    """A secret that never changes and never leaves the server."""
    issue = models.PositiveIntegerField(default=0)
    """Goes up at each revocation or reissue, which ends every earlier pass."""
    link_issue = models.PositiveIntegerField(default=0)
    """With `key`, gives the code in the mailed link, so that a reminder can repeat it."""
    district = models.TextField(blank=True)
    traits = models.JSONField(default=dict, blank=True)
    """Text by heading, from the columns that the organiser chose to keep for mixing groups."""
    has_opened = models.BooleanField(default=False)
    has_voted = models.BooleanField(default=False)
    on_paper = models.BooleanField(default=False)
    revoked = models.BooleanField(default=False)
    erased = models.BooleanField(default=False)

    name = models.TextField(blank=True)
    plain_name = models.TextField(blank=True)
    """Without case or accents, for searching."""
    address = models.TextField(blank=True)
    email = models.TextField(blank=True)
    mail_problem = models.CharField(max_length=8, blank=True)
    is_invited = models.BooleanField(default=False)
    wants_mail = models.BooleanField(default=True, db_default=True)
    shares_email = models.BooleanField(default=False)
    """With someone who has been erased, and so can no longer be seen to share it."""

    code_hash = models.CharField(max_length=64, blank=True)
    link_hash = models.CharField(max_length=64, blank=True)
    subject_hash = models.CharField(max_length=32, blank=True)
    """Of the account or the browser, for someone who is on no roll."""
    identity_hash = models.CharField(max_length=32, blank=True)
    birth_hash = models.CharField(max_length=32, blank=True)
    email_hash = models.CharField(max_length=32, blank=True)
    name_hash = models.CharField(max_length=32, blank=True)
    former_hashes = models.TextField(blank=True)
    """Those four before each correction, a line each, so that the old row is not added again."""

    objects = VoterManager()
    with_unfinished = models.Manager["Voter"]()

    class Meta:
        # Each hash but a code's includes its vote. `hashed` makes the query that uses these.
        constraints = [
            models.UniqueConstraint(
                fields=[field], condition=Q(**{f"{field}__gt": ""}), name=f"one_voter_per_{field}"
            )
            for field in ("code_hash", "link_hash", "subject_hash", "identity_hash")
        ]
        indexes = [
            models.Index(fields=["email_hash"], condition=Q(email_hash__gt=""), name="voter_email")
        ]

    def __str__(self) -> str:
        return f"Voter {self.pk}"

    @property
    def label(self) -> str:
        """Enough for a poll worker to tell this person from a namesake."""
        if not (self.name or self.email):
            return gettext("Voter number %(number)s") % {"number": self.pk}
        parts = [self.name, *(self.address.splitlines() or [self.email])]
        return ", ".join(filter(None, parts))


def hashed(field: str, value: str | models.Expression) -> Q:
    """Matches no blank, and says so in the words that let SQLite use a partial index."""
    return Q(**{field: value, f"{field}__gt": ""})
