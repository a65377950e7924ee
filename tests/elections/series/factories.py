from django.test import Client
from django.urls import reverse

from elections.models.election import new_key
from elections.series.actions import answering, rounds, setting_up
from elections.series.passes import PASSES
from foundation.access.invitees import Invitee
from foundation.access.models import Membership, User
from tests.foundation.access.factories import make_organisation, signed_in


class Club:
    """A series, driven through its actions. Members and options go by name."""

    def __init__(self, people=("Ada", "Ben", "Cy"), rule="phragmen", organisation=None, **details):
        self.organisation = organisation or make_organisation()
        self.organiser = User.objects.create(email=f"{new_key()}@example.org")
        Membership.objects.create(
            user=self.organiser, organisation=self.organisation, role="organiser"
        )
        invitees = [Invitee(name, f"{name.lower()}@example.org") for name in people]
        details = {"title": "Lunch", "rule": rule} | details
        self.series = setting_up.create(
            self.organisation, self.organiser, new_key(), invitees, **details
        )

    def member(self, name):
        return self.series.members.get(name=name)

    def option(self, name):
        return self.series.options.get(name=name)

    @property
    def open_rounds(self):
        return list(self.series.rounds.filter(state="open"))

    def open(self, options=("Pizza", "Sushi"), count=1, **times):
        after = rounds.last_number(self.series)
        rounds.draft(self.series, self.organiser, [""] * count, options, after)
        rounds.start(self.series, self.organiser, **times)
        return self

    def vote(self, **ticks):
        """As `Ada="Pizza Sushi"`, in every open round."""
        options, open_rounds = dict(self.series.options.values_list("name", "pk")), self.open_rounds
        for name, ticked in ticks.items():
            approved = [options[option] for option in ticked.split()]
            answering.answer(self.member(name), {round.pk: approved for round in open_rounds})
        return self

    def close(self):
        rounds.close(self.series, self.organiser, self.open_rounds[0].pk)
        return self

    def play(self, count=1, **ticks):
        return self.open(count=count).vote(**ticks).close()

    @property
    def winners(self):
        decided = self.series.rounds.filter(state="decided")
        return list(decided.values_list("winner__name", flat=True))

    def url(self, name, *rest):
        return reverse(f"series:{name}", args=[self.series.key, *rest])

    def staff_url(self, name, *rest):
        return reverse(f"series:{name}", args=[self.organisation.slug, self.series.key, *rest])

    def office(self):
        return signed_in(self.organiser)

    def browser(self, name):
        """Uses up their invitation."""
        client = Client()
        client.post(self.url("join"), {"code": PASSES.code(self.member(name))})
        return client
