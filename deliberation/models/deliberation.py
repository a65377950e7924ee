"""A deliberation, and the stages that it goes through before its vote opens."""

import secrets

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from elections.models import Contest, Election
from elections.models.election import new_key
from foundation.languages.models import Translatable, Wording


def new_seed() -> int:
    return secrets.randbits(31)


class Deliberation(Translatable):
    class Phase(models.TextChoices):
        DRAFT = "draft", _("Being set up")
        LOBBY = "lobby", _("People are gathering")
        RUNNING = "running", _("Under way")
        FINISHED = "finished", _("Finished")

    class Ratings(models.TextChoices):
        PRIVATE = "private", _("Each person sees only their own ratings")
        SHARED = "shared", _("People see the ratings of the others in their room")

    election = models.OneToOneField(Election, models.CASCADE, related_name="deliberation")
    contest = models.ForeignKey(Contest, models.SET_NULL, "+", null=True, blank=True)
    """The part of the ballot whose options are polled, rated and argued about."""
    key = models.CharField(max_length=12, unique=True, default=new_key)
    introduction = models.TextField(blank=True)
    phase = models.CharField(max_length=16, choices=Phase, default=Phase.DRAFT)
    grouping = models.CharField(max_length=32, default="golfer")
    room_size = models.PositiveIntegerField(default=8)
    mix_by = models.JSONField(default=list, blank=True)
    """Names of the participants' traits."""
    mix_by_opinion = models.BooleanField(default=False)
    seed = models.PositiveIntegerField(default=new_seed)
    ratings = models.CharField(max_length=8, choices=Ratings, default=Ratings.PRIVATE)
    turn_seconds = models.PositiveIntegerField(default=90)
    video_link = models.URLField(max_length=500, blank=True)
    """Of the lobby and the plenary."""
    room_links = models.JSONField(default=list, blank=True)
    """The video calls of room 1, room 2 and so on, in every round."""
    join_token = models.CharField(max_length=32, blank=True)
    """The secret in the link by which people with no vote can join. Empty if there is none."""
    starts_at = models.DateTimeField(null=True, blank=True)
    """When the clock starts the first stage. None where the facilitator does."""

    TRANSLATED = ("introduction",)

    def __str__(self) -> str:
        return self.election.title

    def shown_name(self) -> str:
        return self.election.shown_name()

    def get_absolute_url(self) -> str:
        return reverse("deliberation:here", args=[self.key])

    def staff_url(self, name: str = "overview", *further: object) -> str:
        inside = [self.election.organisation.slug, self.election.key]
        return reverse(f"deliberation:{name}", args=[*inside, *further])

    @property
    def takes_people(self) -> bool:
        return self.phase in (self.Phase.LOBBY, self.Phase.RUNNING)

    def current_stage(self) -> "Stage | None":
        return self.stages.filter(state=Stage.State.CURRENT).first()


class Stage(Translatable):
    class Kind(models.TextChoices):
        OPENING_POLL = "opening_poll", _("Opening poll")
        ROUND = "round", _("Talk in small groups")
        PLENARY = "plenary", _("Everyone together")
        CLOSING_POLL = "closing_poll", _("Closing poll")

    class State(models.TextChoices):
        WAITING = "waiting"
        CURRENT = "current"
        DONE = "done"

    deliberation = models.ForeignKey(Deliberation, models.CASCADE, "stages")
    position = models.PositiveIntegerField()
    kind = models.CharField(max_length=16, choices=Kind)
    title = models.CharField(max_length=200, blank=True)
    agenda = models.TextField(blank=True)
    minutes = models.PositiveIntegerField(null=True, blank=True)
    """None where the facilitator, and not the clock, ends it."""
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    started_at = models.DateTimeField(null=True, blank=True)
    ends_at = models.DateTimeField(null=True, blank=True)
    """When the clock will end it or, once it is done, when it ended."""
    option_keys = models.JSONField(default=list, blank=True)
    """The options that a poll offered. Recommendations can add more afterwards."""

    TRANSLATED = ("title", "agenda")

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(
                fields=["deliberation"], condition=Q(state="current"), name="one_current_stage"
            )
        ]

    def __str__(self) -> str:
        return self.title or self.get_kind_display()

    def shown(self, field: str) -> Wording:
        """The usual plan is stored in English, and is in the catalogue until somebody edits it."""
        text = super().shown(field)
        return Wording(standard) if (standard := gettext(text)) != text else text

    def shown_name(self) -> str:
        return self.shown("title") or self.get_kind_display()

    @property
    def is_poll(self) -> bool:
        return self.kind in (self.Kind.OPENING_POLL, self.Kind.CLOSING_POLL)

    @property
    def is_current(self) -> bool:
        return self.state == self.State.CURRENT
