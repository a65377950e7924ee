from django.db import models


class Topic(models.Model):
    """How news reaches another process, a page that polls, and a page that was away."""

    name = models.CharField(max_length=100, primary_key=True)
    stamp = models.BigIntegerField()
    """Nanoseconds at the latest news. Clocks can step back, so only a difference counts."""

    def __str__(self) -> str:
        return self.name
