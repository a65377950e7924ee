"""A comparison of ways to set temperatures that a manager ran."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from comfort.models.buildings import Building


class Simulation(models.Model):
    building = models.ForeignKey(Building, models.CASCADE, "simulations")
    key = models.CharField(max_length=12)
    """A digest of what was asked, so that asking twice runs once."""
    settings = models.JSONField()
    crowd = models.TextField(blank=True)
    """The name of the real people's group, if any. Their answers are never copied."""
    job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True, blank=True)
    report = models.JSONField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["building", "key"], name="one_comfort_simulation")
        ]

    def __str__(self) -> str:
        return gettext("%(people)s people for %(days)s days") % dict(self.settings)

    def get_absolute_url(self) -> str:
        place = [self.building.organisation.slug, self.building.key, self.key]
        return reverse("comfort:simulation_report", args=place)
