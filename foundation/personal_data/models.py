from django.db import models

from foundation.access.models import Organisation


class DataLink(models.Model):
    """A mailed link that shows that its holder reads an address. Deleted when it expires."""

    token_hash = models.CharField(max_length=64, primary_key=True)
    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="+")
    email = models.EmailField()
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return "Link to a person's data"
