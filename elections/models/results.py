from functools import cached_property

from django.db import models
from django.db.models import Q

from elections.engine.result import Count
from elections.models.contests import Contest


class Result(models.Model):
    """A contest under one rule: what reproduces the count, and all that its page shows."""

    contest = models.ForeignKey(Contest, models.CASCADE, "results")
    rule = models.CharField(max_length=32)
    official = models.BooleanField()
    count_json = models.JSONField(null=True, blank=True)
    failure = models.JSONField(null=True, blank=True)
    """Why there is no count, as a stored message."""
    digest = models.CharField(max_length=64)
    version = models.CharField(max_length=32)
    voters = models.PositiveBigIntegerField()
    votes = models.JSONField()
    points = models.JSONField(null=True, blank=True)
    """Totals by option key. Points only where ballots carry them."""
    voters_with_nothing = models.PositiveBigIntegerField(null=True, blank=True)
    mean_winners = models.FloatField(null=True, blank=True)

    class Meta:
        ordering = ["-official", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["contest", "rule"], name="one_result_for_each_rule"),
            models.UniqueConstraint(
                fields=["contest"], condition=Q(official=True), name="one_official_result"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.contest} ({self.rule})"

    @cached_property
    def count(self) -> Count | None:
        return None if self.count_json is None else Count.from_json(self.count_json)
