import uuid
from datetime import datetime
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from foundation.access.models import Organisation
from foundation.jobs.asking import asked_at
from foundation.jobs.queues import Queue
from foundation.messages import InputError


class Job(models.Model):
    """Slow work as people see it. The task queue only carries its id to a worker."""

    class State(models.TextChoices):
        QUEUED = "queued"
        # Queued outside the default queue, where stepping aside for it would not help it.
        ELSEWHERE = "elsewhere"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    WAITING = (State.QUEUED, State.ELSEWHERE)
    UNFINISHED = (*WAITING, State.RUNNING)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="jobs", null=True)
    """Null for work that serves the whole site, which no organisation's pages show."""
    title = models.TextField()
    function = models.CharField(max_length=200)
    arguments = models.JSONField(default=dict)
    queue = models.CharField(max_length=10, default=Queue.DEFAULT.value)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    percent = models.PositiveSmallIntegerField(null=True)
    # The parts of an InputError, so that each reader gets it in their own language.
    failure = models.JSONField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    heartbeat_at = models.DateTimeField(null=True)
    """The last one is the moment when the job ended."""

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        assert self.organisation, "Work for the whole site has no staff page."
        return reverse("jobs:status", args=[self.organisation.slug, self.pk])

    @classmethod
    def from_db(cls, *row: Any, **options: Any) -> Self:
        job = super().from_db(*row, **options)
        moment = asked_at.get()  # See `asking`.
        if moment and not job.get_deferred_fields() and job._ended_after(moment):
            job.state, job.failure = cls.State.RUNNING, None
        return job

    def _ended_after(self, moment: datetime) -> bool:
        return self.finished and self.created_at < moment < (self.heartbeat_at or moment)

    @classmethod
    def waiting_in(cls, queue: str) -> State:
        return cls.State.QUEUED if queue == Queue.DEFAULT else cls.State.ELSEWHERE

    @property
    def finished(self) -> bool:
        """It has ended, well or badly."""
        return self.state in (self.State.DONE, self.State.FAILED)

    @property
    def failed(self) -> bool:
        return self.state == self.State.FAILED

    @property
    def error(self) -> str:
        if not self.failure:
            return ""
        template, line, values = (self.failure[part] for part in ("template", "line", "values"))
        return InputError(template, line=line, **values).render(gettext)
