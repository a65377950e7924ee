"""The questions on a ballot, and their options."""

from dataclasses import replace

from django.db import models
from django.db.models import F, Q

from elections.engine import profile
from elections.engine.method import Method
from elections.engine.rules import BUDGET_RULES, SEAT_RULES, Rule
from elections.models.election import Election
from elections.models.fields import MoneyField


class Contest(models.Model):
    """One question on the ballot, with its own options, limits and count."""

    election = models.ForeignKey(Election, models.CASCADE, "contests")
    title = models.CharField(max_length=200, blank=True)
    seats = models.PositiveIntegerField(null=True, blank=True)
    budget = MoneyField(null=True, blank=True)
    """Neither seats nor budget is known for an uploaded file that does not state them."""
    rule = models.CharField(max_length=32, default="mes")
    rule_options = models.JSONField(default=dict, blank=True)
    """A `Method` as JSON, for what has no column here, such as a file's completion."""
    min_support = models.PositiveBigIntegerField(default=1)
    min_choices = models.PositiveIntegerField(default=1)
    max_choices = models.PositiveIntegerField(null=True, blank=True)
    within_budget = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                name="contest_has_seats_or_budget_not_both",
                condition=Q(seats__isnull=True) | Q(budget__isnull=True),
            ),
            models.CheckConstraint(
                name="contest_limits_are_in_order",
                condition=Q(max_choices__isnull=True) | Q(max_choices__gte=F("min_choices")),
            ),
        ]

    def __str__(self) -> str:
        return self.title or self.election.title

    @property
    def for_budget(self) -> bool:
        return self.budget is not None

    @property
    def is_countable(self) -> bool:
        return self.for_budget or self.seats is not None

    @property
    def rules(self) -> dict[str, Rule]:
        return BUDGET_RULES if self.for_budget else SEAT_RULES

    @property
    def counting_rule(self) -> Rule:
        return self.rules[self.rule]

    def method(self) -> Method:
        base = Method.from_json(self.rule_options) if self.rule_options else Method(self.rule)
        return replace(
            base,
            rule=self.rule,
            seats=self.seats,
            budget=self.budget,
            threshold=self.min_support,
            ties=replace(base.ties, seed=self.election.seed),
        )


class Option(models.Model):
    contest = models.ForeignKey(Contest, models.CASCADE, "options")
    key = models.TextField()
    """The id by which ballots, counts and files know it."""
    title = models.TextField()
    description = models.TextField(blank=True)
    cost = MoneyField(default=1)
    categories = models.JSONField(default=list, blank=True)
    district = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["contest", "key"], name="option_key_is_unique")
        ]

    def __str__(self) -> str:
        return self.title

    def for_engine(self) -> profile.Option:
        return profile.Option(self.key, self.cost, self.title, (*self.categories,), self.district)
