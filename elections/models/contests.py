"""The questions on a ballot, and their options."""

from dataclasses import replace
from fractions import Fraction

from django.db import models
from django.db.models import F, Q

from elections.engine import motions, profile
from elections.engine.method import Method
from elections.engine.rules import BUDGET_RULES, SEAT_RULES, Rule
from elections.models.election import Election
from elections.models.fields import MoneyField
from foundation.languages.models import Translatable


class Kind(models.TextChoices):
    """How a voter marks a contest. Up-to-k is approval with `max_choices`."""

    APPROVAL = "approval"
    KNAPSACK = "knapsack"
    POINTS = "points"
    RANKED = "ranked"
    MOTION = "motion"


def district_key(name: str) -> str:
    """Equal for two spellings of a district that differ only in case or spacing."""
    return " ".join(name.split()).casefold()


class Contest(Translatable):
    """One question on the ballot, with its own options, limits and count."""

    election = models.ForeignKey(Election, models.CASCADE, "contests")
    title = models.CharField(max_length=200, blank=True)
    description = models.TextField(blank=True)
    district = models.TextField(blank=True)
    """Empty for a contest that everyone votes in."""
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.APPROVAL)
    seats = models.PositiveIntegerField(null=True, blank=True)
    budget = MoneyField(null=True, blank=True)
    """Neither seats nor budget is known for an uploaded file that does not state them."""
    rule = models.CharField(max_length=32, default="mes")
    rule_options = models.JSONField(default=dict, blank=True)
    """A `Method` as JSON, for what has no column here, such as a file's completion."""
    min_support = models.PositiveBigIntegerField(default=1)
    min_choices = models.PositiveIntegerField(default=1)
    max_choices = models.PositiveIntegerField(null=True, blank=True)
    total_points = models.PositiveIntegerField(default=10)
    max_points = models.PositiveIntegerField(null=True, blank=True)
    """On a points ballot: what a voter shares out, and the most for one option."""
    category_limits = models.JSONField(default=dict, blank=True)
    """The most to spend, as the text of a fraction, by category."""
    exclusive = models.JSONField(default=list, blank=True)
    """Lists of option keys, of each of which at most one can win."""
    completion = models.CharField(max_length=16, blank=True)
    dearer_first = models.BooleanField(default=False)
    terms = models.JSONField(default=dict, blank=True)
    """A motion's `Terms` as JSON."""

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
        return self.title or self.district or self.election.title

    def shown_name(self) -> str:
        if title := self.shown("title"):
            return title
        return self.election.named(self.district) or self.election.shown_name()

    @property
    def for_budget(self) -> bool:
        return self.budget is not None

    @property
    def is_motion(self) -> bool:
        return self.kind == Kind.MOTION

    @property
    def within_budget(self) -> bool:
        return self.kind == Kind.KNAPSACK

    @property
    def takes_numbers(self) -> bool:
        return self.kind in (Kind.POINTS, Kind.RANKED)

    @property
    def most_for_one(self) -> int:
        """The most points that a ballot can give one option. A first choice gets just that."""
        if self.kind == Kind.RANKED:
            return self.max_choices or len(self.options.all())
        if self.kind == Kind.POINTS:
            return min(self.max_points or self.total_points, self.total_points)
        return 1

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
        limits = {name: Fraction(most) for name, most in self.category_limits.items()}
        withdrawn = sorted(option.key for option in self.options.all() if option.withdrawn)
        dearer_first = self.dearer_first or base.ties.dearer_first
        return replace(
            base,
            rule=self.rule,
            seats=self.seats,
            budget=self.budget,
            threshold=self.min_support,
            withdrawn=(*base.withdrawn, *withdrawn),
            category_limits={**base.category_limits, **limits},
            exclusive=(*base.exclusive, *map(tuple, self.exclusive)),
            completion=self.completion or base.completion,
            ties=replace(base.ties, seed=self.election.seed, dearer_first=dearer_first),
        )

    def motion_terms(self) -> motions.Terms:
        return motions.Terms.from_json(self.terms)


class Option(Translatable):
    contest = models.ForeignKey(Contest, models.CASCADE, "options")
    key = models.TextField()
    """The id by which ballots, counts and files know it."""
    title = models.TextField()
    description = models.TextField(blank=True)
    cost = MoneyField(default=1)
    categories = models.JSONField(default=list, blank=True)
    district = models.TextField(blank=True)
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["contest", "key"], name="option_key_is_unique")
        ]

    def __str__(self) -> str:
        return self.title

    def for_engine(self) -> profile.Option:
        return profile.Option(self.key, self.cost, self.title, (*self.categories,), self.district)

    def for_reader(self) -> profile.Option:
        """For the engine's sentences, never for a count or a file."""
        return replace(self.for_engine(), name=self.shown("title"))
