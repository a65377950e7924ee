from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from allocations.engine.problem import Question
from allocations.models import Person, Version
from explanations.engine.allocations.answering import ANSWER_JSON, Answer, Verdict


class Inquiry(models.Model):
    """One person's question about one plan. It goes when either of them does."""

    version = models.ForeignKey(Version, models.CASCADE, "inquiries")
    person = models.ForeignKey(Person, models.CASCADE, "inquiries")
    digest = models.CharField(max_length=64)
    """Of the question, so that asking twice makes one row."""
    question_json = models.JSONField()
    answer_json = models.JSONField(null=True)
    """It holds private numbers: only a `Narrator` turns it into something to show."""
    job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True)
    is_granted = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["version", "person", "digest"], name="asked_once")
        ]

    def __str__(self) -> str:
        return self.wording

    def get_absolute_url(self) -> str:
        return reverse("why_not:answer", args=[self.version.allocation.key, self.pk])

    @property
    def question(self) -> Question:
        return Question(*self.question_json)

    @property
    def wording(self) -> str:
        named = self.version.allocation.named
        return self.version.problem.word(self.question).naming(named).render(gettext)

    @cached_property
    def answer(self) -> Answer | None:
        return self.answer_json and ANSWER_JSON.validate_python(self.answer_json)

    @property
    def is_waiting(self) -> bool:
        return self.answer_json is None and self.job is not None and not self.job.finished

    @property
    def is_unanswered(self) -> bool:
        """Its search failed or found nothing in time, so it is worth another try."""
        return self.answer.verdict == Verdict.UNKNOWN if self.answer else not self.is_waiting
