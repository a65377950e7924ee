"""Something to be settled, and the people who settle it."""

import secrets
from collections.abc import Iterable, Sequence
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from foundation.languages.models import Translatable
from negotiation.engine.scenario import Domain, Preferences


def new_key() -> str:
    return secrets.token_hex(6)


def new_secret() -> str:
    return secrets.token_hex(16)


class Case(Translatable):
    class Kind(models.TextChoices):
        CONTRACT = "contract", _("A deal between two, with a mediator")
        BARGAINING = "bargaining", _("Offers back and forth")
        CHOICE = "choice", _("One choice for many")
        DIVISION = "division", _("Sharing out goods")

    class Phase(models.TextChoices):
        DRAFT = "draft", _("Being set up")
        STATING = "stating", _("People are saying what they want")
        SETTLING = "settling", _("Looking for agreement")
        AGREED = "agreed", _("Agreed")
        ENDED = "ended", _("Ended without agreement")

    organisation = models.ForeignKey("access.Organisation", models.CASCADE, "cases")
    key = models.CharField(max_length=12, unique=True, default=new_key)
    kind = models.CharField(max_length=16, choices=Kind)
    title = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    phase = models.CharField(max_length=16, choices=Phase, default=Phase.DRAFT)
    issues = models.JSONField(default=list, blank=True)
    """A `Domain` as JSON. The places of a choice, or the goods, are the levels of one issue."""
    terms = models.JSONField(default=dict, blank=True)
    """The settings of its kind. Like the issues, they freeze when the draft ends."""
    created_at = models.DateTimeField(auto_now_add=True)
    touched_at = models.DateTimeField(default=timezone.now)
    """When anybody last changed anything in it."""
    ended_at = models.DateTimeField(null=True, blank=True)
    has_begun = models.BooleanField(default=False)
    """It reached SETTLING. A case can also be called off before that."""
    is_erased = models.BooleanField(default=False)
    """Somebody's numbers were erased after the end, so only the outcome can still be shown."""

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("negotiation:here", args=[self.key])

    @cached_property
    def domain(self) -> Domain:
        return Domain.from_json(self.issues)

    @property
    def shown_domain(self) -> Domain:
        """In the reader's language. Files use `domain`."""
        return self.domain.renamed(self.named) if self.translations else self.domain

    def name_lists(self) -> Iterable[Sequence[str]]:
        """The one issue of a choice or a division has no name that anybody sees."""
        is_listed = self.kind in (self.Kind.CHOICE, self.Kind.DIVISION)
        return self.domain.name_lists()[is_listed:]

    @property
    def topic(self) -> str:
        return f"case:{self.pk}"

    @property
    def is_over(self) -> bool:
        return self.phase in (self.Phase.AGREED, self.Phase.ENDED)

    @property
    def taking_part(self) -> "models.QuerySet[Party]":
        """Those who have stated. The organiser may have gone on without the rest."""
        return self.parties.filter(stated__isnull=False)


class Party(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, "parties")
    name = models.CharField(max_length=80)
    email = models.EmailField(blank=True)
    is_erased = models.BooleanField(default=False)
    is_simulated = models.BooleanField(default=False)
    """Played by the computer, so no code opens it."""
    secret = models.CharField(max_length=32, default=new_secret)
    """With the site's key, this gives the invitation and the way back: see `codes.py`."""
    mailed_at = models.DateTimeField(null=True, blank=True)
    claimed_at = models.DateTimeField(null=True, blank=True)
    claimed_by = models.CharField(max_length=64, blank=True)
    """A hash that knows the browser again, so that a double click locks nobody out."""
    draft = models.JSONField(default=dict, blank=True)
    """What they have entered so far."""
    stated = models.JSONField(null=True, blank=True)
    """What they committed to. Shown to nobody else, organisers included."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def preferences(self) -> Preferences:
        """Of a party to a contract or a bargain, once they have committed."""
        return Preferences.from_json(self.stated or {})
