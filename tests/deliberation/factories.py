from django.http import HttpResponse
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from deliberation import passes
from deliberation.models import Deliberation, Participant, PollAnswer, Room, Seat, Stage
from tests.elections.factories import Vote


class Talk:
    """A draft vote with a deliberation and its people. Stages are staged, not played through."""

    def __init__(self, organisation=None, people=4, vote=None, **fields):
        self.vote = vote or Vote(organisation, codes=people or 1)
        self.organisation = self.vote.organisation
        self.organiser = self.vote.organiser
        self.deliberation = Deliberation.objects.create(
            **{"election": self.vote.election, "contest": self.vote.contest, "phase": "lobby"}
            | fields
        )
        self.people = [
            Participant.objects.create(
                deliberation=self.deliberation,
                subject=f"subject-{number}",
                name=f"Person {number}",
                seen_at=timezone.now(),
            )
            for number in range(people)
        ]

    def stage(self, kind, **fields):
        """End the current stage, and start a new one."""
        stages = self.deliberation.stages
        stages.filter(state="current").update(state="done", ends_at=timezone.now())
        self.deliberation.phase = "running"
        self.deliberation.save()
        usual = {"state": "current", "started_at": timezone.now(), "position": stages.count()}
        return Stage.objects.create(deliberation=self.deliberation, kind=kind, **usual | fields)

    def round(self, *groups, kind="round", **fields):
        """Each group lists people by number. Gives the rooms."""
        stage = self.stage(kind, **fields)
        rooms = []
        for number, group in enumerate(groups or [range(len(self.people))], 1):
            rooms.append(Room.objects.create(stage=stage, number=number))
            for person in group:
                Seat.objects.create(
                    room=rooms[-1], stage=stage, participant=self.people[person], attended=True
                )
        return rooms

    def poll(self, kind, *ballots):
        """Each ballot is option names with spaces between them, in the order of the people."""
        keys = list(self.vote.contest.options.values_list("key", flat=True))
        stage = self.stage(kind, option_keys=keys)
        for person, ballot in zip(self.people, ballots, strict=False):
            PollAnswer.objects.create(
                stage=stage, pseudonym=person.pseudonym, approved=ballot.split()
            )
        return stage

    def finish(self):
        self.deliberation.stages.update(state="done")
        self.deliberation.phase = "finished"
        self.deliberation.save()
        return self

    def seat(self, person):
        return self.people[person].seats.held().get()

    def browser(self, person):
        response, client = HttpResponse(), Client()
        passes.let_in(response, self.people[person])
        client.cookies.update(response.cookies)
        return client

    def staff(self):
        return self.vote.staff()

    def url(self, name, *further):
        return reverse(f"deliberation:{name}", args=[self.deliberation.key, *further])

    def manage(self, name, *further):
        inside = [self.organisation.slug, self.vote.election.key]
        return reverse(f"deliberation:{name}", args=[*inside, *further])
