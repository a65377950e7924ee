"""Something to share out, the people in it, and the plans made for it."""

import secrets
from collections.abc import Iterable, Sequence
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from allocations.engine.kinds import KINDS
from allocations.engine.problem import Problem
from allocations.engine.reading import LONGEST_NAME, read_problem
from allocations.engine.solving import Plan
from foundation.languages.models import Translatable


def new_key() -> str:
    return secrets.token_hex(6)


def new_secret() -> str:
    return secrets.token_hex(16)


class Allocation(Translatable):
    organisation = models.ForeignKey("access.Organisation", models.CASCADE, "allocations")
    key = models.CharField(max_length=12, unique=True, default=new_key)
    kind = models.CharField(max_length=20)
    title = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    data = models.JSONField(default=dict)
    """The organiser's settings and lists, as in a problem's file. They may be incomplete."""
    revision = models.PositiveIntegerField(default=0)
    """Goes up whenever the data or anybody's wishes change."""
    takes_wishes = models.BooleanField(default=True)
    published = models.ForeignKey("Version", models.SET_NULL, "+", null=True, blank=True)
    clash = models.JSONField(null=True, blank=True)
    """Why this revision has no plan: `rules` (templates and values), `more` and `irreducible`."""
    job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True, blank=True)
    mailing = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True, blank=True)
    touched_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("allocations:mine", args=[self.key])

    def name_lists(self) -> Iterable[Sequence[str]]:
        """Of tasks, tables, stops and slots. Not people's names, or anything that they write."""
        for sheet in self.declaration.sheets[1:]:
            for column in sheet.columns:
                if not (sheet.owner or column.numeric or column.refers):
                    yield [row.get(column.name, "") for row in self.data.get(sheet.name, [])]

    @property
    def declaration(self) -> type[Problem]:
        return KINDS[self.kind]

    @property
    def kind_title(self) -> str:
        return gettext(self.declaration.title)


class Person(models.Model):
    """One for each row of the kind's first list."""

    allocation = models.ForeignKey(Allocation, models.CASCADE, "people")
    name = models.CharField(max_length=LONGEST_NAME)
    former_names = models.JSONField(default=list, blank=True)
    """Earlier plans keep these, and erasure has to find them."""
    email = models.EmailField(blank=True)
    secret = models.CharField(max_length=32, default=new_secret)
    mailed_at = models.DateTimeField(null=True, blank=True)
    wishes = models.JSONField(default=dict, blank=True)
    """Their own rows, by list. These take the place of any that the organiser entered for them."""
    answered_at = models.DateTimeField(null=True, blank=True)
    shares_numbers = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["allocation", "name"], name="one_name_in_allocation")
        ]

    def __str__(self) -> str:
        return self.name

    def set_email(self, email: str, *, renew: bool = False) -> None:
        """A link that went to another address stops working."""
        if renew or (self.mailed_at and email != self.email):
            self.secret, self.mailed_at = new_secret(), None
        self.email = email


class Version(models.Model):
    """A plan with the problem that it solves. Neither ever changes."""

    allocation = models.ForeignKey(Allocation, models.CASCADE, "versions")
    number = models.PositiveIntegerField()
    revision = models.PositiveIntegerField()
    data = models.JSONField()
    result = models.JSONField()
    is_adopted = models.BooleanField(default=False)
    """It came from the answer to somebody's question."""
    published_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["allocation", "number"], name="one_plan_version")
        ]

    def __str__(self) -> str:
        return gettext("Version %(number)s") % {"number": self.number}

    @cached_property
    def problem(self) -> Problem:
        return read_problem(self.data)

    @cached_property
    def plan(self) -> Plan:
        return Plan.from_json(self.result)
