from datetime import UTC, datetime

from django.test import Client
from django.urls import reverse

from comfort.models import Building
from tests.foundation.access.factories import make_organisation

MONDAY = datetime(2026, 3, 23, 9, 10, tzinfo=UTC)  # The clocks change on the Sunday after.


class Office:
    def __init__(self, organisation=None, **fields):
        self.organisation = organisation or make_organisation()
        self.building = Building.objects.create(
            **{"organisation": self.organisation, "name": "Hall", "timezone": "Europe/London"}
            | fields
        )
        self.north = self.building.zones.create(name="North")
        self.south = self.building.zones.create(name="South")
        self.people = self.building.occupants

    def url(self, name, *args):
        return reverse(f"comfort:{name}", args=[self.building.key, *args])

    def tap(self, client=None, preference=-1, zone=None, **extra):
        address = self.url("zone", (zone or self.north).key)
        return (client or Client()).post(address, {"preference": preference}, **extra)

    def fill_in(self, client, **answers):
        usual = {"zone": self.north.key, "days": [0, 1, 2, 3, 4], "arrives": 9, "leaves": 17}
        return client.post(self.url("profile"), usual | {"unit": "C", "asks_a_week": 0} | answers)
