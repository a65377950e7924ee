"""Deliberations that are played through, by their actions and pages."""

from django.test import Client
from django.urls import reverse

from deliberation.actions import course, joining, planning
from tests.elections.factories import Vote, hidden

PLAN = [
    {"kind": "opening_poll", "minutes": 5},
    {"kind": "round", "minutes": 20, "title": "First"},
    {"kind": "round", "title": "Second"},
    {"kind": "closing_poll", "minutes": 5},
]


class Event:
    def __init__(self, vote=None, people=0, plan=PLAN, is_open=True, **settings):
        self.vote = vote or Vote(codes=4)
        self.deliberation = planning.attach(self.vote.election, None, plan, **settings)
        if is_open:
            course.open_lobby(self.deliberation, None)
        self.people = [joining.join(self.deliberation, str(n), f"Guest {n}") for n in range(people)]

    @property
    def stage(self):
        return self.deliberation.current_stage()

    def advance(self, times=1):
        for _ in range(times):
            course.advance(self.deliberation, None, self.stage)
        return self

    def titles(self):
        return [str(stage) for stage in self.deliberation.stages.all()]

    def url(self, name, *further):
        return reverse(f"deliberation:{name}", args=[self.deliberation.key, *further])

    def manage(self, name, *further):
        return self.deliberation.staff_url(name, *further)

    def arrive(self, code=0, client=None):
        return (client or Client()).post("/vote/", {"code": self.vote.codes[code]}, follow=True)

    def enter(self, name="Ada", code=0):
        """The browser of a voter who has joined."""
        return give_name(self.arrive(code), name).client


def give_name(page, name):
    data = {"name": name, "secret": hidden(page, "secret")}
    return page.client.post(page.request["PATH_INFO"], data, follow=True)


def place(response):
    return response.resolver_match.url_name
