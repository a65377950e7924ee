from django.test import Client

from studies.models import Recruitment
from tests.studies.factories import Trial
from tests.studies.taking.people import CONSENT, Person, asking, reading

MINORS_OUT = [{"variable": "age", "test": "below", "value": 18}]


def recruiting(way="prolific", settings=None, **design):
    trial = Trial(
        CONSENT, asking("about", "age", screen_out_if=MINORS_OUT), reading("last"), **design
    )
    usual = {"completed_code": "WELLDONE", "screened_out_code": "NOTYOU"}
    Recruitment.objects.create(study=trial.study, way=way, **usual | (settings or {}))
    return trial


class Arrival(Person):
    """A new browser that opens the door with this query, and sends its form."""

    def __init__(self, trial, query="", **typed):
        self.trial, self.client = trial, Client()
        self.door = f"{trial.url('start')}?{query}"
        shown = self.client.get(self.door).context["form"].initial
        self.sent = {name: value for name, value in shown.items() if value} | typed
        self.knock()
        if cookie := self.client.cookies.get("study"):
            self._row = trial.study.participants.get(secret=cookie.value)

    def knock(self):
        self.response = self.client.post(self.door, self.sent, follow=True)

    def answer(self, age):
        self.send(consent="yes")
        self.send(age=age)
        return self

    def finish(self, age=30):
        self.answer(age).send()
        return self
