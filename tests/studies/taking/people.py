from datetime import timedelta

from django.db.models import F
from django.test import Client

from studies import passes
from studies.actions.enrolling import enrol

CONSENT = {"kind": "consent", "name": "consent", "text": "We ask about parks."}
ARMS = [{"name": "left", "values": {"pet": "cat"}}, {"name": "right", "values": {"pet": "dog"}}]


def reading(name, **more):
    return {"kind": "instructions", "name": name, "text": f"This is {name}."} | more


def asking(name, question, **more):
    questions = [{"kind": "number", "name": question, "text": "How many?"}]
    return {"kind": "questionnaire", "name": name, "questions": questions} | more


class Person:
    """A browser that has just been let in, and is looking at the first page."""

    def __init__(self, trial, mode="real", arm=None):
        self.trial, self.client = trial, Client()
        self._row = enrol(trial.version, mode, arm)
        self.client.cookies[passes.COOKIE] = self._row.secret
        self.look()

    @property
    def row(self):
        return self.trial.study.participants.get(pk=self._row.pk)

    @property
    def answers(self):
        return {k: v for record in self._row.pages.all() for k, v in record.values.items()}

    @property
    def page(self):
        visit = self.response.context.get("visit")
        return visit.page.key if visit else None

    def look(self, url=None):
        self.response = self.client.get(url or self.trial.url("page"), follow=True)
        return self.response.text

    def send(self, page=None, **data):
        data["page"] = page or self.page
        self.response = self.client.post(self.trial.url("page"), data, follow=True)
        return self.response.text

    def spend(self, seconds):
        self._row.pages.update(shown_at=F("shown_at") - timedelta(seconds=seconds))

    def stay_away(self, seconds):
        rows = self.trial.study.participants.filter(pk=self._row.pk)
        rows.update(seen_at=F("seen_at") - timedelta(seconds=seconds))
