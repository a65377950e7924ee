"""An experiment that somebody ran, kept with its tables so that it can be compared and repeated."""

import json
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from elections.models.election import new_key
from foundation.access.models import Organisation
from foundation.files.models import StoredFile
from foundation.jobs.models import Job
from lab.engine.catalogue import model_named
from lab.engine.experiment import Experiment, plan
from lab.engine.model import Files, Model


class Run(models.Model):
    organisation = models.ForeignKey(Organisation, models.CASCADE, "lab_runs")
    key = models.CharField(max_length=12)
    """A digest of the form and what it asked, so that sending it twice runs once."""
    folder = models.CharField(max_length=12, default=new_key)
    """Names its files, which are written before it is."""
    model_name = models.CharField(max_length=20)
    title = models.CharField(max_length=100, blank=True)
    settings = models.JSONField()
    """Every parameter's value. A swept one's is replaced in each case."""
    sweeps = models.JSONField(default=list)
    """Pairs of a parameter and its values. PostgreSQL would not keep a mapping's order."""
    repeats = models.PositiveIntegerField(default=1)
    seed = models.PositiveBigIntegerField(default=0)
    on_example = models.BooleanField(default=True)
    """Some or all of its tables are made up."""
    digests = models.JSONField(default=dict)
    """The SHA-256 of each table that the model read."""
    version = models.CharField(max_length=40, blank=True)
    """Of the program that ran it."""
    job = models.ForeignKey(Job, models.SET_NULL, "+", null=True, blank=True)
    """None once it has been stopped."""
    finished_at = models.DateTimeField(null=True, blank=True)
    """Set in the transaction that writes its cases."""
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["organisation", "key"], name="one_lab_run")]

    def __str__(self) -> str:
        return self.title or gettext(self.model.title)

    def get_absolute_url(self) -> str:
        return reverse("lab:run", args=[self.organisation.slug, self.key])

    def case_url(self, number: int) -> str:
        return reverse("lab:case", args=[self.organisation.slug, self.key, number])

    @property
    def model(self) -> Model[Any, Any]:
        return model_named(self.model_name)

    @property
    def is_under_way(self) -> bool:
        return self.finished_at is None and self.job is not None and not self.job.finished

    @property
    def is_stopped(self) -> bool:
        return self.finished_at is None and self.job_id is None

    def experiment(self) -> Experiment:
        return plan(self.model, self.settings, dict(self.sweeps), self.repeats, self.seed)

    def label(self, *parts: object) -> str:
        """Where its files are among the organisation's."""
        return "".join(f"{part}/" for part in ("lab", self.folder, *parts))

    def stored(self, *parts: object) -> models.QuerySet[StoredFile]:
        files = self.organisation.stored_files.filter(label__startswith=self.label(*parts))
        return files.order_by("name")

    def files(self) -> Files:
        """The tables that it runs on."""
        return {file.name: file.path.read_bytes() for file in self.stored("data")}


class Case(models.Model):
    """One combination of the swept values. A run without a sweep has one."""

    run = models.ForeignKey(Run, models.CASCADE, "cases")
    number = models.PositiveSmallIntegerField()
    """From 1."""
    values = models.JSONField()
    """Of the swept parameters."""
    summary = models.JSONField()
    detail_text = models.TextField()
    """The model's own JSON, as text because PostgreSQL would reorder its keys."""
    lacks_sheets = models.BooleanField(default=False)
    """Earlier cases had used up the room for tables to download."""

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_lab_case")]

    def __str__(self) -> str:
        return gettext("Case %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return self.run.case_url(self.number)

    @property
    def settings(self) -> dict[str, Any]:
        return {**self.run.settings, **self.values}

    @property
    def detail(self) -> dict[str, Any]:
        return dict(json.loads(self.detail_text))
