from django.db import models

from studies.models.study import Study


class Pilot(models.Model):
    """The latest run of bots through a study. Each run replaces the data of the one before."""

    study = models.OneToOneField(Study, models.CASCADE, related_name="pilot")
    job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True, blank=True)
    number = models.PositiveIntegerField()
    seed = models.PositiveIntegerField()
    behaviour = models.JSONField()
    """`Bots` as JSON."""

    def __str__(self) -> str:
        return f"Pilot of {self.study}"
