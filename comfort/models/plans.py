"""What a building's managers chose, and the plan for each day that follows from it."""

from django.db import models

from comfort.models.buildings import Building


class Policy(models.Model):
    """It holds from day to day until a manager changes it."""

    building = models.OneToOneField(Building, models.CASCADE, related_name="policy")
    price = models.FloatField(null=True, blank=True)
    """Hours of one person's discomfort that a kilowatt-hour is worth. Empty for the usual one."""
    outside_low = models.FloatField(default=6)
    outside_high = models.FloatField(default=14)

    def __str__(self) -> str:
        return f"Policy of {self.building}"


class Plan(models.Model):
    building = models.ForeignKey(Building, models.CASCADE, "plans")
    day = models.DateField()
    read_at = models.DateTimeField()
    """When profiles and votes were last looked at."""
    wishes = models.JSONField(default=dict)
    """Groups' wishes, by zone's id. Never shown, and emptied once the day is over."""
    basis = models.JSONField(default=list)
    """The hours, zones, limits and policy that it was made for."""
    zones = models.JSONField(default=dict)
    """By zone's id: `is_small`, and by hour (°C, ventilation) as `chosen` and at best `comfort`.

    A plan that was changed during its day keeps the hours until then as `followed`.
    """
    frontier = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["building", "day"], name="one_plan_a_day")]

    def __str__(self) -> str:
        return f"Plan for {self.day}"
