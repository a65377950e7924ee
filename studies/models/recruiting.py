"""How people get in, and what they are owed. Panel ids are kept here and nowhere else."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from studies.models.participants import Participant
from studies.models.study import Study


class Way(models.TextChoices):
    LINK = "link", _("Anyone with the link")
    CODE = "code", _("One-time codes")
    PROLIFIC = "prolific", "Prolific"
    MTURK = "mturk", "Amazon Mechanical Turk"
    CLOUDRESEARCH = "cloudresearch", "CloudResearch Connect"
    SONA = "sona", "SONA"
    OTHER = "other", _("Another panel")


class Recruitment(models.Model):
    """Outside the design, so that no study file or protocol gives a completion code away."""

    study = models.OneToOneField(Study, models.CASCADE, related_name="recruitment")
    way = models.CharField(max_length=16, choices=Way, default=Way.LINK)
    total = models.PositiveIntegerField(null=True, blank=True)
    id_parameter = models.SlugField(max_length=40, blank=True)
    completed_code = models.CharField(max_length=100, blank=True)
    completed_url = models.CharField(max_length=1000, blank=True)
    screened_out_code = models.CharField(max_length=100, blank=True)
    screened_out_url = models.CharField(max_length=1000, blank=True)
    over_quota_code = models.CharField(max_length=100, blank=True)
    over_quota_url = models.CharField(max_length=1000, blank=True)

    def __str__(self) -> str:
        return str(self.study)

    @classmethod
    def of(cls, study: Study) -> "Recruitment":
        return cls.objects.filter(study=study).first() or cls(study=study)


class Entry(models.Model):
    """One person's way in and their pay. It outlasts their answers."""

    study = models.ForeignKey(Study, models.CASCADE, "entries")
    way = models.CharField(max_length=16, choices=Way)
    digest = models.CharField(max_length=64)
    """A keyed hash of the reference, which still keeps a second try out once that is wiped."""
    reference = models.CharField(max_length=100, blank=True)
    """A panel's id, a one-time code, or a receipt for someone who came by link."""
    submission = models.CharField(max_length=100, blank=True)
    """The panel's id for this one piece of work."""
    participant = models.OneToOneField(
        Participant, models.SET_NULL, null=True, blank=True, related_name="entry"
    )
    outcome = models.CharField(max_length=16, choices=Participant.Status, blank=True)
    """Empty for a code that nobody has used."""
    fee_cents = models.PositiveBigIntegerField(default=0)
    bonus_cents = models.PositiveBigIntegerField(default=0)
    currency = models.CharField(max_length=3, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["study", "digest"], name="one_entry_each")]

    def __str__(self) -> str:
        return f"Entry {self.pk}"


class PaymentList(models.Model):
    """What was owed at one moment and is on no earlier list, so that nobody is paid twice."""

    study = models.ForeignKey(Study, models.CASCADE, "payment_lists")
    number = models.PositiveIntegerField()
    way = models.CharField(max_length=16, choices=Way)
    currency = models.CharField(max_length=3)
    made_at = models.DateTimeField(auto_now_add=True)
    paid_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["study", "number"], name="payment_lists")]

    def __str__(self) -> str:
        return f"Payment list {self.number}"


class PaymentLine(models.Model):
    payment_list = models.ForeignKey(PaymentList, models.CASCADE, "lines")
    entry = models.ForeignKey(Entry, models.CASCADE, "lines")
    outcome = models.CharField(max_length=16, choices=Participant.Status)
    reward_cents = models.PositiveBigIntegerField()
    """For finishing. A panel pays this itself, on approval."""
    extra_cents = models.PositiveBigIntegerField()
    """Bonuses, and the pay of people who did not finish."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Line {self.pk}"


class QuotaPlace(models.Model):
    participant = models.ForeignKey(Participant, models.CASCADE, "quota_places")
    quota = models.CharField(max_length=40, blank=True)
    """Empty for a place in the study's total."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["participant", "quota"], name="one_place_in_a_quota")
        ]

    def __str__(self) -> str:
        return self.quota
