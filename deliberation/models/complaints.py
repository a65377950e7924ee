from django.db import models

from deliberation.models.people import Participant
from deliberation.models.talk import Message


class Complaint(models.Model):
    """A participant's report of a message. Only moderators see it."""

    message = models.ForeignKey(Message, models.CASCADE, "complaints")
    participant = models.ForeignKey(Participant, models.CASCADE, "complaints")
    reason = models.TextField(blank=True)
    settled = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["message", "participant"], name="one_complaint_each")
        ]

    def __str__(self) -> str:
        return f"Report of {self.message}"
