"""What is on the table in a choice for many or a division, and what each party makes of it."""

from django.db import models

from negotiation.models.cases import Case, Party


class Plan(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, "plans")
    number = models.PositiveIntegerField()
    """The mediator's is 0."""
    author = models.ForeignKey(Party, models.SET_NULL, "+", null=True, blank=True)
    picks = models.JSONField(default=list, blank=True)
    """The one option chosen, or for each good its party's id or None. Empty until worked out."""
    checks = models.JSONField(default=dict, blank=True)
    """Of the mediator's: the lot's seed, the version, and what was proved. Nobody's numbers."""
    job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True, blank=True)
    is_agreed = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["case", "number"], name="one_plan_a_number"),
            models.UniqueConstraint(
                fields=["case"], condition=models.Q(is_agreed=True), name="one_agreed_plan"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.case} ({self.number})"


class Stance(models.Model):
    """The one plan that a party accepts for now, or None for none of them."""

    party = models.OneToOneField(Party, models.CASCADE, related_name="stance")
    plan = models.ForeignKey(Plan, models.CASCADE, "stances", null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.party}: {self.plan}"


class Doubt(models.Model):
    """A "why not this instead?" about the mediator's plan, with all that it tells of others."""

    party = models.ForeignKey(Party, models.CASCADE, "doubts")
    wanted = models.PositiveSmallIntegerField()
    given = models.PositiveSmallIntegerField(null=True, blank=True)
    answer = models.BooleanField(null=True, blank=True)
    """For a choice, whether most others would lose. For a division, whether welfare would rise."""

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.party}: {self.wanted}"
