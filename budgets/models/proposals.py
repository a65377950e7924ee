"""What citizens propose, and who supports it."""

import uuid
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from budgets.engine.similarity import index_of
from budgets.models.citizens import Citizen
from budgets.models.districts import District
from budgets.models.processes import Process
from elections.models.fields import MoneyField
from foundation.tables.table import plain_words

_MOST_SEARCH_WORDS = 10


class Standing(models.TextChoices):
    DRAFT = "draft", _("Not sent yet")
    SENT = "sent", _("Waiting for review")
    ADMITTED = "admitted", _("Admitted to the vote")
    REJECTED = "rejected", _("Not admitted")
    APPEALED = "appealed", _("Under appeal")
    MERGED = "merged", _("Joined with another")
    WITHDRAWN = "withdrawn", _("Withdrawn")


IN_THE_RUNNING = (Standing.SENT, Standing.ADMITTED, Standing.APPEALED)


class ProposalQuerySet(models.QuerySet["Proposal"]):
    def public(self) -> Self:
        return self.filter(is_hidden=False).exclude(standing=Standing.DRAFT)

    def matching(self, typed: str) -> Self:
        """Those with every word, whatever the case or accents, or with that number."""
        words = plain_words(typed).split()[:_MOST_SEARCH_WORDS]
        wanted = models.Q(*(models.Q(words__contains=word) for word in words))
        if len(words) == 1 and words[0].isdecimal() and len(words[0]) < 10:
            wanted |= models.Q(number=int(words[0]))
        return self.filter(wanted)


class Proposal(models.Model):
    process = models.ForeignKey(Process, models.CASCADE, "proposals")
    number = models.PositiveIntegerField(null=True, blank=True)
    """Within the process, given when it is sent."""
    author = models.ForeignKey(Citizen, models.SET_NULL, "proposals", null=True, blank=True)
    signature = models.CharField(max_length=100, blank=True)
    """The name that the author chose to show."""
    title = models.CharField(max_length=200)
    text = models.TextField()
    category = models.CharField(max_length=100, blank=True)
    district = models.ForeignKey(District, models.SET_NULL, "proposals", null=True, blank=True)
    address = models.CharField(max_length=200, blank=True)
    latitude = models.FloatField(null=True, blank=True)
    longitude = models.FloatField(null=True, blank=True)
    rough_cost = MoneyField(null=True, blank=True)
    cost = MoneyField(null=True, blank=True)
    """As the organisers worked it out."""
    support_count = models.PositiveIntegerField(default=0)
    """Its supports here, and those that it brought from another platform."""
    imported_supports = models.PositiveIntegerField(default=0)
    origin = models.CharField(max_length=100, blank=True)
    """The platform and id from which it was imported."""
    standing = models.CharField(max_length=16, choices=Standing, default=Standing.DRAFT)
    reason = models.TextField(blank=True)
    decided_at = models.DateTimeField(null=True, blank=True)
    is_hidden = models.BooleanField(default=False)
    reviewer = models.ForeignKey("access.User", models.SET_NULL, "+", null=True, blank=True)
    merged_into = models.ForeignKey("self", models.SET_NULL, "merged", null=True, blank=True)
    option = models.OneToOneField(
        "elections.Option", models.SET_NULL, related_name="proposal", null=True, blank=True
    )
    created_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True, blank=True)
    supports_when_edited = models.PositiveIntegerField(default=0)
    words = models.TextField(blank=True)
    """What search reads. Call `index` before a bulk write, which skips `save`."""

    objects = ProposalQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["process", "number"], name="proposal_number_is_unique")
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, **options: Any) -> None:
        fields = options.get("update_fields")
        if fields is None or {"title", "text", "address"} & set(fields):
            self.index()
            options["update_fields"] = fields and [*fields, "words"]
        super().save(**options)

    def get_absolute_url(self) -> str:
        return self.process.url("proposal", self.number)

    def index(self) -> None:
        self.words = index_of(self.title, f"{self.address} {self.text}")

    @property
    def is_in_the_running(self) -> bool:
        return self.standing in IN_THE_RUNNING and not self.is_hidden

    @property
    def is_withdrawable(self) -> bool:
        return self.standing in IN_THE_RUNNING

    @property
    def is_editable(self) -> bool:
        """A costing or a decision is about the words as they stood."""
        return self.standing == Standing.SENT and self.cost is None and not self.is_hidden


class PictureManager(models.Manager["Picture"]):
    def get_queryset(self) -> models.QuerySet["Picture"]:
        return super().get_queryset().defer("large", "small")


class Picture(models.Model):
    """In the database, so that it is saved, backed up and erased with its proposal."""

    proposal = models.ForeignKey(Proposal, models.CASCADE, "pictures")
    key = models.UUIDField(unique=True, default=uuid.uuid4)
    digest = models.CharField(max_length=64)
    description = models.CharField(max_length=200, blank=True)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    small = models.BinaryField()
    large = models.BinaryField()

    objects = PictureManager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["proposal", "digest"], name="picture_is_added_once")
        ]

    def __str__(self) -> str:
        return f"Picture {self.pk}"

    @property
    def url(self) -> str:
        return reverse("budgets:picture", args=[self.key])

    @property
    def small_url(self) -> str:
        return reverse("budgets:small_picture", args=[self.key])


class Support(models.Model):
    proposal = models.ForeignKey(Proposal, models.CASCADE, "supports")
    citizen = models.ForeignKey(Citizen, models.SET_NULL, "supports", null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["proposal", "citizen"], name="one_support_each")
        ]

    def __str__(self) -> str:
        return f"Support {self.pk}"
