from django.db import models

from studies.models.participants import Participant


class Rater(models.Model):
    """A participant who rates cars on one page. Deleting it erases their crossings."""

    participant = models.ForeignKey(Participant, models.CASCADE, "raters")
    page = models.CharField(max_length=82)
    drive = models.OneToOneField("driving.Drive", models.CASCADE, related_name="rater")
    ideal = models.JSONField(null=True, blank=True)
    """The three levels that a careful bot would like best. Nobody knows a person's."""

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["participant", "page"], name="one_drive_a_page")
        ]

    def __str__(self) -> str:
        return f"{self.participant} on {self.page}"
