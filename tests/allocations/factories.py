from django.test import Client

from allocations.actions import publishing, setting_up, solving
from allocations.engine.kinds import KINDS
from allocations.engine.reading import read_problem
from allocations.models import new_key
from allocations.passes import PASSES
from tests.foundation.access.factories import make_organisation


def make_allocation(organisation=None, kind="seating", data=None, published=True):
    """The kind's example, unless `data` gives a problem as in its file."""
    problem = read_problem(data or KINDS[kind].example)
    allocation = setting_up.create(
        organisation or make_organisation(),
        None,
        type(problem),
        key=new_key(),
        title="Summer party",
        data=problem.to_json(),
    )
    if published:
        solving.run(None, allocation.pk, solving.USUAL_SECONDS, "quality")
        publishing.publish(allocation, None, allocation.versions.get().pk)
    return allocation


def client_of(person):
    client = Client()
    client.cookies[PASSES.cookie_name(person.allocation)] = PASSES.cookie_value(person)
    return client
