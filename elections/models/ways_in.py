"""How people show that they may vote. Frozen at opening."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from elections.models.election import Election
from foundation.compiled import Given, Read

_OF_A_VOTE = Read(lambda: WaysIn.objects.filter(election=Given("vote")))


class WaysIn(models.Model):
    class Match(models.TextChoices):
        EMAIL = "email", _("People on the roll, by their email address")
        CLAIM = "claim", _("People on the roll, by their identity or member number")
        ANYONE = "anyone", _("Everyone who has an account there, with no roll")

    election = models.OneToOneField(Election, models.CASCADE, related_name="+")
    codes = models.BooleanField(default=True)
    links = models.BooleanField(default=False)
    identity = models.BooleanField(default=False)
    sign_in = models.BooleanField(default=False)
    open_poll = models.BooleanField(default=False)
    identity_label = models.CharField(max_length=80, blank=True)

    match = models.CharField(max_length=8, choices=Match, default=Match.EMAIL)
    claim = models.CharField(max_length=200, blank=True)
    scopes = models.CharField(max_length=200, blank=True)
    provider_name = models.CharField(max_length=80, blank=True)
    issuer = models.CharField(max_length=500, blank=True)
    client_id = models.CharField(max_length=500, blank=True)
    sealed_secret = models.TextField(blank=True)
    provider = models.JSONField(default=dict, blank=True)
    """What the issuer said of itself when it was saved."""

    def __str__(self) -> str:
        return "Ways in"

    @classmethod
    def of(cls, election: Election) -> "WaysIn":
        """Codes alone, until the organiser chooses otherwise, and always in a rehearsal."""
        if election.is_rehearsal:
            return cls(election=election)
        return _OF_A_VOTE.first(vote=election.pk) or cls(election=election)

    @property
    def admits_any_account(self) -> bool:
        return self.sign_in and self.match == self.Match.ANYONE

    @property
    def admits_strangers(self) -> bool:
        """There is no list of voters, so turnout is a number and not a share."""
        return self.open_poll or self.admits_any_account

    @property
    def needs_roll(self) -> bool:
        return self.links or self.identity or (self.sign_in and not self.admits_any_account)

    @property
    def needs_numbers(self) -> bool:
        return self.identity or (self.sign_in and self.match == self.Match.CLAIM)

    @property
    def takes_codes(self) -> bool:
        """A mailed link holds a code, which can also be typed."""
        return self.codes or self.links

    @property
    def chosen(self) -> list[str]:
        ways = ("codes", "links", "identity", "sign_in", "open_poll")
        return [way for way in ways if getattr(self, way)]
