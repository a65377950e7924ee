"""The parts of a city, with their outlines."""

from django.db import models

from budgets.models.processes import Process


class District(models.Model):
    process = models.ForeignKey(Process, models.CASCADE, "districts")
    name = models.CharField(max_length=200)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["process", "name"], name="district_name_is_unique")
        ]

    def __str__(self) -> str:
        return self.name


class Outline(models.Model):
    """Apart from its district, so that a list which names districts does not load their borders."""

    district = models.OneToOneField(District, models.CASCADE, related_name="outline")
    exact = models.BinaryField()
    """Well-known binary, in degrees. It decides which district a spot is in."""
    sketch = models.JSONField()
    """What a page draws: simplified rings, and a spot for the name."""
    west = models.FloatField()
    south = models.FloatField()
    east = models.FloatField()
    north = models.FloatField()

    def __str__(self) -> str:
        return f"Outline {self.pk}"
