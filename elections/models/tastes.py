"""A member's personal model. No page or export shows it to anybody else."""

from django.db import models

from elections.engine.virtual.pairs import Comparison
from elections.models.series import SeriesMember


class Taste(models.Model):
    member = models.OneToOneField(SeriesMember, models.CASCADE, related_name="taste")
    answers = models.JSONField(default=list, blank=True)
    """Each holds the values that were shown, so describing an option anew changes none."""
    weights = models.JSONField(default=dict, blank=True)
    """Learned with each answer, so that deciding a round fits nothing."""
    approves = models.CharField(max_length=16, blank=True)
    """How it votes. Empty while the member has not let it."""

    def __str__(self) -> str:
        return str(self.member_id)

    @property
    def comparisons(self) -> list[Comparison]:
        return [Comparison(**answer) for answer in self.answers]
