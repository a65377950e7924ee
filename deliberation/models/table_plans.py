"""Seating that is worked out before its round starts."""

from django.db import models

from deliberation.models.deliberation import Stage


class TablePlan(models.Model):
    """Becomes rooms and seats when the round starts."""

    stage = models.OneToOneField(Stage, models.CASCADE, related_name="table_plan")
    groups = models.JSONField()
    """Participants' ids, room by room."""
    basis = models.CharField(max_length=64)
    """A digest of the settings that it was made with."""
    is_fixed = models.BooleanField(default=False)
    """Staff asked for it and may have printed it, so newcomers are fitted into it."""

    def __str__(self) -> str:
        return f"Table plan of {self.stage}"

    def room_of(self, participant: int) -> int | None:
        return next((n for n, group in enumerate(self.groups, 1) if participant in group), None)
