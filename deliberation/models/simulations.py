"""A simulation that an organiser ran, kept so that formats can be compared."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from deliberation.models.deliberation import Stage
from foundation.access.models import Organisation
from foundation.jobs.models import Job


class Simulation(models.Model):
    organisation = models.ForeignKey(Organisation, models.CASCADE, "simulations")
    key = models.CharField(max_length=12)
    title = models.CharField(max_length=100, blank=True)
    settings = models.JSONField()
    from_poll = models.BooleanField(default=False)
    poll = models.ForeignKey(Stage, models.SET_NULL, "+", null=True, blank=True)
    """Its answers are read when the job runs, and never copied."""
    job = models.ForeignKey(Job, models.SET_NULL, "+", null=True, blank=True)
    report = models.JSONField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["organisation", "key"], name="one_simulation_a_form")
        ]

    def __str__(self) -> str:
        return self.title or gettext("%(voters)s people in %(groups)s groups") % self.settings

    def get_absolute_url(self) -> str:
        return reverse("deliberation:simulation", args=[self.organisation.slug, self.key])
