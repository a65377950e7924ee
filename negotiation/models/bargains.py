"""Offers back and forth: between the parties to a case, or between agents in bulk."""

from django.db import models
from django.urls import reverse

from negotiation.engine.scenario import Outcome
from negotiation.models.cases import Case, Party


class Bargain(models.Model):
    """Changed only while its case is locked."""

    case = models.OneToOneField(Case, models.CASCADE, related_name="bargain")
    opener = models.ForeignKey(Party, models.CASCADE, "+")
    offers = models.JSONField(default=list)
    """In order. The two parties take turns, starting with the opener."""
    offers_made = models.PositiveSmallIntegerField(default=0)
    """Like the deal, this outlasts the erasure of the offers."""
    deal = models.JSONField(null=True, blank=True)
    left_by = models.ForeignKey(Party, models.SET_NULL, "+", null=True, blank=True)
    sharing = models.ManyToManyField(Party, related_name="+", blank=True)
    """Those who have agreed, after the end, to show how good the result was for both."""

    def __str__(self) -> str:
        return str(self.case)

    @property
    def outcomes(self) -> list[Outcome]:
        return [tuple(offer) for offer in self.offers]

    @property
    def offers_left(self) -> int:
        return int(self.case.terms["deadline"]) - self.offers_made

    @property
    def is_shared(self) -> bool:
        people = self.case.taking_part.filter(is_simulated=False)
        return not self.case.is_erased and not people.exclude(pk__in=self.sharing.all()).exists()

    def falls_to(self, party: Party, place: int) -> bool:
        """Whether the offer at this place, counted from 0, is this party's to make."""
        return (place % 2 == 0) == (party.pk == self.opener_id)

    def other_than(self, party: Party) -> Party:
        return self.case.taking_part.exclude(pk=party.pk).get()


class Tournament(models.Model):
    organisation = models.ForeignKey("access.Organisation", models.CASCADE, "tournaments")
    key = models.CharField(max_length=12)
    title = models.CharField(max_length=100)
    settings = models.JSONField()
    scenario = models.JSONField(null=True, blank=True)
    """Issues and profiles read from files. Without them, made-up workers meet made-up bosses."""
    job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True, blank=True)
    report = models.JSONField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["organisation", "key"], name="one_tournament_a_form")
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("negotiation:tournament", args=[self.organisation.slug, self.key])

    @property
    def file_label(self) -> str:
        return f"tournament/{self.key}/negotiations.csv"
