"""What was voted. Nothing here is joined to a voter."""

from django.db import models

from elections.models.election import Election


class Ballot(models.Model):
    """Holds no voter, address, time or serial number, and must never be given one."""

    tracker = models.CharField(max_length=64, primary_key=True)
    election = models.ForeignKey(Election, models.CASCADE, "ballots")
    marks = models.JSONField()
    """Points by option key, by contest id. An approval is one point."""

    def __str__(self) -> str:
        return "Ballot"
