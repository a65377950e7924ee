"""A group that decides again and again: its members, options, rounds and their answers."""

import secrets
from collections.abc import Iterable, Sequence

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from elections.models.election import new_key
from foundation.languages.models import Translatable


def new_secret() -> str:
    return secrets.token_hex(16)


class Series(Translatable):
    organisation = models.ForeignKey("access.Organisation", models.CASCADE, "series")
    key = models.CharField(max_length=32, unique=True, default=new_key)
    title = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    rule = models.CharField(max_length=16)
    is_named = models.BooleanField(default=False)
    """Members see who approved what. Like the rule, it is fixed when the series is made."""
    features = models.JSONField(default=list, blank=True)
    """What its options are described by, for members' personal models."""
    opens_at = models.DateTimeField(null=True, blank=True, db_index=True)
    """When the clock opens the drafted rounds."""
    closes_at = models.DateTimeField(null=True, blank=True, db_index=True)
    """When the clock decides the open rounds."""
    repeat_days = models.PositiveSmallIntegerField(null=True, blank=True)
    """If set, deciding opens the same rounds again, to close this many days later."""
    job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True, blank=True)
    """The latest count."""
    touched_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("series:home", args=[self.key])

    def name_lists(self) -> Iterable[Sequence[str]]:
        """By name, so that a round which comes again is translated already."""
        options = list(self.options.all())
        yield [option.name for option in options]
        yield from ([title] for title in self.rounds.values_list("title", flat=True))
        yield [feature["name"] for feature in self.features]
        for feature in self.features:
            values = {option.features.get(feature["key"]) for option in options}
            yield sorted(value for value in values if isinstance(value, str))


class SeriesMember(models.Model):
    series = models.ForeignKey(Series, models.CASCADE, "members")
    name = models.CharField(max_length=80)
    email = models.EmailField(blank=True)
    weight = models.PositiveIntegerField(default=1)
    secret = models.CharField(max_length=32, default=new_secret)
    """With the site's key, this gives their private link."""
    mailed_at = models.DateTimeField(null=True, blank=True)
    claimed_at = models.DateTimeField(null=True, blank=True)
    claimed_by = models.CharField(max_length=64, blank=True)
    has_left = models.BooleanField(default=False)
    is_erased = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class SeriesOption(models.Model):
    """One row for a name, however many rounds offer it."""

    series = models.ForeignKey(Series, models.CASCADE, "options")
    name = models.CharField(max_length=120)
    features = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["series", "name"], name="series_option_once")
        ]

    def __str__(self) -> str:
        return self.name


class SeriesRound(models.Model):
    """One choice. The rounds that are open at one time are decided together."""

    class State(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        CLOSED = "closed"
        DECIDED = "decided"

    series = models.ForeignKey(Series, models.CASCADE, "rounds")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=200, blank=True)
    options = models.ManyToManyField(SeriesOption, "rounds")
    state = models.CharField(max_length=8, choices=State, default=State.DRAFT)
    decided_at = models.DateTimeField(null=True, blank=True)
    winner = models.ForeignKey(SeriesOption, models.RESTRICT, "wins", null=True, blank=True)
    """None in a decided round if nobody approved anything."""
    majority_winner = models.ForeignKey(SeriesOption, models.RESTRICT, "+", null=True, blank=True)
    account = models.JSONField(default=dict, blank=True)
    """How it was decided, written once. Pages read this and never decide."""

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["series", "number"], name="series_round_once")
        ]

    def __str__(self) -> str:
        return self._called(self.title)

    def shown_name(self) -> str:
        return self._called(self.series.named(self.title))

    def _called(self, title: str) -> str:
        if title:
            return gettext("Round %(number)s: %(title)s") % {"number": self.number, "title": title}
        return gettext("Round %(number)s") % vars(self)


class Approval(models.Model):
    """A member's answer in one round. A member without one is absent from it."""

    round = models.ForeignKey(SeriesRound, models.CASCADE, "approvals")
    member = models.ForeignKey(SeriesMember, models.CASCADE, "approvals")
    options = models.JSONField(default=list, blank=True)
    """Primary keys of the options that they approve."""
    weight = models.PositiveIntegerField(default=1)
    """The member's weight, copied when the round closes."""
    by_model = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "member"], name="approval_once")]

    def __str__(self) -> str:
        return f"{self.round_id}: {self.member_id}"
