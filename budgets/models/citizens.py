"""People who propose, support or follow. They are known by an email address alone."""

from django.db import models


class Citizen(models.Model):
    organisation = models.ForeignKey("access.Organisation", models.CASCADE, "citizens")
    email = models.EmailField()
    """In lower case, and confirmed by a link."""
    language = models.CharField(max_length=16, blank=True)
    wants_mail = models.BooleanField(default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organisation", "email"], name="one_citizen_per_email")
        ]

    def __str__(self) -> str:
        return f"Citizen {self.pk}"
