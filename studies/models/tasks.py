"""What joins a study to the things that its tasks make in other apps."""

from django.db import models

from studies.models.participants import Participant


class Speaker(models.Model):
    """A participant in a discussion. Deleting it erases what they said there."""

    participant = models.ForeignKey(Participant, models.CASCADE, "speakers")
    page = models.CharField(max_length=82)
    person = models.OneToOneField(
        "deliberation.Participant", models.CASCADE, related_name="speaker"
    )
    discussion = models.PositiveIntegerField()
    """Its number among the study's discussions in the participant's mode."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["participant", "page"], name="one_discussion_a_page")
        ]

    def __str__(self) -> str:
        return f"{self.participant} in discussion {self.discussion}"
