from django.db import models

from budgets.models.proposals import Proposal, Standing


class Draft(models.Model):
    """A proposal's form as it was typed, right or wrong. An unsent proposal holds its pictures."""

    key = models.CharField(max_length=32, unique=True)
    """A secret in the form, which finds the draft again when every cookie has gone."""
    proposal = models.ForeignKey(Proposal, models.CASCADE, "drafts")
    revises = models.ForeignKey(Proposal, models.CASCADE, "revisions", null=True)
    email = models.EmailField(blank=True, db_index=True)
    """Whoever signs in with it can carry on, from any device."""
    typed = models.JSONField(default=dict)
    saved_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Draft {self.pk}"

    def get_absolute_url(self) -> str:
        return f"{self.proposal.process.url('propose')}?draft={self.pk}"

    @property
    def is_sent(self) -> bool:
        return self.proposal.standing != Standing.DRAFT
