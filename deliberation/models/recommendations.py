"""What the groups recommend, who stands behind which wording, and what is made of it."""

from django.db import models

from deliberation.models.deliberation import Deliberation
from deliberation.models.people import Participant
from deliberation.models.rooms import Room
from elections.models import Contest, Option


class Proposal(models.Model):
    """The facilitator's wording of one or more recommendations, which can go on the ballot."""

    deliberation = models.ForeignKey(Deliberation, models.CASCADE, "proposals")
    title = models.CharField(max_length=200)
    text = models.TextField()
    option = models.ForeignKey(Option, models.SET_NULL, "+", null=True, blank=True)
    motion = models.ForeignKey(Contest, models.SET_NULL, "+", null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.on_ballot.shown("title") if self.on_ballot else self.title

    @property
    def on_ballot(self) -> Option | Contest | None:
        return self.option or self.motion

    @property
    def final_text(self) -> str:
        """Once it is on the ballot, the ballot's words are the ones that count."""
        return self.on_ballot.shown("description") if self.on_ballot else self.text


class Recommendation(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, "recommendations")
    author = models.ForeignKey(
        Participant, models.SET_NULL, "recommendations", null=True, blank=True
    )
    text = models.TextField()
    version = models.PositiveIntegerField(default=1)
    """Goes up each time an amendment is carried."""
    hidden = models.BooleanField(default=False)
    proposal = models.ForeignKey(Proposal, models.SET_NULL, "sources", null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Amendment(models.Model):
    """A whole new wording, which takes the old one's place when most of the room backs it."""

    recommendation = models.ForeignKey(Recommendation, models.CASCADE, "amendments")
    author = models.ForeignKey(Participant, models.SET_NULL, "amendments", null=True, blank=True)
    text = models.TextField()
    version = models.PositiveIntegerField()
    """Of the wording that its author had read."""
    backers = models.ManyToManyField(Participant, "backed_amendments", blank=True)
    carried = models.BooleanField(default=False)
    replaced = models.TextField(blank=True)
    """Once it is carried, the wording before it."""
    hidden = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Stance(models.Model):
    """Agreement with one wording, or dissent from it."""

    recommendation = models.ForeignKey(Recommendation, models.CASCADE, "stances")
    participant = models.ForeignKey(Participant, models.SET_NULL, "stances", null=True, blank=True)
    """Erasing a person does not undo what their group decided."""
    version = models.PositiveIntegerField()
    agrees = models.BooleanField()
    reason = models.TextField(blank=True)
    hidden = models.BooleanField(default=False)
    """Hides the reason. The dissent still counts."""

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["recommendation", "participant"], name="one_stance_each"
            )
        ]

    def __str__(self) -> str:
        return self.reason
