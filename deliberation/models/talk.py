"""What is said in a room, and whose turn it is to speak."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from deliberation.models.people import Participant
from deliberation.models.rooms import Room


class Message(models.Model):
    class Kind(models.TextChoices):
        CHAT = "chat"
        ANNOUNCEMENT = "announcement"

    room = models.ForeignKey(Room, models.CASCADE, "messages")
    number = models.PositiveIntegerField()
    """Its place in the room, from 1."""
    revision = models.PositiveIntegerField(default=0)
    """The room's count of changes when this was last changed. Pages catch up by it."""
    author = models.ForeignKey(Participant, models.SET_NULL, "messages", null=True, blank=True)
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.CHAT)
    text = models.TextField(blank=True)
    """Empty once erased."""
    hidden = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)
    digest = models.CharField(max_length=32, blank=True)
    """Of the form's key and the text, so that sending twice says it once."""

    class Meta:
        ordering = ["room_id", "number"]
        indexes = [models.Index(fields=["room", "revision"])]
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="message_numbers"),
            models.UniqueConstraint(
                fields=["author", "room", "digest"], condition=~Q(digest=""), name="said_once"
            ),
        ]

    def __str__(self) -> str:
        return f"Message {self.number}"


class Turn(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        SPEAKING = "speaking"
        DONE = "done"
        PASSED = "passed"

    room = models.ForeignKey(Room, models.CASCADE, "turns")
    participant = models.ForeignKey(Participant, models.CASCADE, "turns")
    state = models.CharField(max_length=8, choices=State, default=State.WAITING, db_index=True)
    asked_for = models.BooleanField(default=False)
    """Otherwise it came from going round the room."""
    ends_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["room"], condition=Q(state="speaking"), name="one_speaker"
            ),
            models.UniqueConstraint(
                fields=["room", "participant"],
                condition=Q(state__in=["waiting", "speaking"]),
                name="one_place_in_the_order",
            ),
        ]

    def __str__(self) -> str:
        return f"Turn of {self.participant}"
