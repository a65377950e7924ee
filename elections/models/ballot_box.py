"""What was voted. Nothing here is joined to a voter."""

from django.db import models

from elections.models.election import Election


class Ballot(models.Model):
    """Holds no voter, address, time or serial number, and must never be given one."""

    tracker = models.CharField(max_length=64, primary_key=True)
    election = models.ForeignKey(Election, models.CASCADE, "ballots")
    marks = models.JSONField()
    """Points by option key, by contest id. An approval is one point."""
    binding = models.CharField(max_length=64, blank=True, default="")
    """Lets its own voter replace it (`receipts.binding_of`). Emptied at closing."""

    def __str__(self) -> str:
        return "Ballot"


class HeadCount(models.Model):
    """How many voters gave one answer about themselves. Never who, nor how they voted."""

    election = models.ForeignKey(Election, models.CASCADE, "head_counts")
    question = models.CharField(max_length=16)
    answer = models.CharField(max_length=16, blank=True)
    people = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["election", "question", "answer"], name="one_count_for_each_answer"
            )
        ]

    def __str__(self) -> str:
        return f"{self.question}: {self.answer}"
