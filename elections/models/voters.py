"""Who may vote. Nothing here is joined to a ballot."""

from django.db import models

from elections.models.election import Election


class CodeBatch(models.Model):
    """One press of "Make codes". The same form sent again finds it, and makes no more."""

    election = models.ForeignKey(Election, models.CASCADE, "code_batches")
    secret_hash = models.CharField(max_length=64, unique=True)
    size = models.PositiveIntegerField()
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.size} codes"


class Voter(models.Model):
    """One person's right to vote."""

    election = models.ForeignKey(Election, models.CASCADE, "voters")
    code_hash = models.CharField(max_length=64, unique=True)
    has_opened = models.BooleanField(default=False)
    has_voted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Voter {self.pk}"
