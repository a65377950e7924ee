"""What people think of the options: their arguments, and their ratings as views change."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from deliberation.models.deliberation import Deliberation, Stage
from deliberation.models.people import Participant
from deliberation.models.rooms import Room
from elections.models import Option


class Argument(models.Model):
    """Its author is named in its own room only."""

    deliberation = models.ForeignKey(Deliberation, models.CASCADE, "arguments")
    room = models.ForeignKey(Room, models.SET_NULL, "arguments", null=True, blank=True)
    author = models.ForeignKey(Participant, models.SET_NULL, "arguments", null=True, blank=True)
    option = models.ForeignKey(Option, models.CASCADE, "arguments")
    is_for = models.BooleanField()
    text = models.TextField()
    hidden = models.BooleanField(default=False)

    both_sides: bool
    """Set by `best_arguments`."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Endorsement(models.Model):
    """Says that an argument is a good point, whichever side one is on."""

    argument = models.ForeignKey(Argument, models.CASCADE, "endorsements")
    participant = models.ForeignKey(Participant, models.CASCADE, "endorsements")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["argument", "participant"], name="one_endorsement_each")
        ]

    def __str__(self) -> str:
        return "Endorsement"


class BallotArgument(models.Model):
    """A nameless copy made when the vote opens, so that every voter reads the same words."""

    deliberation = models.ForeignKey(Deliberation, models.CASCADE, "ballot_arguments")
    option = models.ForeignKey(Option, models.CASCADE, "+")
    is_for = models.BooleanField()
    text = models.TextField()
    hidden = models.BooleanField(default=False)
    """The ballot then says that a point was taken off. No other takes its place."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Rating(models.Model):
    """The last that a person gave an option in one stage."""

    class Value(models.IntegerChoices):
        VERY_BAD = 1, _("Very bad")
        BAD = 2, _("Bad")
        UNSURE = 3, _("Neither")
        GOOD = 4, _("Good")
        VERY_GOOD = 5, _("Very good")

    participant = models.ForeignKey(Participant, models.CASCADE, "ratings")
    option = models.ForeignKey(Option, models.CASCADE, "+")
    stage = models.ForeignKey(Stage, models.CASCADE, "ratings")
    value = models.PositiveSmallIntegerField(choices=Value)
    first_value = models.PositiveSmallIntegerField(choices=Value, null=True, blank=True)
    """Set if they changed it within the stage."""
    shared = models.BooleanField(default=False)
    """What the person was told when they gave it. A later change of setting shows nothing more."""

    class Meta:
        ordering = ["stage__position", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["participant", "option", "stage"], name="one_rating_in_a_stage"
            ),
            models.CheckConstraint(condition=Q(value__range=(1, 5)), name="rating_is_on_the_scale"),
        ]

    def __str__(self) -> str:
        return self.get_value_display()
