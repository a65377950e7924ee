"""Who sits where. A room lasts for one stage."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext

from deliberation.models.deliberation import Stage
from deliberation.models.people import Participant


class Room(models.Model):
    stage = models.ForeignKey(Stage, models.CASCADE, "rooms")
    number = models.PositiveIntegerField()
    video_link = models.URLField(max_length=500, blank=True)

    class Meta:
        ordering = ["stage__position", "number"]
        constraints = [models.UniqueConstraint(fields=["stage", "number"], name="room_numbers")]

    def __str__(self) -> str:
        if self.stage.kind == Stage.Kind.PLENARY:
            return self.stage.shown_name()
        return gettext("Room %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("deliberation:room", args=[self.stage.deliberation.key, self.pk])


class SeatQuerySet(models.QuerySet["Seat"]):
    def held(self) -> "SeatQuerySet":
        """The only seats from which a room may be read or written."""
        return self.filter(given_up=False, stage__state=Stage.State.CURRENT)


class Seat(models.Model):
    """Kept after it is given up, as the record of who met whom."""

    room = models.ForeignKey(Room, models.CASCADE, "seats")
    stage = models.ForeignKey(Stage, models.CASCADE, "seats")
    """The room's, repeated so that a constraint can keep one person out of two rooms."""
    participant = models.ForeignKey(Participant, models.CASCADE, "seats")
    attended = models.BooleanField(default=False)
    given_up = models.BooleanField(default=False)

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["stage", "participant"], condition=Q(given_up=False), name="one_seat_each"
            )
        ]

    def __str__(self) -> str:
        return f"{self.participant} in {self.room}"
