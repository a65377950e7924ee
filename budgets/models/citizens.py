"""People who propose, support or follow. They are known by an email address alone."""

import secrets

from django.db import models
from django.utils import timezone


def new_secret() -> str:
    return secrets.token_hex(16)


class Citizen(models.Model):
    organisation = models.ForeignKey("access.Organisation", models.CASCADE, "citizens")
    email = models.EmailField()
    """In lower case, and confirmed by a link."""
    language = models.CharField(max_length=16, blank=True)
    wants_mail = models.BooleanField(default=True)
    secret = models.CharField(max_length=32, unique=True, default=new_secret)
    """In their signed cookie. Signing out replaces it."""
    signed_in_at = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organisation", "email"], name="one_citizen_per_email")
        ]

    def __str__(self) -> str:
        return f"Citizen {self.pk}"


class SignInLink(models.Model):
    """Its button signs in, and does what the person was doing when they were asked to."""

    organisation = models.ForeignKey("access.Organisation", models.CASCADE, "+")
    email = models.EmailField()
    token_hash = models.CharField(max_length=64, unique=True, default=new_secret)
    next_path = models.TextField(blank=True)
    draft = models.ForeignKey("Draft", models.SET_NULL, "+", null=True)
    to_support = models.ForeignKey("Proposal", models.SET_NULL, "+", null=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Sign-in link {self.pk}"
