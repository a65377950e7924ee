from django.db import models


class ShownMail(models.Model):
    """A message that the demo shows instead of sending. A real site stores no mail."""

    to = models.TextField()
    subject = models.TextField()
    body = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.subject


class QuietAddress(models.Model):
    """A keyed hash of an organisation, a kind of mail and an address that has stopped it."""

    digest = models.CharField(max_length=64, primary_key=True)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return "Quiet address"
