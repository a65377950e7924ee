from django.db import models


class CarSurvey(models.Model):
    """What one of the 125 cars did among simulated walkers. It is the same for the whole site."""

    edition = models.CharField(max_length=64)
    levels = models.CharField(max_length=8)
    job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True)
    findings = models.JSONField(null=True)
    """For each discretiser. Null until the job has ended."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["edition", "levels"], name="one_survey_of_each_car")
        ]

    def __str__(self) -> str:
        return self.levels
