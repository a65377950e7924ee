"""What has been worked out from an official result. It all goes when the result does."""

from functools import cached_property

from django.db import models
from pydantic import TypeAdapter

from elections.models import Result
from explanations.allocations.models import Inquiry  # noqa: F401  (so that Django finds it)
from explanations.engine.votes.facts import Reason
from explanations.engine.votes.what_if import WhatIf
from explanations.policies.models import CarSurvey  # noqa: F401  (so that Django finds it)

REASON_JSON = TypeAdapter(Reason)
WHAT_IF_JSON = TypeAdapter(WhatIf)


class Work(models.Model):
    """How far the explaining of one result has come."""

    result = models.OneToOneField(Result, models.CASCADE, related_name="explaining")
    job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True)
    """The latest: work that gives way to another job carries on in a new one."""
    seconds_searched = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"Explaining {self.result}"


class Part(models.Model):
    """One entry of `explanations.parts.PARTS`, worked out."""

    result = models.ForeignKey(Result, models.CASCADE, "parts")
    name = models.CharField(max_length=32)
    value = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["result", "name"], name="one_of_each_part")]

    def __str__(self) -> str:
        return self.name


class OptionReason(models.Model):
    result = models.ForeignKey(Result, models.CASCADE, "reasons")
    key = models.TextField()
    won = models.BooleanField()
    reason_json = models.JSONField()
    what_if_json = models.JSONField(null=True)
    """Null for a winner, and for a loser until the search has reached it."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["result", "key"], name="one_reason_for_each_option")
        ]

    def __str__(self) -> str:
        return self.key

    @cached_property
    def reason(self) -> Reason:
        return REASON_JSON.validate_python(self.reason_json)

    @cached_property
    def what_if(self) -> WhatIf | None:
        return self.what_if_json and WHAT_IF_JSON.validate_python(self.what_if_json)
