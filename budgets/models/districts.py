"""The parts of a city, with their outlines."""

from django.db import models

from budgets.models.processes import Process


class District(models.Model):
    process = models.ForeignKey(Process, models.CASCADE, "districts")
    name = models.CharField(max_length=200)
    outline = models.JSONField(default=list, blank=True)
    """The coordinates of a GeoJSON MultiPolygon. Empty for a district known by name alone."""

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["process", "name"], name="district_name_is_unique")
        ]

    def __str__(self) -> str:
        return self.name
