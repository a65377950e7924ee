"""What is being decided: an election, its contests and their options."""

import hashlib
import secrets
from dataclasses import replace
from typing import Self
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from elections.engine import profile
from elections.engine.method import Method
from elections.engine.rules import BUDGET_RULES, SEAT_RULES, Rule
from elections.models.fields import MoneyField
from elections.models.phases import ALLOWED, Act, Phase, phases_allowing

KEY_PATTERN = "[0-9a-f]{12}"


def new_key() -> str:
    return secrets.token_hex(6)


class ElectionQuerySet(models.QuerySet["Election"]):
    def public(self) -> Self:
        """An uploaded election was never open here, so it stays private until published."""
        held_here = Q(uploaded=False, phase__in=phases_allowing(Act.SEE_IN_PUBLIC))
        return self.filter(held_here | Q(phase__in=phases_allowing(Act.SEE_TOTALS_IN_PUBLIC)))


class Election(models.Model):
    organisation = models.ForeignKey("access.Organisation", models.CASCADE, "elections")
    key = models.CharField(max_length=12, unique=True, default=new_key)
    title = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    timezone = models.CharField(max_length=64)
    currency = models.TextField(blank=True)
    opens_at = models.DateTimeField(null=True, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True)
    """The dates planned; once passed, the dates on which it happened."""
    missed_opening = models.BooleanField(default=False)
    phase = models.CharField(max_length=16, choices=Phase, default=Phase.DRAFT)
    uploaded = models.BooleanField(default=False)
    seed = models.TextField(blank=True)
    """For the lot that breaks ties. Drawn at opening, and shown only with the result."""
    count_job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ElectionQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("elections:vote", args=[self.key])

    def allows(self, act: Act) -> bool:
        return act in ALLOWED[self.phase]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def seed_digest(self) -> str:
        """Public from the opening, so that anyone can tell that the seed was not changed."""
        return hashlib.sha256(self.seed.encode()).hexdigest()

    @property
    def is_editable(self) -> bool:
        return self.allows(Act.EDIT)

    @property
    def is_deletable(self) -> bool:
        return self.is_editable or self.is_recountable

    @property
    def is_recountable(self) -> bool:
        """The rule of a vote held here is frozen; that of an uploaded file is not."""
        return self.uploaded and self.allows(Act.COUNT)

    @property
    def is_overdue(self) -> bool:
        return self.closes_at is not None and self.closes_at <= timezone.now()

    @property
    def takes_ballots(self) -> bool:
        """False from the closing time on, even if the worker has yet to close the vote."""
        return self.allows(Act.CAST) and not self.is_overdue

    @property
    def takes_new_codes(self) -> bool:
        return self.allows(Act.MAKE_CODES)

    @property
    def has_totals(self) -> bool:
        return self.allows(Act.SEE_TOTALS)

    @property
    def has_public_totals(self) -> bool:
        return self.allows(Act.SEE_TOTALS_IN_PUBLIC)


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
