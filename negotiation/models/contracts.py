"""A mediated deal between two: what was proposed, offered and asked."""

from django.db import models

from negotiation.models.cases import Case, Party


class Mediation(models.Model):
    case = models.OneToOneField(Case, models.CASCADE, related_name="mediation")
    proposal = models.JSONField(null=True, blank=True)
    """The mediator's outcome. Null where none suits both, or there were too many to search."""
    is_tied = models.BooleanField(default=False)
    was_too_large = models.BooleanField(default=False)
    is_working = models.BooleanField(default=False)
    """The search was too long for a request, and `job` has not finished it yet."""
    job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True, blank=True)
    left_by = models.ForeignKey(Party, models.SET_NULL, "+", null=True, blank=True)
    revealing = models.ManyToManyField(Party, related_name="+", blank=True)
    """Those who agreed to have the frontier drawn. It takes both."""

    def __str__(self) -> str:
        return str(self.case)

    @property
    def rule(self) -> str:
        return str(self.case.terms.get("rule", "nash"))

    @property
    def on_the_table(self) -> "Suggestion | None":
        return self.suggestions.last()


class Suggestion(models.Model):
    """A deal put on the table. It replaces the one before, whose acceptance lapses."""

    mediation = models.ForeignKey(Mediation, models.CASCADE, "suggestions")
    number = models.PositiveIntegerField()
    by = models.ForeignKey(Party, models.CASCADE, "+", null=True, blank=True)
    """Null for the mediator."""
    outcome = models.JSONField()
    backers = models.ManyToManyField(Party, related_name="+", blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["mediation", "number"], name="one_suggestion_a_number")
        ]

    def __str__(self) -> str:
        return str(self.number)


class Query(models.Model):
    """A "why not this instead?", which only its asker sees."""

    party = models.ForeignKey(Party, models.CASCADE, "contract_queries")
    outcome = models.JSONField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return str(self.pk)
