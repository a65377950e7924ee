from django.test import Client

from studies import passes, visits
from studies.actions.enrolling import enrol
from tests.studies.factories import Trial

OPTIONS = [
    {"name": "park", "title": "A <b>park</b>", "cost": 60},
    {"name": "pool", "title": "A pool", "cost": 50},
    {"name": "bus", "title": "A bus", "cost": 40},
]
BALLOT = {"kind": "ballot", "name": "vote", "budget": 100, "options": OPTIONS}


class Person:
    def __init__(self, trial, mode="real", arm=None):
        self.participant = enrol(trial.version, mode, arm)
        self.client, self.address = Client(), trial.url("page")
        self.client.cookies[passes.COOKIE] = self.participant.secret

    def look(self):
        return self.client.get(self.address, follow=True)

    def send(self, page, **data):
        return self.client.post(self.address, {"page": page, **data}, follow=True)

    def values(self):
        self.participant.refresh_from_db()
        return visits.values_of(self.participant)


def talking(size=3, organisation=None, **design):
    """A study, and a group that has come through the waiting room to the opening poll."""
    trial = Trial(
        {"kind": "waiting_room", "name": "wait", "size": size},
        BALLOT | {"kind": "deliberation", "name": "talk", "title": "Secret topic", "rounds": [{}]},
        {"kind": "instructions", "name": "after", "text": "Welcome back."},
        organisation=organisation,
        **design,
    )
    people = [Person(trial) for _ in range(size)]
    for person in people + people[:-1]:
        person.look()
    return trial, people
